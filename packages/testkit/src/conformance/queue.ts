import { ApiError } from '@coxswain/kube';
import { setPath } from '@coxswain/sdk';
import type { KubeObject, PlacedTemplate, Workload } from '@coxswain/sdk';
import { place, type Admission, type Pool } from './admissions.ts';
import { podTemplatesIn, suspendPathIn, suspendPathOf } from './declared.ts';
import { nameOf, type Member, type Scene } from './scene.ts';
import { isQueued, type Subject } from './subject.ts';
import type { Witness } from './witness.ts';

/** As much of a trial as its queue uses. */
interface Trial {
  readonly subject: Subject;
  readonly scene: Scene;
  readonly witness: Witness;
  note(text: string): void;
  edit(member: Member, change: (draft: KubeObject) => void, fieldManager: string): Promise<KubeObject>;
  until(check: () => Promise<(string | undefined)[]>): Promise<void>;
}

/** The object that a queue writes to. */
interface Queued extends Member {
  suspendPath: string[];
  templatesIn(draft: KubeObject): readonly (PlacedTemplate | undefined)[];
}

interface QueueWrite {
  suspend?: boolean;
  /** `none` takes the admission back. Default: the templates stay as they are. */
  admission?: Admission | 'none';
}

export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && [400, 403, 422].includes(error.code);
}

/** Writes what Kueue would, to the fields that the plugin's `suspension` declares. */
export class Queue {
  /** The serial of the admission that the templates hold. */
  serial = 0;
  /** Every pod that is due exists, so none can be on its way from an earlier template. */
  isAtRest = false;
  readonly #trial: Trial;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  get queued(): Queued | undefined {
    const { subject, scene } = this.#trial;
    const { resource, suspension } = subject.plugin;
    if (!isQueued(subject)) return undefined;
    if (!suspension.queuedThroughChild) {
      return {
        kind: resource,
        object: scene.top.workload,
        suspendPath: suspendPathIn(subject.plugin),
        templatesIn: (draft) =>
          subject.queuedTemplates?.(draft as Workload) ??
          Object.values(suspension.podTemplates?.(draft as Workload) ?? []),
      };
    }
    for (const { kind, object } of scene.children) {
      const suspendPath = suspendPathOf(kind);
      if (!suspendPath || object.metadata.deletionTimestamp) continue;
      return { kind, object, suspendPath, templatesIn: (draft) => podTemplatesIn(kind, draft) };
    }
    return undefined;
  }

  /** Places and resumes the workload in one write. A kind may refuse that until its pods have stopped. */
  async admit(pool: Pool): Promise<void> {
    await this.#insist(`admit to ${pool}`, { suspend: false, admission: this.#next(pool) });
  }

  /** Says whether the kind took the admission at the first try. */
  tryToAdmit(pool: Pool): Promise<boolean> {
    return this.#try(`admit to ${pool}`, { suspend: false, admission: this.#next(pool) });
  }

  /** Suspends the workload and, if the kind allows it while pods run, takes the admission back in the same write. */
  async evict(): Promise<void> {
    if (!(await this.#try('evict', { suspend: true, admission: 'none' }))) await this.setSuspended(true);
  }

  async edit(pool: Pool): Promise<void> {
    await this.#insist(`place on ${pool}`, { admission: this.#next(pool) });
  }

  async setSuspended(suspend: boolean): Promise<void> {
    await this.#insist(suspend ? 'suspend' : 'resume', { suspend });
  }

  #next(pool: Pool): Admission {
    const { admissions } = this.#trial.witness;
    const admission = { pool, serial: admissions.length + 1 };
    admissions.push(admission);
    return admission;
  }

  async #try(step: string, write: QueueWrite): Promise<boolean> {
    this.#trial.note(step);
    const refusal = await this.#write(write);
    if (refusal) this.#trial.note(`refused: ${refusal}`);
    return refusal === undefined;
  }

  async #insist(step: string, write: QueueWrite): Promise<void> {
    this.#trial.note(step);
    await this.#trial.until(async () => [await this.#write(write)]);
  }

  /** Gives the reason if it cannot be written now. */
  async #write({ suspend, admission }: QueueWrite): Promise<string | undefined> {
    const { queued } = this;
    if (!queued) return 'the workload has no child that a queue could suspend';
    const edit = (draft: KubeObject): void => {
      if (suspend !== undefined) setPath(draft, queued.suspendPath, suspend);
      if (!admission) return;
      const templates = queued.templatesIn(draft).filter((template) => template !== undefined);
      if (templates.length === 0)
        throw new Error(`${nameOf(draft)} has no template to place; see queuedTemplates`);
      for (const template of templates) place(template, admission === 'none' ? undefined : admission);
    };
    let written: KubeObject;
    try {
      written = await this.#trial.edit(queued, edit, 'kueue');
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
    if (admission) this.serial = admission === 'none' ? 0 : admission.serial;
    if (typeof admission === 'object' && this.isAtRest) this.#trial.witness.enforceFrom(written, admission);
    if (suspend === false) this.isAtRest = false;
    return undefined;
  }
}

import {
  ApiError,
  isAlreadyExists,
  isConflict,
  isNotFound,
  type Informer,
  type KubeClient,
} from '@coxswain/kube';
import { qualifiedPluralOf, type ApiKind, type KubeObject, type Problem } from '@coxswain/sdk';
import { guardedBy } from '../plan/guarded-patch.ts';
import { messageOf } from '../plugin/problems.ts';
import type { Plan, Write } from '../plan/writes.ts';
import { inParallel } from '../base/in-parallel.ts';

/** A quota that refuses one pod will refuse the next thousand. */
const REFUSALS_BEFORE_GIVING_UP = 3;

export interface RunnerOptions {
  client: KubeClient;
  /** Where the reply to a write goes, so that the next read shows it. */
  cacheOf(kind: ApiKind): Informer<KubeObject> | undefined;
  /** Marks the replies, so that their echo from the watch wakes nobody. */
  writer: string;
  namespace: string;
  signal: AbortSignal;
  /** Asks the API server whether the workload is still as it was when the plan was made. */
  confirmCurrent(): Promise<boolean>;
  /** Asks the cache the same. */
  isCurrent(): boolean;
  /** Takes the reply to each write that made, suspended or resumed a child. */
  onTransition(kind: ApiKind, child: KubeObject): void;
}

export interface PlanOutcome {
  /** Some write changed what is stored. */
  changed: boolean;
  /** A write met a newer version. The watch will bring it, and a new pass with it. */
  lostRace: boolean;
  /** The workload changed, so the rest of the plan was dropped. */
  superseded: boolean;
  /** Creates that found their name in use. */
  clashes: Write[];
  problems: Problem[];
  retry: boolean;
}

/** Carries out one plan. */
export class PlanRunner {
  readonly #options: RunnerOptions;
  readonly #outcome: PlanOutcome = {
    changed: false,
    lostRace: false,
    superseded: false,
    clashes: [],
    problems: [],
    retry: false,
  };
  #confirmation: Promise<boolean> | undefined;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  async run({ stops, stages }: Plan): Promise<PlanOutcome> {
    await inParallel(stops, async (write) => {
      // Nothing but a retry will stop the pods, whatever the refusal.
      if (!(await this.#attempt(write)) && this.#outcome.problems.length > 0) this.#outcome.retry = true;
      return true;
    });
    for (const stage of stages) if (!(await this.#runStage(stage))) break;
    this.#options.signal.throwIfAborted();
    return this.#outcome;
  }

  /** Says whether every write that a later stage may depend on succeeded. */
  async #runStage(stage: readonly Write[]): Promise<boolean> {
    const untried = new Set(stage);
    let hasFailed = false as boolean;
    const attempt = async (write: Write): Promise<boolean> => {
      untried.delete(write);
      const succeeded = await this.#attempt(write);
      hasFailed ||= !succeeded && !write.incidental;
      return succeeded;
    };
    await inParallel(
      stage.filter(({ action }) => action !== 'create'),
      attempt,
    );
    const cautiously = { slowStart: true, giveUpAfter: REFUSALS_BEFORE_GIVING_UP };
    await inParallel([...untried], attempt, cautiously);
    // From the other end too, or a few children that are always refused would starve all those after them.
    await inParallel([...untried].reverse(), attempt, cautiously);
    return !hasFailed;
  }

  async #attempt(write: Write): Promise<boolean> {
    if (this.#options.signal.aborted) return false;
    // The plan was made without knowing what holds that name.
    if (write.action === 'create' && this.#outcome.clashes.length > 0) return false;
    try {
      if (write.starts && !(await this.#mayStart())) {
        this.#outcome.superseded = true;
        return false;
      }
      await this.#send(write);
      return true;
    } catch (error) {
      this.#noteFailure(write, error);
      return false;
    }
  }

  /** A queue suspends a child before we may hear that it evicted the parent, so the cache alone will not do. */
  async #mayStart(): Promise<boolean> {
    this.#confirmation ??= this.#options.confirmCurrent();
    return (await this.#confirmation) && this.#options.isCurrent();
  }

  async #send(write: Write): Promise<void> {
    const { client, namespace, signal } = this.#options;
    const { kind } = write;
    const ref = { namespace, name: write.name };
    switch (write.action) {
      case 'create':
        this.#remember(write, await client.create(kind, write.manifest, { signal }), true);
        return;
      case 'suspend':
        this.#remember(
          write,
          await client.patch(kind, ref, { type: 'merge', body: write.patch }, { signal }),
          true,
        );
        return;
      case 'update': {
        let { object } = write;
        if (write.statusFirst?.length) {
          const body = guardedBy(object, write.statusFirst);
          object = await client.patch(kind, ref, { type: 'json', body }, { subresource: 'status', signal });
          this.#remember(write, object);
        }
        const body = guardedBy(object, write.changes);
        this.#remember(
          write,
          await client.patch(kind, ref, { type: 'json', body }, { signal }),
          write.starts,
        );
        return;
      }
      case 'delete': {
        const { object, propagation } = write;
        const lingering = await client.delete(
          kind,
          { ...ref, uid: object.metadata.uid },
          { propagation, signal },
        );
        if (lingering) this.#remember(write, lingering);
        else this.#options.cacheOf(kind)?.recordDelete(object, this.#options.writer);
        this.#outcome.changed = true;
      }
    }
  }

  #remember(write: Write, reply: KubeObject, isTransition = false): void {
    if (isTransition) this.#options.onTransition(write.kind, reply);
    this.#options.cacheOf(write.kind)?.recordWrite(reply, this.#options.writer);
    this.#outcome.changed ||=
      write.action === 'create' || reply.metadata.resourceVersion !== write.object.metadata.resourceVersion;
  }

  #noteFailure(write: Write, error: unknown): void {
    const outcome = this.#outcome;
    if (isAlreadyExists(error)) {
      outcome.clashes.push(write);
    } else if (
      write.action === 'create' ? isNamespaceEnding(error) : isConflict(error) || isNotFound(error)
    ) {
      outcome.lostRace = true;
    } else {
      const code = error instanceof ApiError ? error.code : undefined;
      const invalidFields = invalidFieldsOf(error);
      const action = write.action === 'suspend' ? 'update' : write.action;
      outcome.problems.push({
        type: 'refused',
        reason: FAILURE_REASONS[action],
        message: `Cannot ${write.action} ${write.kind.kind} ${write.name}: ${causeOf(error, write.kind)}`,
        child: { kind: write.kind.kind, name: write.name, action },
        ...(code !== undefined && { code }),
        ...(invalidFields && { invalidFields }),
      });
      // An edit that a child cannot take is reported once. A resume may only be early, so it is tried again.
      outcome.retry ||= !(write.action === 'update' && !write.starts && invalidFields);
    }
  }
}

/** Its children go before the workload does, whose own deletion is then about to arrive. */
function isNamespaceEnding(error: unknown): boolean {
  return error instanceof ApiError && error.causes.some(({ reason }) => reason === 'NamespaceTerminating');
}

/** A policy refuses with 422 too, but names no field, and may be lifted. */
function invalidFieldsOf(error: unknown): string[] | undefined {
  if (!(error instanceof ApiError) || error.code !== 422) return undefined;
  const fields = error.causes.flatMap(({ field }) => field || []);
  return fields.length > 0 ? fields : undefined;
}

/** A create finds nothing when its kind is unknown, and the API server's words for that help nobody. */
function causeOf(error: unknown, kind: ApiKind): string {
  const isKindUnknown = isNotFound(error) && !messageOf(error).startsWith('namespaces "');
  return isKindUnknown ? `the CRD ${qualifiedPluralOf(kind)} is not installed` : messageOf(error);
}

const FAILURE_REASONS = { create: 'FailedCreate', update: 'FailedUpdate', delete: 'FailedDelete' };

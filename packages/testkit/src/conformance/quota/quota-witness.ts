import type { Change } from '@coxswain/kube';
import { apiVersionOf, equalJson, getPath, pods } from '@coxswain/sdk';
import type { ApiKind, KubeObject, Pod } from '@coxswain/sdk';
import { isLive } from '../../nodes/pod-match.ts';
import { nameOf } from '../scene.ts';
import type { Subject } from '../subject.ts';
import { kueueWorkloads, type KueueWorkload } from './kueue-api.ts';
import { overdrafts } from './overdraft.ts';

const USERS_FIELDS = [['spec'], ['metadata', 'labels']];

/** A change of a Workload, or the start or the end of a pod's activity. */
interface Entry {
  version: bigint;
  object: KubeObject;
  isOver: boolean;
}

interface Finding {
  version: bigint;
  text: string;
  active: readonly Pod[];
}

const versionOf = ({ metadata }: KubeObject): bigint => BigInt(metadata.resourceVersion);

function isOf(kind: ApiKind, object: KubeObject): boolean {
  return object.kind === kind.kind && object.apiVersion === apiVersionOf(kind);
}

/**
 * Holds the pods of a queued workload to its quota, at every moment. Watches of different kinds keep no order
 * between them. One etcd numbers all kinds, so the changes are replayed in the order of their versions.
 */
export class QuotaWitness {
  readonly #subject: Pick<Subject, 'plugin' | 'workload'>;
  readonly #entries: Entry[] = [];
  readonly #edits: { version: bigint; text: string }[] = [];
  readonly #ownVersions = new Set<bigint>();
  /** Every pod that had ended by this version is known to have. */
  #podsKnownTo = 0n;
  #isClosed = false;
  #newest = 0n;
  #replayed: { entries: number; finding?: Finding } = { entries: 0 };

  constructor(subject: Pick<Subject, 'plugin' | 'workload'>) {
    this.#subject = subject;
  }

  note({ type, object, previous }: Change<KubeObject>): void {
    const version = versionOf(object);
    const { plugin, workload } = this.#subject;
    if (isOf(kueueWorkloads, object)) {
      this.#add(object, type === 'deleted');
    } else if (isOf(pods, object)) {
      this.#knowPodsTo(version);
      const isOver = type === 'deleted' || !isLive(object as Pod);
      if (isOver || type === 'added') this.#add(object, isOver);
    } else if (previous && isOf(plugin.resource, object) && object.metadata.name === workload.metadata.name) {
      const field = USERS_FIELDS.find((path) => !equalJson(getPath(previous, path), getPath(object, path)));
      if (field) this.#edits.push({ version, text: `${field.join('.')} of ${nameOf(object)}` });
    }
  }

  /** Takes the reply to a write of the trial. Only those grant quota, so a late watch cannot hide an admission. */
  noteOwn(written: KubeObject): void {
    this.#ownVersions.add(versionOf(written));
    if (isOf(kueueWorkloads, written)) this.#add(written, false);
  }

  /** Judges no pod after the last change that it has heard of. */
  close(): void {
    this.#isClosed = true;
  }

  /** A pod that stays active brings no event that would show it, so this asks the API server if need be. */
  async confirm(listPods: () => Promise<Pod[]>): Promise<void> {
    const finding = this.#firstFinding();
    if (!finding || finding.version <= this.#podsKnownTo) return;
    const live = new Set((await listPods()).filter(isLive).map(({ metadata }) => metadata.uid));
    if (finding.active.every(({ metadata }) => live.has(metadata.uid))) this.#knowPodsTo(finding.version);
  }

  /** Not to be read while a write of the trial is under way. */
  get violation(): string | undefined {
    const edit = this.#edits.find(({ version }) => !this.#ownVersions.has(version));
    if (edit) return `the operator edited ${edit.text}`;
    const finding = this.#firstFinding();
    return finding && finding.version <= this.#podsKnownTo ? finding.text : undefined;
  }

  #add(object: KubeObject, isOver: boolean): void {
    const version = versionOf(object);
    if (version > this.#newest) {
      if (this.#isClosed) return;
      this.#newest = version;
    }
    this.#entries.push({ version, object, isOver });
  }

  #knowPodsTo(version: bigint): void {
    if (version > this.#podsKnownTo) this.#podsKnownTo = version;
  }

  #firstFinding(): Finding | undefined {
    const entries = this.#entries.length;
    if (this.#replayed.entries !== entries) this.#replayed = { entries, finding: replay(this.#entries) };
    return this.#replayed.finding;
  }
}

function replay(entries: readonly Entry[]): Finding | undefined {
  const present = new Map<string, KubeObject>();
  for (const { version, object, isOver } of entries.toSorted((a, b) => Number(a.version - b.version))) {
    if (isOver) present.delete(object.metadata.uid);
    else present.set(object.metadata.uid, object);
    const all = [...present.values()];
    const active = all.filter((each): each is Pod => isOf(pods, each));
    const workloads = all.filter((each): each is KueueWorkload => isOf(kueueWorkloads, each));
    for (const text of overdrafts(workloads, active)) return { version, text, active };
  }
  return undefined;
}

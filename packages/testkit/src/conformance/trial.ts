import { setTimeout as sleep } from 'node:timers/promises';
import { clone, pods, setPath, type ApiKind, type KubeObject, type Workload } from '@coxswain/sdk';
import { withLatest } from '../ensure.ts';
import type { Event } from '../kinds.ts';
import { isLive } from '../nodes/pod-match.ts';
import type { FaultProxy } from '../proxy/index.ts';
import type { Pool } from './admissions.ts';
import { suspendPathIn } from './declared.ts';
import type { Depth } from './environment.ts';
import { childrenExist, hasFinished, podsHaveStopped, podsRun } from './expectations.ts';
import { isUsersOwn } from './mirror.ts';
import type { PolicyName } from './policies.ts';
import { Queue } from './queue.ts';
import type { Rig } from './rig.ts';
import { nameOf, Scene, type Member } from './scene.ts';
import { statusIsCurrent, statusTells } from './status.ts';
import { isQueued, waitsForKueue, type Subject } from './subject.ts';
import { TrialOperator } from './trial-operator.ts';
import { Witness } from './witness.ts';

const POLL_MS = 25;
/** Some conditions, such as an Event, change with nothing that is watched. */
const RECHECK_MS = 500;
/** A workload that never stops changing is given up on after this many times the patience. */
const RESTLESS_FACTOR = 4;

export interface Setting {
  rig: Rig;
  subject: Subject;
  seed: number;
  depth: Depth;
  /** How long nothing may change before an unmet expectation fails. It only bounds a failure. */
  patienceMs: number;
  /** Those that hold in each trial's namespace. */
  policies?: readonly PolicyName[];
  /** Sets faults that stand through every trial. */
  prepare?(proxy: FaultProxy): void;
}

export function under(policy: PolicyName, setting: Setting): Setting {
  return { ...setting, policies: [...(setting.policies ?? []), policy] };
}

export type State = 'running' | 'stopped' | 'finished' | 'deleted';

/** What is not as it should be. Nothing, or only `undefined`, means that all is well. */
type Complaints = Iterable<string | undefined>;

/** One run of the sample, with a namespace, a proxy and an operator of its own. */
export class Trial {
  readonly rig: Rig;
  readonly subject: Subject;
  readonly namespace: string;
  readonly proxy: FaultProxy;
  readonly operator: TrialOperator;
  readonly witness: Witness;
  readonly queue = new Queue(this);
  /** What the trial did, each with the number of writes that the operator had made by then. */
  readonly steps: { text: string; writes: number }[] = [];
  /** The sample's other objects. */
  readonly provided: { kind: ApiKind; name: string }[] = [];
  readonly #patienceMs: number;

  constructor({ rig, subject, patienceMs }: Setting, namespace: string, proxy: FaultProxy) {
    this.rig = rig;
    this.subject = subject;
    this.namespace = namespace;
    this.proxy = proxy;
    this.operator = new TrialOperator({ rig, subject, namespace, proxy });
    this.witness = new Witness(subject);
    this.#patienceMs = patienceMs;
  }

  get #stored(): Workload | undefined {
    const { plugin, workload } = this.subject;
    return this.rig.mirror.of(plugin.resource).get(this.namespace, workload.metadata.name ?? '');
  }

  get scene(): Scene {
    const stored = this.#stored;
    if (!stored) throw new Error(`${nameOf(this.subject.workload)} is gone; a sample must not expire`);
    return new Scene(this.subject, this.rig.mirror, stored, this.operator.calls.probes);
  }

  /** The state in which a new workload settles, before any queue admits it. */
  get firstState(): State {
    return isQueued(this.subject) ? 'stopped' : 'running';
  }

  /** The state in which `finish` leaves it. */
  get lastState(): State {
    return this.subject.neverFinishes ? 'running' : 'finished';
  }

  /** The first thing seen that no promise allows. */
  get violation(): string | undefined {
    const dropping = this.proxy.writes.find(({ warning }) => warning?.includes('unknown field'));
    if (!dropping) return this.witness.violation;
    const warning = dropping.warning?.replaceAll(/299 - |\\/g, '');
    return `the API server dropped a field from a ${dropping.verb} of ${dropping.resource}/${dropping.name}: ${warning}`;
  }

  note(text: string): void {
    this.steps.push({ text, writes: this.proxy.writes.length });
  }

  /** Creates the sample as it stands once a queue's webhook has seen it. */
  async create(): Promise<void> {
    const { rig, namespace } = this;
    const { plugin, workload, objects } = this.subject;
    this.note('create');
    for (const object of objects) {
      const [kind, name] = [await rig.provide(object, namespace), object.metadata.name ?? ''];
      this.provided.push({ kind, name });
      // The plugin is asked what it expects from the mirror, and may throw if this is not in it.
      const isMirrored = (): unknown =>
        rig.mirror.of(kind).get(kind.clusterScoped ? undefined : namespace, name);
      await this.until(() => (isMirrored() ? [] : [`${nameOf(object)} does not appear`]));
    }
    const manifest = clone({ ...workload, metadata: { ...workload.metadata, namespace } });
    const isHeldAnyway = plugin.suspension.queuedThroughChild || waitsForKueue(this.subject);
    if (isQueued(this.subject)) setPath(manifest, suspendPathIn(plugin), !isHeldAnyway);
    rig.mirror.of(plugin.resource).recordWrite(await rig.cluster.client.create(plugin.resource, manifest));
  }

  /** Takes the sample from nothing to running pods. */
  async run(pool: Pool): Promise<void> {
    await this.operator.start();
    await this.create();
    await this.settle(this.firstState);
    await this.admit(pool);
  }

  /** Waits until its pods run. A kind with no suspension needs no admission for that. */
  async admit(pool: Pool): Promise<void> {
    if (isQueued(this.subject)) await this.queue.admit(pool);
    await this.settle('running');
  }

  /** Evicts a running sample, and once it has stopped, admits it again. A kind with no suspension stays. */
  async move(pool: Pool): Promise<void> {
    if (!isQueued(this.subject)) return this.settle('running');
    await this.queue.evict();
    await this.settle('stopped');
    await this.queue.admit(pool);
    await this.settle('running');
  }

  /** Lets its pods succeed until the workload has an outcome. A kind that never finishes runs on. */
  async finish(): Promise<void> {
    if (this.subject.neverFinishes) return this.settle('running');
    this.note('finish');
    const release = this.rig.cluster.nodes.keepFinishing(
      (pod) =>
        pod.metadata.namespace === this.namespace &&
        !isUsersOwn(pod) &&
        (this.subject.endsWith?.(pod) ?? true),
    );
    await this.settle('finished').finally(release);
  }

  /** Sets the workload's own suspend field, as its owner would. */
  async setSuspended(suspend: boolean): Promise<void> {
    const { plugin } = this.subject;
    this.note(`its owner ${suspend ? 'suspends' : 'resumes'} it`);
    await this.edit({ kind: plugin.resource, object: this.scene.top.workload }, (draft) =>
      setPath(draft, suspendPathIn(plugin), suspend),
    );
  }

  /** The operator can tell writers apart by `fieldManager`. */
  async edit(
    { kind, object }: Member,
    change: (draft: KubeObject) => void,
    fieldManager = 'user',
  ): Promise<KubeObject> {
    const { client } = this.rig.cluster;
    const written = await withLatest(client, kind, object.metadata, (draft) => {
      change(draft);
      return client.replace(kind, draft, { fieldManager });
    });
    this.rig.mirror.of(kind).recordWrite(written);
    this.witness.quota?.noteOwn(written);
    return written;
  }

  /** Deletes a child as kubectl would, and waits until that shows. */
  async delete({ kind, object }: Member): Promise<void> {
    const { name, uid } = object.metadata;
    this.note(`delete ${nameOf(object)}`);
    this.queue.isAtRest = false;
    await this.rig.cluster.client.delete(kind, object.metadata, { propagation: 'Background' });
    const isThere = (): boolean => this.rig.mirror.of(kind).get(this.namespace, name)?.metadata.uid === uid;
    await this.until(() => (isThere() ? [`${nameOf(object)} does not go`] : []));
  }

  *complaintsAgainst(state: State): Iterable<string> {
    if (state === 'deleted') {
      const left = [this.#stored, ...this.rig.mirror.list(pods, this.namespace).filter(isLive)];
      for (const object of left) if (object) yield `${nameOf(object)} is left after the deletion`;
      return;
    }
    const { scene } = this;
    if (state === 'finished') {
      yield* hasFinished(scene);
    } else {
      const serial = isQueued(this.subject) && !waitsForKueue(this.subject) ? this.queue.serial : undefined;
      yield* state === 'running' ? podsRun(scene, serial) : podsHaveStopped(scene);
      yield* childrenExist(scene, state);
      yield* statusTells(scene, state);
    }
    yield* statusIsCurrent(scene);
    yield* this.operator.calls.unfinished(scene);
  }

  /** Waits until pods, children and status all agree with the state. */
  async settle(state: State): Promise<void> {
    await this.until(() => this.complaintsAgainst(state));
    this.queue.isAtRest = true;
  }

  /**
   * Has a new operator reconcile each workload, and stops it. Whatever it would have written is
   * then written, so a check that nothing happened need not wait for a time.
   */
  async review(changes?: Partial<Subject['plugin']>): Promise<void> {
    this.note('restart the operator, and let it reconcile');
    await this.operator.restart(changes);
    if (this.#stored) await this.until(() => this.unseenChanges());
    await this.operator.stop();
  }

  *unseenChanges(): Iterable<string> {
    for (const { workload } of this.scene.managed) {
      if (workload.metadata.deletionTimestamp || this.operator.hasLookedAt(workload)) continue;
      yield `${nameOf(workload)} is not reconciled`;
    }
  }

  async untilEvent(about: KubeObject, type: Event['type'], reason: string): Promise<void> {
    await this.until(async () => {
      const events = await this.rig.cluster.events(about);
      const isSent = events.some((event) => event.type === type && event.reason === reason);
      return isSent ? [] : [`${nameOf(about)} has no ${type} Event with the reason ${reason}`];
    });
  }

  /** Waits until there is no complaint. Fails at once on anything that the witness saw. */
  async until(check: () => Complaints | Promise<Complaints>): Promise<void> {
    const { witness, rig } = this;
    const startedAt = performance.now();
    for (let changedAt = startedAt; ;) {
      await witness.quota?.confirm(() => rig.cluster.client.list(pods, { namespace: this.namespace }));
      const [{ changes }, { violation }] = [witness, this];
      if (violation) throw new Error(violation);
      const complaint = Iterator.from(await check()).find((found) => found !== undefined);
      if (complaint === undefined) return;
      const checkedAt = performance.now();
      const giveUpAt = Math.min(changedAt + this.#patienceMs, startedAt + RESTLESS_FACTOR * this.#patienceMs);
      if (checkedAt > giveUpAt) throw new Error(complaint);
      do await sleep(POLL_MS, undefined, { signal: rig.signal });
      while (witness.changes === changes && performance.now() < checkedAt + RECHECK_MS);
      if (witness.changes !== changes) changedAt = performance.now();
    }
  }
}

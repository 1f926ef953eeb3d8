import type { Change, Informer, Informers } from '@coxswain/kube';
import {
  equalJson,
  getPath,
  type ChildKind,
  type KubeObject,
  type OwnerReference,
  type Pod,
} from '@coxswain/sdk';
import { pods } from '@coxswain/sdk';
import { auditTime, filter, Subscription, type Observable, Subject } from 'rxjs';
import type { Clock } from '../base/clock.ts';
import { isStarted, isTerminating } from '../plan/child-state.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { DEPARTED_PODS_MS } from '../reconcile/timings.ts';
import { factsOf, factsOfChild, type PodFacts } from '../recovery/pod-facts.ts';
import { isBare, podRecognitionOf, type Unit } from '../recovery/units.ts';
import type { ChildCache, ChildCaches } from './child-caches.ts';

const BY_CHILD = 'child';
const RELIST_DELAY_MS = 1000;
/** For each workload. Only the earliest can be a cause. */
const MAX_DEPARTED = { failed: 64, deleted: 16 };

interface WatchedPod extends PodFacts {
  readonly childName: string | undefined;
  readonly childUid: string | undefined;
}

interface Departed {
  readonly kind: ChildKind;
  readonly childUid: string;
  readonly pod: PodFacts;
  /** Only for a bare Pod. */
  readonly object: KubeObject | undefined;
  readonly forgetAt: number;
}

const ownerOf = ({ metadata }: KubeObject): OwnerReference | undefined =>
  metadata.ownerReferences?.find(({ controller }) => controller);

/** A child's own status announces readiness, so a healthy pod costs no reconcile. */
function isNews(pod: PodFacts, previous: PodFacts | undefined, isGone: boolean): boolean {
  if (isGone) return pod.failure !== undefined;
  const troubles = (each: PodFacts | undefined): unknown[] => [
    each?.failure,
    each?.obstacle?.reason,
    each?.silentSince,
  ];
  return !equalJson(troubles(pod), troubles(previous));
}

/** The pods of one plugin's children. Of each, only its facts are cached. */
export class PodWatch {
  readonly #active: ActivePlugin;
  readonly #clock: Clock;
  readonly #caches: ChildCaches;
  readonly #kinds: readonly ChildKind[];
  readonly #watches = new Map<ChildKind, Informer<KubeObject>>();
  /** By the uid of the workload. */
  readonly #departed = new Map<string, Departed[]>();
  readonly #news = new Subject<{ namespace: string; owner: OwnerReference }>();

  /** Starts the watches. */
  constructor(
    active: ActivePlugin,
    kinds: readonly ChildKind[],
    parts: { caches: ChildCaches; informers: Informers; clock: Clock },
  ) {
    this.#active = active;
    this.#kinds = kinds;
    this.#caches = parts.caches;
    this.#clock = parts.clock;
    for (const kind of kinds) {
      const [recognition, cache] = [podRecognitionOf(kind), parts.caches.of(kind)];
      if (recognition && cache) this.#watches.set(kind, this.#watch(recognition, cache, parts.informers));
    }
  }

  get informers(): Informer<KubeObject>[] {
    return [...this.#watches.values()];
  }

  /** The workloads that have news of a pod. */
  get news$(): Observable<{ namespace: string; owner: OwnerReference }> {
    return this.#news;
  }

  /** Call once the children are cached. `knows` says which uids are this plugin's workloads. */
  follow(knows: (uid: string) => boolean, signal: AbortSignal): Subscription {
    const subscriptions = new Subscription(() => this.#departed.clear());
    for (const kind of this.#kinds) {
      const [children, watch] = [this.#caches.of(kind)?.informer, this.#watches.get(kind)];
      if (isBare(kind))
        subscriptions.add(children?.changes$.subscribe((change) => this.#onBarePod(kind, change, knows)));
      if (!children || !watch) continue;
      subscriptions.add(watch.changes$.subscribe((change) => this.#onPod(kind, children, change, knows)));
      if (this.#active.plugin.podSelector) continue;
      // The pods of a child that is adopted were dropped while it was a stranger. A new child has no status yet.
      const adoptions = children.changes$.pipe(
        filter(
          ({ type, initial, object }) =>
            type === 'added' && !initial && Object.values(getPath(object, ['status']) ?? {}).some(Boolean),
        ),
        auditTime(RELIST_DELAY_MS),
      );
      subscriptions.add(adoptions.subscribe(() => void watch.catchUp(signal).catch(() => undefined)));
    }
    return subscriptions;
  }

  /** Lists again what was dropped before the children were cached. */
  async catchUp(signal: AbortSignal): Promise<void> {
    if (this.#active.plugin.podSelector) return;
    await Promise.all(
      this.informers.filter(({ lastError }) => !lastError).map((watch) => watch.catchUp(signal)),
    );
  }

  unitsOf(workloadUid: string, childrenOf: (kind: ChildKind) => readonly KubeObject[]): Unit[] {
    const departed = Map.groupBy(this.#departedOf(workloadUid), ({ childUid }) => childUid);
    const units: Unit[] = [];
    for (const kind of this.#kinds) {
      const watch = this.#watches.get(kind);
      for (const object of childrenOf(kind)) {
        const { namespace, name, uid } = object.metadata;
        if (isBare(kind)) {
          departed.delete(uid);
          units.push({ kind, object, pods: [factsOfChild(object as Pod)] });
          continue;
        }
        const named = (watch?.byIndex(BY_CHILD, `${namespace}/${name}`) ??
          []) as unknown as readonly WatchedPod[];
        const own: PodFacts[] = named.filter(({ childUid = uid }) => childUid === uid);
        for (const { pod } of departed.get(uid) ?? []) own.push(pod);
        units.push({ kind, object, pods: own, isBlind: !watch?.synced });
      }
    }
    for (const { kind, object, pod } of [...departed.values()].flat())
      if (object) units.push({ kind, object, pods: [pod], isGone: true });
    return units;
  }

  forget(workloadUid: string): void {
    this.#departed.delete(workloadUid);
  }

  #watch(
    recognition: NonNullable<ChildKind['pods']>,
    { kind, informer: children }: ChildCache,
    informers: Informers,
  ): Informer<KubeObject> {
    const { name, podSelector, resource } = this.#active.plugin;
    const watch: Informer<KubeObject> = informers.for<KubeObject>(pods, {
      labelSelector: [recognition.labelSelector, podSelector].filter(Boolean).join(),
      transformKey: `facts/${name}/${kind.plural}.${kind.group}`,
      filter(pod) {
        const child = recognition.childOf(pod as Pod);
        if (!child || podSelector) return child !== undefined;
        const stored = children.get(pod.metadata.namespace, child.name);
        return stored !== undefined && ownerOf(stored)?.kind === resource.kind;
      },
      transform(pod) {
        const child = recognition.childOf(pod as Pod);
        const earlier = watch.get(pod.metadata.namespace, pod.metadata.name) as unknown as
          PodFacts | undefined;
        const facts: WatchedPod = {
          ...factsOf(pod as Pod, earlier),
          childName: child?.name,
          childUid: child?.uid,
        };
        return facts as unknown as KubeObject;
      },
    });
    watch.addIndex(BY_CHILD, (pod) => {
      const { childName, metadata } = pod as unknown as WatchedPod;
      return childName && `${metadata.namespace}/${childName}`;
    });
    return watch;
  }

  #onPod(
    kind: ChildKind,
    children: Informer<KubeObject>,
    change: Change<KubeObject>,
    knows: (uid: string) => boolean,
  ): void {
    const { type, object: pod, previous } = change as unknown as Change<WatchedPod>;
    const isGone = type === 'deleted';
    if (pod.childName === undefined || !isNews(pod, previous, isGone)) return;
    const child = children.get(pod.metadata.namespace, pod.childName);
    const owner = child && ownerOf(child);
    if (!owner || !knows(owner.uid) || (pod.childUid ?? child.metadata.uid) !== child.metadata.uid) return;
    // Every suspension deletes pods, and says nothing by that.
    if (isGone && (!pod.failure?.isDeletion || isStarted(kind, child)))
      this.#remember(owner.uid, kind, child.metadata.uid, pod);
    this.#news.next({ namespace: pod.metadata.namespace, owner });
  }

  /** The watch of children wakes the workload. */
  #onBarePod(
    kind: ChildKind,
    { type, object, previous, writer }: Change<KubeObject>,
    knows: (uid: string) => boolean,
  ): void {
    const isGone = type === 'deleted';
    const owner = isGone || isTerminating(object) ? ownerOf(object) : undefined;
    if (!owner || !knows(owner.uid)) return;
    const pod = factsOfChild(object as Pod, previous as Pod | undefined);
    if (isGone && !writer && pod.failure) this.#remember(owner.uid, kind, object.metadata.uid, pod, object);
  }

  #remember(
    workloadUid: string,
    kind: ChildKind,
    childUid: string,
    pod: PodFacts,
    object?: KubeObject,
  ): void {
    const all = this.#departedOf(workloadUid);
    const isDeletion = pod.failure?.isDeletion;
    const alike = all.filter((each) => each.pod.failure?.isDeletion === isDeletion).length;
    if (alike >= MAX_DEPARTED[isDeletion ? 'deleted' : 'failed']) return;
    const departed = {
      kind,
      childUid,
      object,
      pod: { ...pod, isGone: true },
      forgetAt: this.#clock.now() + DEPARTED_PODS_MS,
    };
    this.#departed.set(workloadUid, [...all, departed]);
  }

  #departedOf(workloadUid: string): readonly Departed[] {
    const kept =
      this.#departed.get(workloadUid)?.filter(({ forgetAt }) => forgetAt > this.#clock.now()) ?? [];
    if (kept.length === 0) this.#departed.delete(workloadUid);
    return kept;
  }
}

import type { OfflineWorld } from '@coxswain/core';
import { offlineObserved, renderChildren } from '@coxswain/core/internal';
import { controllerUidOf, jobs, pods } from '@coxswain/sdk';
import type { ChildKind, Job, KubeObject, Manifest, Observed, Plugin, Pod, Workload } from '@coxswain/sdk';
import { replicaSets } from '../kinds.ts';
import { configurationOf, ownedKindsOf } from './declared.ts';
import type { Mirror } from './mirror.ts';
import type { Subject } from './subject.ts';

export interface Member {
  kind: ChildKind;
  object: KubeObject;
}

/** A workload that one of the plugins runs: the sample, or one below it. */
export interface Managed {
  plugin: Plugin;
  workload: Workload;
}

export function nameOf({ kind, metadata }: KubeObject | Manifest): string {
  return `${kind} ${metadata.name}`;
}

/** A workload and all below it, at one moment. */
export class Scene {
  readonly top: Managed;
  /** The top one first. */
  readonly managed: Managed[] = [];
  /** What the plugins made, at every level. */
  readonly members: Member[] = [];
  /** Of the whole namespace, so that none escapes by losing its owner. */
  readonly pods: readonly Pod[];
  readonly subject: Subject;
  readonly #mirror: Mirror;
  readonly #probes: OfflineWorld['probes'];

  constructor(subject: Subject, mirror: Mirror, workload: Workload, probes?: OfflineWorld['probes']) {
    this.#probes = probes;
    this.subject = subject;
    this.#mirror = mirror;
    this.top = { plugin: subject.plugin, workload };
    this.pods = mirror.list(pods, workload.metadata.namespace);
    this.#descend(this.top);
  }

  /** What the plugin under test made. */
  get children(): Member[] {
    return this.members.filter(({ object }) => controllerUidOf(object) === this.top.workload.metadata.uid);
  }

  get jobs(): Job[] {
    return this.members
      .map(({ object }) => object)
      .filter((object): object is Job => object.kind === jobs.kind);
  }

  /** The uid of the object that made a pod, or of the Deployment whose ReplicaSet did. */
  makerOf(pod: KubeObject): string | undefined {
    const uid = controllerUidOf(pod);
    const sets = this.#mirror.list(replicaSets, pod.metadata.namespace);
    const set = sets.find(({ metadata }) => metadata.uid === uid);
    const isMember = this.members.some(({ object }) => object.metadata.uid === uid);
    return set && !isMember ? controllerUidOf(set) : uid;
  }

  podsOf({ object }: Member): Pod[] {
    return this.pods.filter((pod) => this.makerOf(pod) === object.metadata.uid);
  }

  observedBy(managed: Managed): Observed {
    return offlineObserved(managed.plugin, managed.workload, this.#worldOf(managed));
  }

  /** Every child of the top workload as it would be created. */
  render(): Manifest[] {
    return renderChildren(this.top.plugin, this.top.workload, {
      ...this.#worldOf(this.top),
      includeWaiting: true,
    });
  }

  #worldOf({ plugin, workload }: Managed): OfflineWorld {
    const objects = this.#mirror.visibleFrom(workload.metadata.namespace);
    return { ...configurationOf(this.subject, plugin), objects, probes: this.#probes ?? {} };
  }

  #descend(managed: Managed): void {
    this.managed.push(managed);
    const { namespace, uid } = managed.workload.metadata;
    for (const kind of ownedKindsOf(this.subject, managed.plugin)) {
      const plugin = this.subject.plugins.find(({ resource }) => resource.kind === kind.kind);
      for (const object of this.#mirror.list(kind, namespace)) {
        if (controllerUidOf(object) !== uid) continue;
        this.members.push({ kind, object });
        if (plugin) this.#descend({ plugin, workload: object as Workload });
      }
    }
  }
}

import { timestamp, type ApiKind, type KubeObject, type Workload } from '@coxswain/sdk';
import type { LookupSession } from './lookup-session.ts';
import { AwaitedChildren } from './awaited-children.ts';

export interface ChildName {
  kind: ApiKind;
  name: string;
}

export interface UncachedChild {
  kind: ApiKind;
  object: KubeObject;
}

export function childKey(kind: ApiKind, name: string): string {
  return `${kind.plural}.${kind.group}/${name}`;
}

/** What the controller keeps of one workload between passes. Losing it costs reads and time, and what is in `departed`. */
export class WorkloadMemory {
  /** Children that may exist without showing in the cache, to be read before the next pass acts. */
  readonly strays = new Map<string, ChildName>();
  /** Names that a create found taken. They are read from now on, not created again. */
  readonly contested = new Set<string>();
  /**
   * Finished children that were deleted, perhaps by their TTL, before any status told of their outcome. They
   * are shown as terminating until one has; otherwise their work would be done again.
   */
  readonly departed: UncachedChild[] = [];
  /** Children that refused our label, as last read. No watch shows them, so each pass reads them again. */
  readonly unlabelled: UncachedChild[] = [];
  readonly awaited = new AwaitedChildren();
  /** The workload as it was suspended, until a status that says so is stored. */
  untoldSuspension: Workload | undefined;
  /** While it is left to another operator, the versions of its spec and children at our last status. */
  reportedFacts: string | undefined;
  /** As of the last pass. */
  childCount = 0;
  /** Standing warnings that have been sent. */
  warned: ReadonlySet<string> = new Set();
  /** Pods that were evicted and may still show in a look-up. */
  evicted: ReadonlySet<string> = new Set();
  /** It existed before this controller started, so another operator may have made its children. */
  needsSweep = false;
  /** On the monotonic clock. It starts at now, as a stop may have been sent just before this process began. */
  stoppedAt = performance.now();
  /** On the monotonic clock, until every child has been resumed. */
  unsuspendedAt: number | undefined;
  /** On the monotonic clock, when its time was first found to be up. */
  expiredAt: number | undefined;
  /** What it has been waiting for, and since when on the monotonic clock. */
  wait: { message: string; since: number } | undefined;
  /** Keeps the last pass's look-ups waking this workload. */
  session: LookupSession | undefined;

  addStray(kind: ApiKind, name: string): void {
    this.strays.set(childKey(kind, name), { kind, name });
  }

  /** The name may be held by a child of ours whose create lost its reply, or by a stranger. */
  addClash(kind: ApiKind, name: string): void {
    this.addStray(kind, name);
    this.contested.add(childKey(kind, name));
  }

  addDeparted(kind: ApiKind, object: KubeObject): void {
    // Times have whole seconds. Rounding up keeps the deletion after the end that came before it.
    const deletionTimestamp = timestamp(new Date(Date.now() + 1000));
    const metadata = Object.freeze({ deletionTimestamp, ...object.metadata });
    this.departed.push({ kind, object: Object.freeze({ ...object, metadata }) });
  }

  noteSuspension(suspended: boolean): void {
    if (suspended) this.stoppedAt = performance.now();
    this.unsuspendedAt = suspended ? undefined : performance.now();
  }
}

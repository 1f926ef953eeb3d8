import { timestamp, type ApiKind, type KubeObject } from '@coxswain/sdk';
import type { LookupSession } from '../lookups/lookup-session.ts';

export interface ChildName {
  kind: ApiKind;
  name: string;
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
  readonly departed: { kind: ApiKind; object: KubeObject }[] = [];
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
    const metadata = Object.freeze({ deletionTimestamp: timestamp(new Date()), ...object.metadata });
    this.departed.push({ kind, object: Object.freeze({ ...object, metadata }) });
  }

  noteSuspension(suspended: boolean): void {
    if (suspended) this.stoppedAt = performance.now();
    this.unsuspendedAt = suspended ? undefined : performance.now();
  }
}

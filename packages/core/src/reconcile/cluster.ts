import type { Announcement, ChildKind, KubeObject, Workload } from '@coxswain/sdk';
import type { Snapshot } from '../plan/input.ts';
import type { Write } from '../plan/writes.ts';
import type { Call } from '../plugin/calls.ts';
import type { OwnedChildren } from '../plugin/owned-children.ts';
import type { RecoverySettings } from '../recovery/policy.ts';
import type { History } from '../recovery/resource.ts';
import type { Family, Inquiries } from '../recovery/scene.ts';
import type { Change } from '../recovery/step.ts';
import type { Unit } from '../recovery/units.ts';

export type WriteResult =
  /** `isChanged` is false if what is stored was already so. The API server did not know the `dropped` fields. */
  | { outcome: 'written'; isChanged: boolean; object?: KubeObject; dropped?: readonly string[] }
  /** The object has changed or gone. The watch will bring that, and a new reconcile with it. */
  | { outcome: 'conflict' }
  | { outcome: 'already-exists' }
  /** The workload's spec changed first. */
  | { outcome: 'cancelled' }
  /** The plugin could not build the body. */
  | { outcome: 'not-rendered'; error: unknown }
  /** `code` is absent if no answer came. `invalidFields` is set if the same write would be refused again. */
  | { outcome: 'refused'; message: string; code?: number | undefined; invalidFields?: string[] | undefined };

/** The workload's spec changed, or its deletion began. The reconcile that this has queued takes over. */
export class Superseded extends Error {
  override readonly name = 'Superseded';
}

export interface CallState {
  readonly call: Call;
  readonly isRunning: boolean;
  /** Of the last attempt that succeeded. */
  readonly result?: { readonly value: unknown };
  /** Of the last attempt, if it failed. */
  readonly error?: string | undefined;
  /** The result of an action is in status. */
  readonly isStored: boolean;
}

/** One workload's probes, actions and finalize step. The end of an attempt queues the workload, if it brings news. */
export interface Calls {
  states(): readonly CallState[];
  /** Starts these, and drops all others but an action that runs or whose result is not stored yet. */
  want(calls: readonly Call[]): void;
  noteStored(states: readonly CallState[]): void;
}

/** One workload's pods, its family and their history. None of this waits: histories are written in the background. */
export interface Attempts {
  readonly settings: RecoverySettings;
  /** The kinds of children whose pods are this workload's own affair. */
  readonly kinds: readonly ChildKind[];
  readonly inquiries: Inquiries;
  family(workload: Workload): Family;
  unitsOf(owned: OwnedChildren): Unit[];
  /** With every change, written or not. */
  historyOf(family: Family): History | undefined;
  change(family: Family, change: Change): void;
  /** How much longer an action waits for a change that comes first. The end of its write queues the workload. */
  waitMs(family: Family): number;
  /** The top-level workload has finished, so its history needs no memory once it is written. */
  release(family: Family): void;
}

/** The cluster, live or in memory, for one reconcile of one workload. */
export interface Cluster {
  readonly calls: Calls;
  /** Absent in a dry run, which keeps no history and recovers nothing. */
  readonly attempts?: Attempts | undefined;
  now(): Date;
  /** The workload with its newest status. Throws `Superseded` once its spec is not the one that the reconcile began with. */
  workload(): Workload;
  /** Asks the API server itself whether the spec is still that one. */
  confirmSpec(): Promise<boolean>;
  /** Brings into later snapshots the children that no watch shows. Rejects if some may be missing. */
  findChildren(): Promise<void>;
  /** Runs a pure function. It runs again, on a new snapshot, after each read that had to be fetched first. */
  read<Value>(compute: (snapshot: Snapshot) => Value): Promise<Value>;
  /** The same for a function that works on an earlier snapshot. */
  run<Value>(compute: () => Value): Promise<Value>;
  /** Later snapshots show the write. One that `isCancellable` is given up when the workload's spec changes. */
  write(write: Write, options?: { isCancellable: boolean }): Promise<WriteResult>;
  /** How many cancellable writes may be in flight now. */
  readonly width?: () => number;
  /** Lets other work have the thread, if reads are long. As after a write, the next one may show news. */
  giveWay?(): Promise<void>;
  /** Records Events on the workload, and raises counters. Those of an outcome are never crowded out by others. */
  announce(announcements: readonly Announcement[], options?: { isOutcome: boolean }): void;
  /** If the workload is the child of an unfinished one, since when this process has watched that owner. */
  unfinishedOwnerSince(): Date | undefined;
}

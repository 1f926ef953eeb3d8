import type { EventRecorder, Informer, Informers, KubeClient } from '@coxswain/kube';
import type { OperatorAddress, Plugin, Workload } from '@coxswain/sdk';
import type { Clock } from '../base/clock.ts';
import type { Logger } from '../base/logger.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { AttemptService } from './attempt-service.ts';
import { ChildCaches } from './child-caches.ts';
import type { ControllerMetrics } from './controller-metrics.ts';
import type { Lookups } from './lookups.ts';
import { NamespaceSweeps } from './namespace-sweeps.ts';
import { OutsideCalls } from './outside-calls.ts';
import { Reporter } from './reporter.ts';
import { SpecChanges } from './spec-changes.ts';
import { StrippedMarks } from './stripped-marks.ts';
import { Tombstones } from './tombstones.ts';
import { UnwatchedChildren } from './unwatched-children.ts';
import type { WritePace } from './write-pace.ts';

export interface ControllerDependencies {
  readonly active: ActivePlugin;
  readonly client: KubeClient;
  readonly informers: Informers;
  readonly lookups: Lookups;
  readonly recorder: EventRecorder;
  readonly attempts: AttemptService;
  readonly pace: WritePace;
  /** Default: all. */
  readonly namespaces: readonly string[] | undefined;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly metrics: ControllerMetrics;
  readonly operator: () => OperatorAddress;
  /** Every plugin whose controller this process runs. */
  readonly peers: readonly Plugin[];
  /** Reconciles at once. */
  readonly concurrency: number;
  /** Why the workloads of a namespace are left to another operator for now. */
  readonly waitIn?: (namespace: string) => string | undefined;
}

/** One controller's caches, and the modules that remember something between reconciles. Each keeps its memory private. */
export interface ControllerState extends ControllerDependencies {
  readonly workloads: Informer<Workload>;
  readonly caches: ChildCaches;
  readonly sweeps: NamespaceSweeps;
  readonly unwatched: UnwatchedChildren;
  readonly stripped: StrippedMarks;
  readonly tombstones: Tombstones;
  readonly specChanges: SpecChanges;
  readonly calls: OutsideCalls;
  readonly reporter: Reporter;
}

/** Starts the watches. */
export function stateOf(dependencies: ControllerDependencies): ControllerState {
  const { active, client, informers, clock } = dependencies;
  const workloads = informers.for(active.plugin.resource, {});
  const caches = new ChildCaches(active.owns, informers);
  return {
    ...dependencies,
    workloads,
    caches,
    sweeps: new NamespaceSweeps({ client, caches, clock, resource: active.plugin.resource }),
    unwatched: new UnwatchedChildren(client, caches),
    stripped: new StrippedMarks(),
    tombstones: new Tombstones(clock),
    specChanges: new SpecChanges(clock),
    calls: new OutsideCalls(dependencies),
    reporter: new Reporter({ ...dependencies, plugin: active.plugin }),
  };
}

export function forgetWorkload(state: ControllerState, uid: string): void {
  const { sweeps, unwatched, stripped, tombstones, specChanges, calls, reporter, attempts } = state;
  for (const module of [sweeps, unwatched, stripped, tombstones, specChanges, calls, reporter, attempts])
    module.forget(uid);
}

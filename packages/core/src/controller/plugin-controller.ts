import type { EventRecorder, Informers, KubeClient } from '@coxswain/kube';
import type { OperatorAddress } from '@coxswain/sdk';
import type { Lookups } from '../lookups/lookups.ts';
import type { ActivePlugin } from './active-plugin.ts';
import type { ControllerMetrics, Logger } from './telemetry.ts';

export interface ControllerDependencies {
  active: ActivePlugin;
  client: KubeClient;
  informers: Informers;
  lookups: Lookups;
  recorder: EventRecorder;
  logger: Logger;
  metrics: ControllerMetrics;
  operator: () => OperatorAddress;
  /** Passes at once. */
  concurrency: number;
}

/** Watches one plugin's workloads and children, and runs a pass for each workload that needs one. */
export declare class PluginController {
  /** Starts the watches, so that a follower has warm caches. Writes nothing. */
  constructor(dependencies: ControllerDependencies);
  /** Resolves once each cache has synced or has failed once; `waitingFor` then says which. */
  whenSettled(signal?: AbortSignal): Promise<void>;
  /** Why no pass can run, such as a missing CRD. The controller logs it, and starts by itself later. */
  readonly waitingFor: string | undefined;
  /** Call on becoming leader. Returns at once; passes begin when the caches have caught up. */
  start(): void;
  stop(graceMs: number): Promise<void>;
}

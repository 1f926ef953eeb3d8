// What `why` reads besides workloads and their children.
import type { ApiKind, Condition, KubeObject } from '@coxswain/sdk';

export interface Event extends KubeObject {
  involvedObject: { uid?: string };
  reason?: string;
  message?: string;
  lastTimestamp?: string | null;
  series?: { lastObservedTime?: string };
}

export interface Lease extends KubeObject {
  spec?: { holderIdentity?: string; leaseDurationSeconds?: number; renewTime?: string };
}

/** Kueue's Workload: the entry of one job in a queue. */
export interface QueueEntry extends KubeObject {
  spec?: { active?: boolean; queueName?: string };
  status?: {
    conditions?: Condition[];
    admission?: { clusterQueue?: string };
    admissionChecks?: { name: string; state: string; message?: string }[];
    requeueState?: { requeueAt?: string };
    schedulingStats?: { evictions?: { reason: string }[] };
  };
}

export const QUEUE_NAME = 'kueue.x-k8s.io/queue-name';

export const events: ApiKind<Event> = { group: '', version: 'v1', kind: 'Event', plural: 'events' };

export const leases: ApiKind<Lease> = {
  group: 'coordination.k8s.io',
  version: 'v1',
  kind: 'Lease',
  plural: 'leases',
};

/** In the one version in which the operator keeps them. */
export const queueEntries: ApiKind<QueueEntry> = {
  group: 'kueue.x-k8s.io',
  version: 'v1beta2',
  kind: 'Workload',
  plural: 'workloads',
};

/** Newest first. */
export const queueEntryVersions = [queueEntries, { ...queueEntries, version: 'v1beta1' }];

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
  status?: { conditions?: Condition[]; admissionChecks?: { name: string; state: string }[] };
}

export const events: ApiKind<Event> = { group: '', version: 'v1', kind: 'Event', plural: 'events' };

export const leases: ApiKind<Lease> = {
  group: 'coordination.k8s.io',
  version: 'v1',
  kind: 'Lease',
  plural: 'leases',
};

/** Newest first. */
export const queueEntryVersions: ApiKind<QueueEntry>[] = ['v1beta2', 'v1beta1'].map((version) => ({
  group: 'kueue.x-k8s.io',
  version,
  kind: 'Workload',
  plural: 'workloads',
}));

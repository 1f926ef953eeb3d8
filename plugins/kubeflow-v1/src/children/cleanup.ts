import { pods, services, type Cleanup, type KubeObject, type Observed } from '@coxswain/sdk';
import type { TrainingJob } from '../framework.ts';
import { isManagedElsewhere } from '../spec/read.ts';

export function cleanup({ spec }: TrainingJob, { kind, metadata }: KubeObject, observed: Observed): Cleanup {
  if (kind !== pods.kind && kind !== services.kind) return kind === 'PodGroup' ? 'delete' : 'keep';
  const { cleanPodPolicy = 'None' } = spec.runPolicy ?? {};
  if (cleanPodPolicy !== 'None' && cleanPodPolicy !== 'Running') return 'delete';
  if (cleanPodPolicy === 'None' && !observed.suspended) return 'keep';
  // A Service goes with its pod, which may have gone first.
  const pod = observed.child(pods, metadata.name);
  return pod && pods.isFinished?.(pod) && !pod.metadata.deletionTimestamp ? 'keep' : 'delete';
}

export function expiresAt(job: TrainingJob): Date | undefined {
  const { ttlSecondsAfterFinished: ttl, suspend } = job.spec.runPolicy ?? {};
  const endedAt = job.status?.completionTime;
  if (ttl === undefined || !endedAt || suspend || isManagedElsewhere(job)) return undefined;
  return new Date(Date.parse(endedAt) + ttl * 1000);
}

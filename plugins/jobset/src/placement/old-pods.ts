import type { Job } from '@coxswain/sdk';
import { podSpecOf } from '../entries.ts';
import type { ReplicatedJob } from '../resource.ts';
import { leaderTopology } from './strategy.ts';

/**
 * A leader has affinity to the pods of its own Job, and the scheduler counts those that are still terminating.
 * One that selects other nodes than they did fits nowhere, and their going does not make the scheduler try again:
 * it would stay pending for five minutes.
 */
export function isPinnedByOldPods(job: Job, entry: ReplicatedJob): boolean {
  if (!job.spec.suspend || !job.status?.terminating) return false;
  const { metadata, spec } = job.spec.template;
  if (leaderTopology(metadata?.annotations) === undefined) return false;
  return Object.entries(podSpecOf(entry)?.nodeSelector ?? {}).some(
    ([key, value]) => spec?.nodeSelector?.[key] !== value,
  );
}

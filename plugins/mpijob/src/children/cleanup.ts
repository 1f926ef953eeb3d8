import { jobs, pods } from '@coxswain/sdk';
import type { Cleanup, Job, KubeObject, Pod } from '@coxswain/sdk';
import type { MPIJob } from '../resource.ts';
import type { RunPolicy } from '../schema/spec.ts';

export function cleanup(job: MPIJob, child: KubeObject): Cleanup {
  const policy = job.spec.runPolicy ?? {};
  switch (child.kind) {
    case jobs.kind:
      return launcherCleanup(child as Job, policy);
    case pods.kind:
      return deletesWorker(child as Pod, policy) ? 'delete' : 'keep';
    case 'PodGroup':
      return policy.cleanPodPolicy === 'All' || policy.cleanPodPolicy === 'Running' ? 'delete' : 'keep';
    default:
      return 'keep';
  }
}

/**
 * The Job gets its TTL only here, after the outcome is stored. With a TTL from the start it could finish and
 * vanish unseen, and would then be made and run again.
 */
function launcherCleanup(launcher: Job, { ttlSecondsAfterFinished: ttl }: RunPolicy): Cleanup {
  if (!jobs.isFinished?.(launcher)) return 'stop';
  if (ttl === undefined || ttl < 0 || launcher.spec.ttlSecondsAfterFinished !== undefined) return 'keep';
  return { set: { 'spec.ttlSecondsAfterFinished': ttl } };
}

function deletesWorker(worker: Pod, { cleanPodPolicy }: RunPolicy): boolean {
  const phase = worker.status?.phase ?? 'Pending';
  return cleanPodPolicy === 'All' || (cleanPodPolicy === 'Running' && ['Running', 'Pending'].includes(phase));
}

import { trueConditions } from './kueue-scene.ts';

export const SUCCESS = { JobSet: 'Completed', MPIJob: 'Succeeded', TrainJob: 'Complete' };

/** What Kueue concludes from the status of an object that runs `jobs` Jobs. It reads nothing else. */
export function kueueView(object, jobs: number) {
  const { replicatedJobsStatus, replicaStatuses, jobsStatus } = object.status ?? {};
  const counts: any[] = Object.values(replicatedJobsStatus ?? replicaStatuses ?? jobsStatus ?? {});
  const total = (field) => counts.reduce((sum, count) => sum + (count[field] ?? 0), 0);
  const conditions = trueConditions(object);
  return {
    active: total('active') > 0,
    podsReady:
      object.kind === 'MPIJob'
        ? conditions.includes('Running')
        : total('ready') + total('succeeded') === jobs,
    succeeded: conditions.includes(SUCCESS[object.kind]),
    failed: conditions.includes('Failed'),
  };
}

import type { Observed, PodSet } from '@coxswain/sdk';
import { INDEX_LABEL } from '../names.ts';
import type { MPIJob } from '../resource.ts';
import type { MPIJobSettings } from '../settings.ts';
import { replicaSpecOf } from '../spec/read.ts';
import { resolve } from '../spec/resolve.ts';
import type { Role } from '../spec/resolve.ts';

function podSetOf(name: string, { count, metadata, spec }: Role, isRanked: boolean): PodSet {
  return { name, count, template: { metadata, spec }, indexLabel: isRanked ? INDEX_LABEL : undefined };
}

/** Named as Kueue names them. A launcher that runs ranks has the index 0, and the workers' then start at 1. */
export function podSets(workload: MPIJob, { settings }: Observed<MPIJobSettings>): PodSet[] {
  const { launcher, worker, launcherIsWorker } = resolve(workload, settings);
  return [
    podSetOf('launcher', launcher, launcherIsWorker),
    ...(replicaSpecOf(workload, 'Worker') ? [podSetOf('worker', worker, true)] : []),
  ];
}

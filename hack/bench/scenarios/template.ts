import { pods } from '@coxswain/sdk';
import { matching } from '../work.ts';
import * as draft from '../workloads.ts';
import { createJobSet } from './job-sets.ts';
import type { Scenario } from './scenario.ts';

/** Jobs and Pods, as many of each, are made from a large pod template. Then the operator starts again beside them. */
export const template: Scenario = {
  jobController: false,
  sides: ['coxswain', 'tenfold'],
  async run(stage, { sized }) {
    const half = sized(500);
    const namespace = await stage.cluster.createNamespace('template');
    await stage.untilQuiet();
    const idle = stage.usage();
    const peakKiBEach = async (): Promise<number> => {
      await stage.untilQuiet();
      return (1024 * (stage.usage().peakMiB - idle.residentMiB)) / (2 * half);
    };

    await createJobSet(stage, [namespace, 'set'], half, draft.largePod('set'));
    const workers = matching(stage.informers.for(pods, { metadataOnly: true }), () => true);
    const mpiJob = draft.mpiJob(namespace, 'mpi', half, false, draft.largePod('mpi'));
    await stage.cluster.client.create(draft.mpiJobs, mpiJob);
    await stage.until('the workers', () => workers.size === half);
    const createdKiBEach = await peakKiBEach();
    const templateCpuMsEach = (1000 * (stage.usage().cpuSeconds - idle.cpuSeconds)) / (2 * half);

    await stage.stopOperators();
    await stage.startOperators();
    const listedKiBEach = await peakKiBEach();
    const templateKiBEach = Math.max(createdKiBEach, listedKiBEach);
    return { createdKiBEach, listedKiBEach, templateKiBEach, templateCpuMsEach };
  },
};

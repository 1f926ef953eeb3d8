import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { pods, services, type KubeObject } from '@coxswain/sdk';
import { startTrainingOperator } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { countByRequest, eightAtATime, matching, numbered } from '../work.ts';
import * as draft from '../workloads.ts';
import type { Scenario } from './scenario.ts';

const WORKERS = 3;

/** PyTorchJobs are created, admitted, evicted and readmitted. */
export const pytorch: Scenario = {
  jobController: false,
  sides: ['coxswain', 'upstream'],
  morePlugins: [pytorchjob],
  startUpstream: startTrainingOperator,
  async run(stage, { sized }) {
    const namespace = await stage.cluster.createNamespace('pytorch');
    const { seconds, cpuSeconds, writes } = await stage.costOf(() => moveJobs(stage, namespace, sized(200)));
    return {
      ...countByRequest(writes),
      pytorchSeconds: seconds,
      pytorchCpuSeconds: cpuSeconds,
      pytorchWrites: writes.length,
    };
  },
};

async function moveJobs(stage: Stage, namespace: string, count: number): Promise<void> {
  const { client, kueue } = stage.cluster;
  const isOurs = ({ metadata }: KubeObject): boolean => metadata.namespace === namespace;
  const allPods = matching(stage.informers.for(pods, { metadataOnly: true }), isOurs);
  const allServices = matching(stage.informers.for(services, { metadataOnly: true }), isOurs);
  const seen = matching(stage.informers.for(pytorchjob.resource), ({ status }) => status !== undefined);
  const size = count * (WORKERS + 1);
  const queued: KubeObject[] = [];
  const admitAll = async (pool: string): Promise<void> => {
    await eightAtATime(queued, (job) => kueue.admit(job, draft.flavor(pool)));
    await stage.until(`the admission to ${pool}`, () => allPods.size === size && allServices.size === size);
  };

  await eightAtATime(numbered('torch', count), async (name) =>
    queued.push(await client.create(pytorchjob.resource, draft.pyTorchJob(namespace, name, WORKERS))),
  );
  await stage.until('a status for each', () => seen.size === count);
  await admitAll('spot');
  await eightAtATime(queued, (job) => kueue.evict(job));
  await stage.until('the eviction', () => allPods.size === 0);
  await admitAll('on-demand');
}

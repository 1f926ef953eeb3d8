import { jobs, timestamp, type ApiKind, type KubeObject } from '@coxswain/sdk';
import type { Stage } from '../stage.ts';
import { eightAtATime, numbered } from '../work.ts';
import * as draft from '../workloads.ts';
import type { Scenario } from './scenario.ts';

type Stored = [ApiKind, KubeObject];

/** The operator starts beside finished workloads: first in a few namespaces, then in ten times as many. */
export const startUp: Scenario = {
  jobController: false,
  sides: ['coxswain'],
  async run(stage, { sized }) {
    const { cluster } = stage;
    await stage.stopOperators();
    const namespaces: string[] = [];
    await eightAtATime(numbered('team', sized(200)), async (prefix) =>
      namespaces.push(await cluster.createNamespace(prefix)),
    );
    const listsBeside = async (spread: readonly string[]): Promise<number> => {
      const stored = await storeFinished(stage, spread, sized(400));
      const before = cluster.requests({ verb: 'list' }).length;
      await stage.startOperators();
      await stage.untilQuiet();
      const lists = cluster.requests({ verb: 'list' }).length - before;
      await stage.stopOperators();
      if ((await cluster.client.list(jobs)).length > 0) throw new Error('a finished workload ran again');
      await eightAtATime(stored, ([kind, { metadata }]) =>
        cluster.client.delete(kind, metadata, { propagation: 'Background' }),
      );
      return lists;
    };
    return {
      fewNamespacesLists: await listsBeside(namespaces.slice(0, sized(20))),
      startUpLists: await listsBeside(namespaces),
    };
  },
};

async function storeFinished(stage: Stage, namespaces: readonly string[], ofEach: number): Promise<Stored[]> {
  const { client } = stage.cluster;
  const now = timestamp(new Date());
  const stored: Stored[] = [];
  const store = async (kind: ApiKind, manifest: draft.Draft, type: string, more = {}): Promise<void> => {
    const object = await client.create(kind, manifest);
    const conditions = [{ type, status: 'True', reason: 'Done', message: 'done', lastTransitionTime: now }];
    const body = { status: { conditions, ...more } };
    await client.patch(kind, object.metadata, { type: 'merge', body }, { subresource: 'status' });
    stored.push([kind, object]);
  };
  await eightAtATime([...Array(ofEach).keys()], async (index) => {
    const namespace = namespaces[index % namespaces.length] ?? '';
    const ended = { terminalState: 'Completed' };
    await store(draft.jobSets, draft.jobSet(namespace, `set-${index}`, 4), 'Completed', ended);
    const times = { startTime: now, completionTime: now };
    await store(draft.mpiJobs, draft.mpiJob(namespace, `mpi-${index}`, 4, false), 'Succeeded', times);
    await store(draft.trainJobs, draft.trainJob(namespace, `train-${index}`, 2), 'Complete');
    await store(draft.pathwaysJobs, draft.pathwaysJob(namespace, `ways-${index}`), 'Completed');
  });
  return stored;
}

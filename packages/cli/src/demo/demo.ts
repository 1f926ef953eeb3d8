import { getPath, isConditionTrue, pods, type Condition } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { builtInPlugins } from '../plugins.ts';
import { ON_DEMAND, placementFaults, placementIn, SPOT, type Pool } from './pools.ts';
import { inSession, type DemoOptions, type Session } from './session.ts';
import { submitExample, type Submitted } from './workloads.ts';

const SUCCESS_CONDITIONS = ['Completed', 'Succeeded', 'Complete'];

/** Moves one workload of each kind from spot to on-demand nodes. Rejects if any pod is misplaced. */
export function runDemo(options: DemoOptions = {}): Promise<void> {
  return inSession(options, async (session) => {
    const { narrator } = session;
    narrator.step('Submit one workload of each kind to a queue');
    const workloads = await submit(session);
    narrator.step('Admit them to spot nodes');
    await admit(session, workloads, SPOT);
    narrator.step('Evict them, as when spot capacity is taken back');
    await evict(session, workloads);
    narrator.step('Readmit them to on-demand nodes');
    await admit(session, workloads, ON_DEMAND);
    narrator.step('Let them finish');
    await finish(session, workloads);
  });
}

async function submit({ cluster, narrator }: Session): Promise<Submitted[]> {
  narrator.say('The demo plays the queue. It sends the requests that Kueue sends, so they start suspended.');
  await cluster.kueue.suspendNewWorkloads();
  const workloads = await Promise.all(builtInPlugins.map((plugin) => submitExample(cluster, plugin)));
  narrator.table(
    ['WORKLOAD', 'FROM'],
    workloads.map(({ title, file }) => [title, file]),
  );
  return workloads;
}

async function admit({ cluster, narrator }: Session, workloads: Submitted[], pool: Pool): Promise<void> {
  const earlier = new Set(cluster.nodes.seen(() => true).map(({ metadata }) => metadata.uid));
  const rows = await Promise.all(
    workloads.map(async ({ object, title }) => {
      await cluster.kueue.admit(object, placementIn(pool));
      const running = await cluster.nodes.running(
        object.metadata.namespace,
        await cluster.kueue.podCount(object),
      );
      return running.map(({ metadata, spec }) => [title, metadata.name, spec.nodeName ?? '']);
    }),
  );
  narrator.table(['WORKLOAD', 'POD', 'NODE'], rows.flat());

  // Every pod counts, also one that existed only for a moment.
  const made = cluster.nodes.seen(({ metadata }) => !earlier.has(metadata.uid));
  const faults = made.flatMap((pod) => placementFaults(pod, pool));
  if (faults.length > 0) throw new Error(`wrong placement: ${faults.join('; ')}`);
  narrator.confirm(
    `All ${made.length} pods have the ${pool.name} selector, toleration, label and annotation, and no other pool's.`,
  );
}

async function evict({ cluster, narrator }: Session, workloads: Submitted[]): Promise<void> {
  await Promise.all(workloads.map(({ object }) => cluster.kueue.evict(object)));
  await eventually(async () => {
    const left = (await cluster.client.list(pods)).map(({ metadata }) => metadata.name);
    if (left.length > 0) throw new Error(`pods remain after the eviction: ${left.join(', ')}`);
  });
  narrator.confirm('No pod is left.');
}

async function finish({ cluster, narrator }: Session, workloads: Submitted[]): Promise<void> {
  // MPI workers never exit by themselves; their launcher, which a Job runs, does.
  cluster.nodes.keepFinishing(({ metadata }) => metadata.ownerReferences?.[0]?.kind === 'Job');
  const rows = await Promise.all(
    workloads.map(({ kind, object, title }) =>
      eventually(async () => {
        const stored = await cluster.client.get(kind, object.metadata);
        const conditions = getPath(stored, ['status', 'conditions']) as Condition[] | undefined;
        const success = SUCCESS_CONDITIONS.find((type) => isConditionTrue(conditions, type));
        if (!success) throw new Error(`${title} did not finish: ${JSON.stringify(conditions)}`);
        return [title, success];
      }),
    ),
  );
  narrator.table(['WORKLOAD', 'CONDITION'], rows);
  narrator.confirm(`All ${workloads.length} workloads moved from spot to on-demand nodes and finished.`);
}

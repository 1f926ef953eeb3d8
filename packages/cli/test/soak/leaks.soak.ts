import { once } from 'node:events';
import { Informers } from '@coxswain/kube';
import { configMaps, findCondition, jobs, pods, secrets, services } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import pLimit from 'p-limit';
import { startOperatorProcess } from './operator-process.ts';
import { clusterRuntimes, plugins, runtime, samples } from '../support/samples.ts';

const WORKLOADS = Number(process.env.SOAK_CHURN ?? 5000);
/** The first workloads load modules, compile code and start watches, none of which is a leak. */
const WARM_UP = 400;
const AT_ONCE = 24;
const DAY = 86_400;

const has =
  (type, status = 'True') =>
  (workload) =>
    findCondition(workload.status?.conditions, type)?.status === status;
const [jobSet, mpiJob, trainJob, pathwaysJob] = samples;
const withNoWork = {
  name: 'w',
  template: {
    spec: { ...jobSet.spec.replicatedJobs[0].template.spec, completionMode: 'NonIndexed', completions: 0 },
  },
};

/** None needs a node, and between them they leave counters, gauges, timers, Events and look-ups behind. */
const brief = [
  {
    ...jobSet,
    spec: { ttlSecondsAfterFinished: DAY, replicatedJobs: [withNoWork] },
    isDone: has('Completed'),
  },
  {
    ...mpiJob,
    spec: { ...mpiJob.spec, runPolicy: { suspend: true } },
    isDone: has('Suspended'),
    edits: [false, true].map((suspend) => ({
      spec: { runPolicy: { suspend } },
      isDone: has('Suspended', suspend ? 'True' : 'False'),
    })),
  },
  {
    ...trainJob,
    spec: { ...trainJob.spec, activeDeadlineSeconds: DAY },
    isDone: ({ status }) => status?.jobsStatus,
  },
  { ...pathwaysJob, spec: { ...pathwaysJob.spec, suspend: true }, isDone: has('Suspended') },
];

describe('the operator', function () {
  this.timeout(60 * 60_000);
  let cluster, operator, informers, namespace;
  let made = 0;

  before(async () => {
    cluster = await startCluster({ scheduler: false });
    await cluster.installCrds(plugins);
    const env = { NODE_OPTIONS: `--import=${new URL('probe.js', import.meta.url)}` };
    operator = await startOperatorProcess(cluster, { env });
    await cluster.client.create(clusterRuntimes, runtime);
    namespace = await cluster.createNamespace('leaks');
    informers = new Informers(cluster.client);
  });
  after(async () => {
    informers?.stop();
    await operator?.kill();
    await cluster?.stop();
  });

  async function comeAndGo(count) {
    const { client } = cluster;
    await pLimit(AT_ONCE).map(Array.from({ length: count }), async () => {
      const { plugin, spec, isDone, edits = [] } = brief[made % brief.length];
      const { metadata } = await client.create(plugin.resource, {
        metadata: { namespace, name: `w${made++}` },
        spec,
      });
      const until = (holds) =>
        eventually(() => Boolean(holds(informers.for(plugin.resource).get(namespace, metadata.name))));
      await until(isDone);
      for (const edit of edits) {
        await client.patch(plugin.resource, metadata, { type: 'merge', body: { spec: edit.spec } });
        await until(edit.isDone);
      }
      await client.delete(plugin.resource, metadata, { propagation: 'Background' });
    });
    for (const kind of [jobs, pods, services, configMaps, secrets]) {
      await eventually(async () => (await client.list(kind, { namespace })).length === 0, {
        timeoutMs: 600_000,
      });
    }
  }

  async function held() {
    // A deleted workload's count stays for one scrape.
    await (await operator.get('/metrics')).text();
    const lines = (await (await operator.get('/metrics')).text()).split('\n');
    operator.child.send('measure');
    const [{ heap, timers }] = await once(operator.child, 'message');
    return { heap, timers, series: lines.filter((line) => /^\w/.test(line)).length };
  }

  it(`holds within 10% of its heap, timers and metric series after ${WORKLOADS} workloads have come and gone`, async () => {
    await comeAndGo(WARM_UP);
    const start = await held();
    await comeAndGo(WORKLOADS);
    const end = await eventually(async () => {
      const now = await held();
      for (const measure of Object.keys(start))
        expect(now[measure], measure).to.be.at.most(start[measure] * 1.1);
      return now;
    });
    console.table({ start, end });
  });
});

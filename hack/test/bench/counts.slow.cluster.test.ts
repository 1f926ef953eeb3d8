import jobset from '@coxswain/plugin-jobset';
import { jobs } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { flavor, jobSet, jobSets } from '../../bench/workloads.ts';

const JOBS = 30;

describe('the cost of a JobSet', () => {
  let cluster;
  let operator;
  let namespace;
  let renders = 0;
  /** The workload at the end of the latest pass. */
  let passed;

  const plugin = {
    ...jobset,
    *children(workload, observed) {
      for (const child of jobset.children(workload, observed)) {
        yield { ...child, build: (inherited) => (renders++, child.build(inherited)) };
      }
    },
    effects: (workload, observed) => jobset.effects((passed = workload), observed),
  };

  before(async () => {
    // With no Job controller, nothing but the test gives the operator work.
    cluster = await startCluster({ jobController: false, scheduler: false });
    operator = await cluster.startOperator({ plugins: [plugin] });
  });
  beforeEach(async () => (namespace = await cluster.createNamespace()));
  afterEach(() => cluster.client.delete(jobSets, passed.metadata, { propagation: 'Background' }));
  after(() => cluster.stop());

  const untilPassShows = (suspended) =>
    eventually(
      () =>
        passed.metadata.namespace === namespace &&
        passed.status.replicatedJobsStatus[0].suspended === suspended,
    );

  /** Stopping sends the Events that wait, and the next start looks at every workload once more. */
  async function restartOperator() {
    await operator.stop();
    passed = undefined;
    operator = await cluster.startOperator({ plugins: [plugin] });
    await eventually(() => passed !== undefined);
  }

  async function submit() {
    const workload = await cluster.client.create(jobSets, jobSet(namespace, 'counted', JOBS));
    await untilPassShows(JOBS);
    await eventually(() => cluster.writes({ namespace, resource: 'events' }).length === 1);
    return workload;
  }

  async function costOf(act) {
    const before = { renders, writes: cluster.writes({ namespace }).length };
    await act();
    await restartOperator();
    const writes = {};
    for (const { verb, resource, subresource, code } of cluster.writes({ namespace }).slice(before.writes)) {
      const key = `${verb} ${subresource ?? resource}: ${code}`;
      writes[key] = (writes[key] ?? 0) + 1;
    }
    return { renders: renders - before.renders, writes };
  }

  it('is one render and one patch for each Job in a resume, with one status write and one Event', async () => {
    const workload = await submit();
    const cost = await costOf(async () => {
      await cluster.kueue.admit(workload, flavor('spot'));
      await untilPassShows(0);
    });
    expect(cost).to.eql({
      renders: JOBS,
      writes: { 'patch jobs: 200': JOBS, 'patch status: 200': 1, 'create events: 201': 1 },
    });
  });

  it('includes a status and an Event for a suspension that ends before any Job has answered', async () => {
    const workload = await submit();
    const setSuspend = (suspend) =>
      cluster.client.patch(jobSets, workload.metadata, { type: 'merge', body: { spec: { suspend } } });
    await setSuspend(false);
    await untilPassShows(0);
    const before = cluster.writes({ namespace, subresource: 'status' }).length;

    await setSuspend(true);
    await eventually(() => passed.spec.suspend === true);
    await setSuspend(false);
    await eventually(async () => {
      const counts = (await cluster.events(workload)).map((event) => event.series?.count ?? 1);
      expect(counts).to.eql([2, 2]);
    });
    expect(cluster.writes({ namespace, subresource: 'status' }).length - before).to.be.at.least(2);
  });

  it('is no render and no write at rest, when a Job is touched or the operator restarts', async () => {
    await submit();
    const cost = await costOf(async () => {
      passed = undefined;
      const touch = { type: 'merge', body: { metadata: { annotations: { note: 'touched' } } } };
      await cluster.client.patch(jobs, { namespace, name: 'counted-workers-0' }, touch);
      await eventually(() => passed !== undefined);
    });
    expect(cost).to.eql({ renders: 0, writes: {} });
  });
});

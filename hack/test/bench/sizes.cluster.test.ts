import jobset from '@coxswain/plugin-jobset';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { jobs, pods, services, timestamp } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { countByRequest } from '../../bench/work.ts';
import { flavor, jobSet, jobSets, largePod, pyTorchJob } from '../../bench/workloads.ts';

const merge = (body) => ({ type: 'merge', body });

describe('what the operator costs at real sizes', () => {
  let cluster;
  let operator;
  /** By the uid of the JobSet, its Jobs at the end of its latest reconcile. */
  const observedJobs = new Map();
  const plugin = {
    ...jobset,
    effects(workload, observed) {
      observedJobs.set(workload.metadata.uid, observed.children(jobs));
      return jobset.effects(workload, observed);
    },
  };

  before(async () => (cluster = await startCluster({ jobController: false, scheduler: false })));
  afterEach(() => operator?.stop());
  after(() => cluster.stop());

  async function restart(plugins = [plugin]) {
    await operator?.stop();
    observedJobs.clear();
    operator = await cluster.startOperator({ plugins });
  }

  it('is one sweep for finished workloads in any number of namespaces, which finds their children', async () => {
    await restart();
    await operator.stop();
    const finished = [];
    for (let index = 0; index < 8; index++) {
      const namespace = await cluster.createNamespace();
      const { metadata } = await cluster.client.create(jobSets, jobSet(namespace, 'done', 1));
      const status = {
        terminalState: 'Completed',
        conditions: [
          {
            type: 'Completed',
            status: 'True',
            reason: 'Done',
            message: '',
            lastTransitionTime: timestamp(new Date()),
          },
        ],
      };
      await cluster.client.patch(jobSets, metadata, merge({ status }), { subresource: 'status' });
      finished.push(metadata);
    }
    const { namespace, name, uid } = finished[5];
    const owner = { apiVersion: 'jobset.x-k8s.io/v1alpha2', kind: 'JobSet', name, uid, controller: true };
    const annotations = { 'coxswain.dev/record': '{"v":2}' };
    const metadata = { namespace, name, annotations, ownerReferences: [owner] };
    await cluster.client.create(services, { metadata, spec: { clusterIP: 'None' } });

    const before = cluster.requests({ verb: 'list' }).length;
    await restart();
    await eventually(() => observedJobs.size === finished.length);
    await eventually(async () =>
      expect((await cluster.client.get(services, metadata)).metadata.labels).to.have.key(
        'coxswain.dev/child',
      ),
    );
    expect(await cluster.client.list(jobs)).to.eql([]);
    const lists = cluster.requests({ verb: 'list' }).slice(before);
    const sweeps = lists.filter(({ uri }) => decodeURIComponent(uri).includes('!coxswain.dev/child'));
    expect(sweeps.map(({ resource, namespace }) => [resource, namespace])).to.eql(
      jobset.owns.map(({ plural }) => [plural, undefined]),
    );
  });

  it('is one copy of a large template for all Jobs, as they are made, resumed and listed', async () => {
    await restart();
    const namespace = await cluster.createNamespace();
    const workload = await cluster.client.create(jobSets, jobSet(namespace, 'large', 20, largePod('large')));
    const copiesWhen = async (suspend) => {
      const all = await eventually(() => {
        const seen = observedJobs.get(workload.metadata.uid);
        expect(seen.filter(({ spec }) => spec.suspend === suspend)).to.have.length(20);
        return seen;
      });
      const lists = all.flatMap(({ spec: { template } }) => [
        template.spec.containers,
        template.spec.volumes,
      ]);
      expect(lists[0][0].env).to.have.length(300);
      return new Set(lists).size / 2;
    };
    expect(await copiesWhen(true)).to.equal(1);
    await cluster.kueue.admit(workload, flavor('spot'));
    expect(await copiesWhen(false)).to.equal(1);
    await restart();
    expect(await copiesWhen(false)).to.equal(1);
  });

  it('is a write for each child and a few for the job, when a PyTorchJob is admitted', async () => {
    await restart([pytorchjob]);
    const namespace = await cluster.createNamespace();
    const job = await cluster.client.create(pytorchjob.resource, pyTorchJob(namespace, 'torch', 3));
    const untilEvents = (count) =>
      eventually(async () => expect(await cluster.events(job)).to.have.length(count));
    await untilEvents(2);
    await cluster.kueue.admit(job, flavor('spot'));
    await untilEvents(5);
    await operator.stop();
    expect(await cluster.client.list(pods, { namespace })).to.have.length(4);
    expect(countByRequest(cluster.writes({ namespace }))).to.eql({
      'create services 201': 4,
      'create pods 201': 4,
      'patch pytorchjobs/status 200': 2,
      'create events 201': 5,
    });
  });
});

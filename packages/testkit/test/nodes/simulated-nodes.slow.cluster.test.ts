import { findCondition, isConditionTrue, jobs, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { eventually, sharedCluster, type Cluster } from '../../src/index.ts';
import { job, pod } from '../support/fixtures.ts';
import { denyUnless } from '../support/policies.ts';

describe('simulated nodes', () => {
  let cluster: Cluster;
  let namespace: string;

  before(async () => {
    cluster = await sharedCluster();
    await cluster.nodes.add(
      { name: 'plain' },
      {
        name: 'gpu',
        labels: { pool: 'gpu' },
        taints: [{ key: 'gpu', effect: 'NoSchedule' }],
        capacity: { 'nvidia.com/gpu': '1' },
      },
    );
  });

  beforeEach(async () => {
    namespace = await cluster.createNamespace();
  });

  const read = (name: string) => cluster.client.get(pods, { namespace, name });
  const jobGets = (type: string) =>
    eventually(async () => {
      const stored = await cluster.client.get(jobs, { namespace, name: 'job' });
      return isConditionTrue(stored.status.conditions, type) && stored;
    });

  it('let the scheduler weigh their taints and devices', async () => {
    const containers = [{ name: 'main', image: 'example', resources: { limits: { 'nvidia.com/gpu': 1 } } }];
    const wantsGpu = { containers, tolerations: [{ key: 'gpu', operator: 'Exists' }] };
    await cluster.client.create(pods, pod(namespace, 'first', wantsGpu));
    const [first] = await cluster.nodes.running(namespace, 1);
    expect(first.spec.nodeName).to.equal('gpu');
    expect(isConditionTrue(first.status.conditions, 'Ready')).to.equal(true);

    await cluster.client.create(pods, pod(namespace, 'second', wantsGpu));
    await cluster.client.create(pods, pod(namespace, 'third', { nodeSelector: { pool: 'gpu' } }));
    for (const [name, cause] of [
      ['second', 'Insufficient nvidia.com/gpu'],
      ['third', 'untolerated taint'],
    ]) {
      await eventually(async () => {
        expect(findCondition((await read(name)).status.conditions, 'PodScheduled').message).to.include(cause);
      });
    }
  });

  it('complete a Job whose pods are told to finish', async () => {
    await cluster.client.create(jobs, job(namespace, { parallelism: 2, completions: 2 }));
    await cluster.nodes.finish(namespace, { count: 2 });
    expect((await jobGets('Complete')).status.succeeded).to.equal(2);
  });

  it('finish later pods too while a rule stands', async () => {
    cluster.nodes.keepFinishing(namespace);
    await cluster.client.create(jobs, job(namespace, { parallelism: 1, completions: 2 }));
    expect((await jobGets('Complete')).status.succeeded).to.equal(2);
  });

  it('fail a pod with an exit code that a pod failure policy sees', async () => {
    const rules = [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [42] } }];
    await cluster.client.create(jobs, job(namespace, { podFailurePolicy: { rules } }));
    await cluster.nodes.fail(namespace, { exitCode: 42 });
    const { conditions } = (await jobGets('Failed')).status;
    expect(findCondition(conditions, 'Failed').reason).to.equal('PodFailurePolicy');
  });

  it('evict only the chosen pod, as a disruption', async () => {
    for (const name of ['victim', 'bystander']) await cluster.client.create(pods, pod(namespace, name));
    await cluster.nodes.running(namespace, 2);
    await cluster.nodes.evict({ namespace, name: 'victim' });
    const { status } = await read('victim');
    expect(status).to.include({ phase: 'Failed', reason: 'Evicted' });
    expect(isConditionTrue(status.conditions, 'DisruptionTarget')).to.equal(true);
    expect((await read('bystander')).status.phase).to.equal('Running');
  });

  it('remove a pod whose deletion was cut off half way, as it is when the client dies', async () => {
    const { metadata } = await cluster.client.create(pods, pod(namespace, 'failed'));
    await cluster.nodes.fail(namespace);
    const allowed = `request.operation == 'DELETE' &&
      (!has(oldObject.metadata.deletionTimestamp) || request.options.propagationPolicy == 'Background')`;
    await denyUnless(allowed, ['CREATE', 'DELETE'], cluster, pods, [namespace], pod(namespace, 'probe'));
    const path = `/api/v1/namespaces/${namespace}/pods/${metadata.name}`;
    const refusal = await cluster.client.request({ method: 'DELETE', path }).catch((error) => error);
    expect(refusal).to.include({ code: 422 });
    await eventually(async () => !(await read('failed')));
  });

  it('hold a pod at its start and at its end until released, and remember it', async () => {
    // Pods are handled in order, so once a later one has moved on, the held one was passed over.
    const held = { namespace, name: 'held' };
    const releaseStart = cluster.nodes.hold(held);
    const releaseEnd = cluster.nodes.holdTermination(held);
    for (const name of ['held', 'free'])
      await cluster.client.create(pods, pod(namespace, name, { nodeName: 'plain' }));
    await cluster.nodes.running({ namespace, name: 'free' }, 1);
    expect((await read('held')).status.phase).to.equal('Pending');
    releaseStart();
    await cluster.nodes.running(namespace, 2);

    for (const name of ['held', 'free']) {
      await cluster.client.delete(pods, (await read(name)).metadata, { propagation: 'Background' });
    }
    await eventually(async () => !(await read('free')));
    expect((await read('held')).status.phase).to.equal('Running');
    releaseEnd();
    await eventually(async () => !(await read('held')));
    expect(cluster.nodes.seen(namespace).map(({ metadata }) => metadata.name)).to.eql(['held', 'free']);
  });
});

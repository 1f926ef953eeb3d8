import { pods, services } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, NEVER, type OperatorHandle } from '../support/live-job.ts';
import { made } from '../support/table.ts';

const leases = { group: 'coordination.k8s.io', version: 'v1', kind: 'Lease', plural: 'leases' };

/** No node takes it, so it goes at once when it is deleted. */
async function startUpstream(namespace: string, args: string[]) {
  const { client } = await sharedCluster();
  const { metadata } = await client.create(pods, {
    metadata: {
      namespace,
      name: 'training-operator',
      labels: { 'control-plane': 'kubeflow-training-operator' },
    },
    spec: {
      schedulingGates: [{ name: 'never' }],
      containers: [{ name: 'main', image: 'training-operator', args }],
    },
  });
  return () => client.delete(pods, metadata, { propagation: 'Background' });
}

/** Children with no mark of ours, and with another init container. */
async function makeAsUpstream(live: LiveJob, job: object) {
  for (const { kind, metadata, spec } of Object.values(made(job))) {
    const { 'coxswain.dev/child': ours, ...labels } = metadata.labels;
    if (spec.initContainers) spec.initContainers[0].command = ['sh', '-c', 'theirs'];
    await live.cluster.client.create(kind === 'Pod' ? pods : services, {
      metadata: { ...metadata, labels, annotations: undefined },
      spec,
    });
  }
}

export function describeTakeover(operator: OperatorHandle) {
  const waits = (expected: boolean) =>
    eventually(async () =>
      expect(
        (await operator.get('/readyz?verbose')).includes(
          'its pod kube-system/training-operator serves this kind',
        ),
      ).to.equal(expected),
    );

  it("uses a Service that its user made beforehand with the replica's labels", async () => {
    const live = await LiveJob.prepare();
    const labels = {
      'training.kubeflow.org/operator-name': 'pytorchjob-controller',
      'training.kubeflow.org/job-name': 'net',
      'training.kubeflow.org/replica-type': 'master',
      'training.kubeflow.org/replica-index': '0',
    };
    const theirs = await live.cluster.client.create(services, {
      metadata: { ...live.ref('net-master-0'), labels },
      spec: { clusterIP: 'None', selector: labels, publishNotReadyAddresses: true },
    });
    await live.submit();
    await live.reaches('Running');
    expect(await live.until(services, 'net-master-0')).to.eql(theirs);
  });

  it('waits for the Training Operator, takes its children as they are, and hands them back', async () => {
    const live = await LiveJob.prepare();
    const { client, nodes } = live.cluster;
    let stop = await startUpstream('kube-system', []);
    await waits(true);
    await live.submit(NEVER);
    await makeAsUpstream(live, await live.read());
    const before = await nodes.running(live.namespace, 3);
    const uids = [await live.uids(), await live.uids(services)];
    expect(live.cluster.writes({ namespace: live.namespace })).to.eql([]);

    await stop();
    await live.reaches('Running');
    for (const { metadata, spec } of before) {
      const adopted = await live.until(
        pods,
        metadata.name,
        (pod) => 'coxswain.dev/child' in pod.metadata.labels,
      );
      expect(adopted.spec).to.eql(spec);
      expect(adopted.metadata.labels).to.include(metadata.labels);
      expect(adopted.metadata).not.to.have.property('finalizers');
    }
    expect([await live.uids(), await live.uids(services)]).to.eql(uids);

    // The other operator grows the job, and we take it over a second time.
    stop = await startUpstream('kube-system', ['--enable-scheme=pytorchjob']);
    await waits(true);
    const grown = await live.edit({ pytorchReplicaSpecs: { Worker: { replicas: 3 } } });
    const { metadata, spec } = made(grown)['Pod/net-worker-2'];
    const { 'coxswain.dev/child': ours, ...labels } = metadata.labels;
    const added = await client.create(pods, {
      metadata: { ...metadata, labels, annotations: undefined },
      spec,
    });
    await stop();
    await live.read(({ status }) => status.replicaStatuses.Worker.active === 3);
    expect(await live.uids()).to.eql({ ...uids[0], 'net-worker-2': added.metadata.uid });
  });

  it('runs beside a Training Operator that serves only other kinds, although that holds its Lease', async () => {
    const { client } = await sharedCluster();
    const stop = await startUpstream('kube-system', ['--enable-scheme=tfjob']);
    const { metadata } = await client.create(leases, {
      metadata: { namespace: 'kube-system', name: '1ca428e5.training-operator.kubeflow.org' },
      spec: { holderIdentity: 'upstream', leaseDurationSeconds: 3600 },
    });
    try {
      await operator.whileDown();
      await (await LiveJob.submit({ Worker: 1 })).reaches('Running');
    } finally {
      await client.delete(leases, metadata, { propagation: 'Background' });
      await stop();
    }
  });

  it("leaves to a tenant's Training Operator only that tenant's namespace", async () => {
    const tenant = await LiveJob.prepare();
    const stop = await startUpstream(tenant.namespace, []);
    await (await LiveJob.submit({ Worker: 1 })).reaches('Running');
    await tenant.submit({ Worker: 1 });
    expect((await tenant.told('LeaseHeld')).message).to.include(
      `its pod ${tenant.namespace}/training-operator`,
    );
    await tenant.has([], [services]);
    await stop();
    await tenant.reaches('Running');
  });
}

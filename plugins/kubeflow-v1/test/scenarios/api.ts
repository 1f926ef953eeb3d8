import { horizontalPodAutoscalers, pods, services } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { THREE, type Scenarios } from '../support/live-job.ts';
import { manifestOf } from '../support/objects.ts';

const refusalOf = (request: Promise<unknown>) =>
  request.then(
    () => 'accepted',
    (error) => error.message,
  );
const target = (averageUtilization: number) => [
  { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } } },
];

export const apiScenarios: Scenarios = {
  async 'runs to success, with its Events, and is written to only in its status'(live) {
    await live.submit();
    await live.reaches('Running');
    await live.cluster.nodes.finish(live.pod('master-0'));
    const { metadata, spec } = await live.reaches('Succeeded');
    expect(spec).to.eql(manifestOf('pytorchjob', { Master: 1, Worker: 2 }).spec);
    expect(metadata).not.to.have.any.keys('finalizers', 'labels', 'annotations');
    await live.told('PyTorchJobSucceeded');
    const events = await live.events();
    expect(events.map(({ reason }) => reason)).to.have.members([
      'SuccessfulCreateService',
      'SuccessfulCreatePod',
      'PyTorchJobCreated',
      'PyTorchJobRunning',
      'ExitedWithCode',
      'PyTorchJobSucceeded',
    ]);
    expect(events[0].source.component).to.equal('pytorchjob-controller');
    await live.has(THREE);
  },

  async 'is left to MultiKueue, and its manager cannot be changed'(live) {
    await live.submit({ Worker: 1, runPolicy: { managedBy: 'kueue.x-k8s.io/multikueue' } });
    expect(await refusalOf(live.edit({ runPolicy: { managedBy: null } }))).to.match(
      /managedBy.*cannot be changed/,
    );
    await live.submit({ Worker: 1 }, 'pytorchjob', 'later');
    await live.until(live.resource, 'later', ({ status }) => status?.replicaStatuses.Worker.active === 1);
    await live.has(['later-worker-0']);
    expect(await live.read()).not.to.have.property('status');
  },

  async 'is refused for a name that no Service could have, and for a null replica spec'(live) {
    expect(await refusalOf(live.submit({ Worker: 1 }, 'pytorchjob', 'n'.repeat(55)))).to.match(
      /metadata\.name.*no more than 63 characters, but has 64/,
    );
    expect(await refusalOf(live.submit({ pytorchReplicaSpecs: { Worker: null } }))).to.match(
      /spec\.pytorchReplicaSpecs.*needs/,
    );
  },

  async 'runs with an unnamed port, a port twice and an empty rdzvConf'(live) {
    const ports = [{ containerPort: 6006 }, { containerPort: 23456 }];
    await live.submit({ Worker: { main: { ports } }, elasticPolicy: { rdzvConf: [] } });
    await live.reaches('Running');
    const { spec } = await live.until(services, 'net-worker-0');
    expect(spec.ports.map(({ port }) => port)).to.eql([6006, 23456]);
  },

  async 'says why a pod is refused, and goes on once the template is mended'(live) {
    await live.submit({ Worker: { pod: { priorityClassName: 'missing' } } });
    expect((await live.told('FailedCreatePod')).message).to.include('missing');
    await live.edit({ pytorchReplicaSpecs: { Worker: { template: { spec: { priorityClassName: null } } } } });
    await live.reaches('Running');
  },

  async 'is not Running while a Worker has no node, and says so'(live) {
    await live.submit({ Master: 1, Worker: { pod: { nodeSelector: { pool: 'none' } } } });
    expect((await live.told('Unschedulable')).message).to.include('net-worker-0');
    const { status } = await live.read(({ status }) => status.replicaStatuses.Master.active === 1);
    expect(status.conditions.map(({ type }) => type)).to.eql(['Created']);
  },

  async 'grows and shrinks by kubectl scale, keeps its autoscaler in step, and does not succeed at zero'(
    live,
  ) {
    await live.submit({ Worker: 2, elasticPolicy: { minReplicas: 1, maxReplicas: 3, metrics: target(80) } });
    await live.reaches('Running');
    const before = await live.uids();
    const scale = (count: number) =>
      live.cluster.kubectl('scale', '-n', live.namespace, 'pytorchjob/net', `--replicas=${count}`);
    await scale(3);
    await live.read(({ status }) => status.replicaStatuses.Worker.active === 3);
    expect(await live.uids()).to.include(before);
    const { selector } = (await live.read()).status.replicaStatuses.Worker;
    expect(
      await live.cluster.client.list(pods, { namespace: live.namespace, labelSelector: selector }),
    ).to.have.length(3);
    expect(live.writes('horizontalpodautoscalers')).to.have.length(1);

    await live.edit({ elasticPolicy: { maxReplicas: 5, metrics: target(50) } });
    await live.until(horizontalPodAutoscalers, 'net', ({ spec }) =>
      expect(spec).to.deep.include({ maxReplicas: 5, metrics: target(50) }),
    );
    await scale(0);
    await live.has([]);
    await scale(1);
    await live.has(['net-worker-0']);
    await live.reaches('Running');

    await live.suspend();
    await live.has([], [horizontalPodAutoscalers]);
    await live.suspend(false);
    await eventually(async () => expect(await live.uids(horizontalPodAutoscalers)).to.have.keys('net'));
  },
};

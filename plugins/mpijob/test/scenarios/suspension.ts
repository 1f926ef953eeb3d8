import { jobs, pods, secrets, type Pod } from '@coxswain/sdk';
import { eventually, type Placement } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, type OperatorHandle, type Scenarios } from '../support/live-job.ts';
import { template } from '../support/objects.ts';

const SUSPEND = { runPolicy: { suspend: true } };
const RESUME = { runPolicy: { suspend: false } };

/** Every key and name in it holds the pool's name, so two pools share none. */
function placementOn(pool: string): Placement {
  return {
    nodeSelector: { [pool]: 'yes' },
    tolerations: [{ key: pool, operator: 'Exists' }],
    labels: { [pool]: 'label' },
    annotations: { [pool]: 'annotation' },
  };
}

function expectOnly(pool: string, other: string, { metadata, spec }: Pod) {
  const { nodeSelector, tolerations, labels, annotations } = placementOn(pool);
  expect(spec.nodeSelector).to.deep.equal(nodeSelector);
  expect(spec.tolerations).to.deep.include.members([...tolerations!]);
  expect(metadata.labels).to.include(labels).and.not.have.property(other);
  expect(metadata.annotations).to.include(annotations).and.not.have.property(other);
  expect(JSON.stringify(spec)).not.to.include(other);
}

function podsExist(live: LiveJob, count: number) {
  return eventually(async () => {
    const found = await live.cluster.nodes.livePods(live.namespace);
    expect(found).to.have.length(count);
    return found;
  });
}

export const suspensionScenarios: Scenarios = {
  async 'carries each admission, and nothing of the last, to the workers and the same launcher Job'(live) {
    await live.submit(SUSPEND);
    const { kueue, nodes } = live.cluster;
    await live.stopped();
    const launcher = await live.launcher();
    const keys = await live.until(secrets, 'pi-ssh');
    expect(launcher.spec.suspend).to.equal(true);
    expect(nodes.seen(live.namespace)).to.deep.equal([]);

    const schedulingGates = [{ name: 'example.com/spot' }];
    await kueue.admit(await live.read(), { ...placementOn('spot'), schedulingGates });
    for (const pod of await podsExist(live, 3)) {
      expectOnly('spot', 'reserved', pod);
      expect(pod.spec.schedulingGates).to.deep.equal(schedulingGates);
      await live.patch(pods, pod.metadata.name, { spec: { schedulingGates: null } });
    }
    await live.running();

    await kueue.evict(await live.read());
    await live.stopped();
    expect((await live.launcher()).spec.template.spec!.nodeSelector).to.deep.equal({ spot: 'yes' });
    await kueue.admit(await live.read(), placementOn('reserved'));
    await live.running();
    const later = nodes.seen(live.namespace).slice(3);
    expect(later).to.have.length(3);
    for (const pod of later) expectOnly('reserved', 'spot', pod);
    expect((await live.launcher()).metadata.uid).to.equal(launcher.metadata.uid);
    expect((await live.until(secrets, 'pi-ssh')).data).to.deep.equal(keys.data);

    await nodes.finish(live.role('launcher'));
    await live.reaches('Succeeded=True MPIJobSucceeded');
  },

  async 'restarts nothing for one edit of its placement while it runs'(live) {
    await live.submit();
    await live.running();
    const before = await live.podUids();
    const role = { template: { spec: { nodeSelector: { spot: 'yes' } } } };
    await live.edit({ launcher: role, worker: role, runPolicy: { backoffLimit: 1 } });
    await live.passed();
    expect(await live.podUids()).to.deep.equal(before);
    expect((await live.launcher()).spec).to.include({ suspend: false, backoffLimit: 6 });
  },

  async "gives the same launcher Job new limits and node affinity, and keeps others' labels on it"(live) {
    await live.submit({ runPolicy: { suspend: true, activeDeadlineSeconds: 3600 } });
    await live.stopped();
    const { uid } = (
      await live.patch(jobs, 'pi-launcher', { spec: { template: { metadata: { labels: { theirs: 'x' } } } } })
    ).metadata;
    const nodeSelectorTerms = [{ matchExpressions: [{ key: 'reserved', operator: 'Exists' }] }];
    const affinity = {
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
    };
    const runPolicy = { suspend: false, backoffLimit: 2, activeDeadlineSeconds: null };
    await live.edit({ runPolicy, launcher: { template: { spec: { affinity } } } });
    await live.running();
    const { metadata, spec } = await live.launcher();
    expect(metadata.uid).to.equal(uid);
    expect(spec).to.include({ backoffLimit: 2 }).and.not.have.property('activeDeadlineSeconds');
    expect(spec.template.spec!.affinity).to.deep.equal(affinity);
    expect(spec.template.metadata!.labels).to.include({ theirs: 'x' });
  },

  async 'starts the image that was set while it was suspended'(live) {
    await live.submit();
    await live.running();
    await live.edit(SUSPEND);
    await live.stopped();
    const role = { template: template({}, { image: 'mpi:2' }) };
    await live.edit({ launcher: role, worker: role });
    await live.edit(RESUME);
    await live.running();
    const later = live.cluster.nodes.seen(live.namespace).slice(3);
    expect(later.map((pod) => pod.spec.containers[0]!.image)).to.deep.equal(['mpi:2', 'mpi:2', 'mpi:2']);
  },

  async 'holds its launcher for ready workers, at the start and past terminating ones after a resume'(live) {
    const { nodes } = live.cluster;
    const letStart = nodes.hold(live.ref('pi-worker-1'));
    await live.submit({ launcherCreationPolicy: 'WaitForWorkersReady' });
    await live.read(({ status }) => status?.replicaStatuses?.Worker?.active === 1);
    await live.passed();
    expect(await live.find(jobs, 'pi-launcher')).to.equal(undefined);
    letStart();
    await live.running();

    const letEnd = nodes.holdTermination(live.role('worker'));
    await live.edit(SUSPEND);
    await live.read(({ status }) =>
      expect(status!.replicaStatuses).to.deep.equal({ Launcher: {}, Worker: {} }),
    );
    await live.edit(RESUME);
    await live.reaches('Suspended=False MPIJobResumed');
    await live.passed();
    expect((await live.launcher()).spec.suspend).to.equal(true);
    letEnd();
    await live.running();
  },

  async 'deletes every worker on suspension: failed, surplus, and under a spec that is now invalid'(live) {
    await live.submit({ worker: { replicas: 3 }, runPolicy: { cleanPodPolicy: 'Running' } });
    await live.running();
    await live.cluster.nodes.fail(live.ref('pi-worker-0'));
    await live.edit({ ...SUSPEND, worker: { replicas: 1 }, slotsPerWorker: -1 });
    await live.stopped();
    await live.warned('ValidationError');
  },
};

export function describeSuspensionAcrossRestarts(operator: OperatorHandle) {
  it('moves its pods when suspend, edit and resume are seen as one change', async () => {
    const live = await LiveJob.submit(SUSPEND);
    const { kueue, nodes } = live.cluster;
    await live.stopped();
    await kueue.admit(await live.read(), placementOn('spot'));
    await live.running();
    await operator.whileDown(async () => {
      await kueue.evict(await live.read());
      const { labels, annotations, ...spec } = placementOn('reserved');
      const role = { template: { metadata: { labels, annotations }, spec } };
      await live.edit({ ...RESUME, launcher: role, worker: role });
    });
    await eventually(() => expect(nodes.seen(live.namespace)).to.have.length(6));
    for (const pod of await nodes.running(live.namespace, 3)) expectOnly('reserved', 'spot', pod);
  });
}

import { clone, configMaps, jobs, pods, secrets, services, type ApiKind } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { LiveJob, type OperatorHandle, type Scenarios } from '../support/live-job.ts';
import { template } from '../support/objects.ts';
import { made } from '../support/table.ts';

const CHILDREN: [ApiKind, string][] = [
  [services, 'pi'],
  [configMaps, 'pi-config'],
  [secrets, 'pi-ssh'],
  [pods, 'pi-worker-0'],
  [jobs, 'pi-launcher'],
];

const quotas: ApiKind = { group: '', version: 'v1', kind: 'ResourceQuota', plural: 'resourcequotas' };

export const childrenScenarios: Scenarios = {
  async 'makes its children in order, owns them, and makes each again when it is deleted'(live) {
    await live.submit({ worker: { replicas: 1 } });
    const { uid } = (await live.running()).metadata;
    const creates = live.cluster
      .writes({ namespace: live.namespace, verb: 'create' })
      .map(({ resource }) => resource);
    expect(creates.filter((resource) => !['events', 'workloadhistories'].includes(resource))).to.deep.equal(
      CHILDREN.map(([kind]) => kind.plural),
    );
    const owner = { apiVersion: 'kubeflow.org/v2beta1', kind: 'MPIJob', name: 'pi', uid };
    for (const [kind, name] of CHILDREN) {
      const { ownerReferences } = (await live.lose(kind, name)).metadata;
      expect(ownerReferences).to.deep.equal([{ ...owner, controller: true, blockOwnerDeletion: true }]);
    }
  },

  async 'repairs the Service, hostfile and keys, and keeps what others added'(live) {
    await live.submit();
    await live.running();
    const { selector } = (await live.until(services, 'pi')).spec!;
    const ports = [{ port: 22, protocol: 'TCP', targetPort: 22 }];
    await live.patch(services, 'pi', {
      spec: { selector: { extra: 'x' }, publishNotReadyAddresses: true, ports },
    });
    const service = await live.until(services, 'pi', ({ spec }) => !spec!.publishNotReadyAddresses);
    expect(service.spec).to.deep.include({ selector, ports });

    const { data } = await live.until(
      configMaps,
      'pi-config',
      ({ data }) => data!['discover_hosts.sh']!.split('echo').length === 3,
    );
    await live.patch(configMaps, 'pi-config', { data: { hostfile: 'edited', extra: 'x' } });
    await live.until(configMaps, 'pi-config', (repaired) => expect(repaired.data).to.deep.equal(data));

    const edited = await live.patch(secrets, 'pi-ssh', { data: { extra: 'eA==' } });
    const secret = await live.until(secrets, 'pi-ssh', ({ data }) => !data!.extra);
    expect(secret.data!['ssh-publickey']).not.to.equal(edited.data!['ssh-publickey']);
  },

  async 'grows and shrinks under a running launcher, and touches only its own surplus workers'(live) {
    await live.submit({ runLauncherAsWorker: true });
    await live.running();
    const { labels } = (await live.until(pods, 'pi-worker-0')).metadata;
    await live.create(pods, 'pi-worker-7', template({}, {}, { labels }));
    const before = await live.podUids();
    const lists = (...hosts: string[]) =>
      live.until(configMaps, 'pi-config', ({ data }) => {
        for (const file of Object.values(data!))
          expect(file.match(/launcher|worker-\d/g)).to.deep.equal(hosts);
      });

    await live.edit({ worker: { replicas: 3, template: template({}, { image: 'mpi:2' }) } });
    await lists('launcher', 'worker-0', 'worker-1', 'worker-2');
    expect((await live.until(pods, 'pi-worker-2')).spec.containers[0]!.image).to.equal('mpi:2');
    await live.edit({ worker: { replicas: 2 } });
    await lists('launcher', 'worker-0', 'worker-1');
    await live.gone(pods, 'pi-worker-2');
    expect(await live.podUids()).to.deep.equal(before);
  },

  async 'deletes every worker when the Worker role is removed, and keeps its launcher'(live) {
    await live.submit();
    await live.running();
    const kept = Object.entries(await live.podUids()).filter(([name]) => name.startsWith('pi-launcher-'));
    expect(kept).to.have.length(1);
    await live.edit({ worker: null });
    await eventually(async () => expect(await live.podUids()).to.deep.equal(Object.fromEntries(kept)));
  },

  async 'keeps a failed worker, and goes on'(live) {
    await live.submit();
    await live.running();
    const before = await live.podUids();
    await live.cluster.nodes.fail(live.ref('pi-worker-1'));
    await live.read(({ status }) =>
      expect(status!.replicaStatuses!.Worker).to.deep.equal({ active: 1, failed: 1 }),
    );
    await live.passed();
    await live.reaches('Running=False MPIJobRunning');
    expect(await live.podUids()).to.deep.equal(before);
  },

  async "waits, with a Warning, while another's object has a child's name"(live) {
    const foreign = await live.create(configMaps, 'pi-config', { data: { mine: 'yes' } });
    await live.submit();
    expect((await live.warned('ErrResourceExists')).message).to.include('pi-config');
    expect(await live.find(configMaps, 'pi-config')).to.deep.equal(foreign);
    expect(await live.podUids()).to.deep.equal({});
    await live.cluster.client.delete(configMaps, foreign.metadata, { propagation: 'Background' });
    await live.running();
  },

  async 'retries a worker that a quota refuses, with Created stored'(live) {
    await live.create(quotas, 'quota', { spec: { hard: { pods: '0' } } });
    const quota = await live.until(quotas, 'quota', (quota: any) => Boolean(quota.status?.used));
    await live.submit();
    expect((await live.warned('MPIJobFailed')).message).to.include('quota');
    await live.reaches('Created=True MPIJobCreated');
    await live.cluster.client.delete(quotas, quota.metadata, { propagation: 'Background' });
    await live.running();
  },
};

export function describeChildrenAcrossRestarts(operator: OperatorHandle) {
  it('causes no write once settled, not even after a restart of the operator', async () => {
    const live = await LiveJob.submit({ launcher: { template: template({ restartPolicy: 'Never' }) } });
    await live.warned('SetPodTemplateRestartPolicy');
    await live.running();
    expect(await live.writesDuring(() => operator.whileDown())).to.deep.equal([]);
  });

  it('takes over the children of mpi-operator without restarting a pod, and can then move them', async () => {
    const live = await LiveJob.prepare();
    await operator.whileDown(async () => {
      const children = clone(made(await (await live.submit()).read()));
      const [launcher] = children['Job/pi-launcher'].spec.template.spec.containers;
      launcher.env = launcher.env.filter(({ name }: any) => !name.startsWith('PRTE_'));
      for (const child of Object.values(children)) {
        delete child.metadata.labels['coxswain.dev/child'];
        delete child.metadata.annotations;
        await live.cluster.client.create(CHILDREN.find(([{ kind }]) => kind === child.kind)![0], child);
      }
      await live.cluster.nodes.running(live.namespace, 3);
    });
    await live.running();
    await live.passed();
    expect(live.cluster.nodes.seen(live.namespace)).to.have.length(3);
    expect(live.cluster.writes({ namespace: live.namespace, verb: 'delete' })).to.deep.equal([]);

    await live.cluster.kueue.evict(await live.read());
    await live.cluster.kueue.admit(await live.read(), { nodeSelector: { reserved: 'yes' } });
    await eventually(async () => {
      const moved = await live.cluster.nodes.running(live.namespace, 3);
      for (const pod of moved) expect(pod.spec.nodeSelector).to.deep.equal({ reserved: 'yes' });
    });
  });
}

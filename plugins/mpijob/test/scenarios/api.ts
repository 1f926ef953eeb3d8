import { configMaps, pods, services } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { LiveJob, type OperatorHandle, type Scenarios } from '../support/live-job.ts';
import { specOf, template } from '../support/objects.ts';

export const apiScenarios: Scenarios = {
  async "stores the schema's defaults, and is never written to except for its status"(live) {
    await live.submit({ runPolicy: {} });
    const { spec, metadata } = await live.running();
    const defaults = { slotsPerWorker: 1, runLauncherAsWorker: false, sshAuthMountPath: '/root/.ssh' };
    const policies = {
      launcherCreationPolicy: 'AtStartup',
      mpiImplementation: 'OpenMPI',
      runPolicy: { suspend: false },
    };
    expect(spec).to.deep.equal(JSON.parse(JSON.stringify(specOf({ ...defaults, ...policies }))));
    expect(metadata).not.to.have.any.keys('finalizers', 'labels', 'annotations');
    const writes = live.cluster.writes({ namespace: live.namespace, resource: 'mpijobs' });
    expect(new Set(writes.map(({ subresource }) => subresource))).to.deep.equal(new Set(['status']));
  },

  async 'is refused by the API server for an unknown MPI'(live) {
    const error = await live.submit({ mpiImplementation: 'LAM' }).catch((error) => error);
    expect(error)
      .to.include({ code: 422 })
      .and.have.property('message')
      .that.includes('spec.mpiImplementation');
  },

  async 'says what is wrong with its spec, makes nothing, and runs once corrected'(live) {
    await live.submit({ launcher: null, slotsPerWorker: -1 });
    await live.reaches('Created=False ValidationError');
    expect((await live.warned('ValidationError')).message)
      .to.include('[Launcher]')
      .and.include('slotsPerWorker');
    expect(await live.find(services, 'pi')).to.equal(undefined);
    await live.edit({ launcher: { template: template() }, slotsPerWorker: 1 });
    await live.running();
  },

  async 'is refused two billion workers by a condition'(live) {
    await live.submit({ worker: { replicas: 2 ** 31 - 1 } });
    const { status } = await live.reaches('Created=False ValidationError');
    expect(status!.conditions![0]!.message).to.include('[Worker].replicas').and.include('1 MiB');
  },

  async 'has a hostfile for 15,000 workers'(live) {
    await live.submit({ worker: { replicas: 15_000 }, runPolicy: { suspend: true } });
    const { data } = await live.until(configMaps, 'pi-config');
    expect(data!.hostfile!.trimEnd().split('\n')).to.have.length(15_000);
  },

  async 'is left alone while another controller manages it'(live) {
    await live.submit({ runPolicy: { managedBy: 'kueue.x-k8s.io/multikueue' } });
    // A later job that has come this far shows that the operator has seen the first.
    await (await LiveJob.submit()).running();
    expect(live.cluster.writes({ namespace: live.namespace })).to.deep.equal([]);
  },

  async 'is left alone while it is being deleted'(live) {
    await live.submit();
    const { metadata } = await live.running();
    await live.patch(plugin.resource, 'pi', { metadata: { finalizers: ['example.com/hold'] } });
    await live.cluster.client.delete(plugin.resource, metadata, { propagation: 'Foreground' });
    await live.gone(pods, 'pi-worker-0');
    await live.gone(services, 'pi');
    await (await LiveJob.submit()).running();
    expect(live.cluster.nodes.seen(live.namespace)).to.have.length(3);
  },
};

export function describeMetrics(operator: OperatorHandle) {
  it('shows each state in kubectl, and tells each step in one Event and one count', async () => {
    const live = await LiveJob.prepare();
    const state = async () => {
      const table = await live.cluster.kubectl('get', 'mpijobs', `--namespace=${live.namespace}`);
      expect(table).to.match(/^NAME +STATE +AGE\n/);
      return table.split('\n')[1]!.split(/ +/)[1];
    };
    const before = await metrics(operator);
    await (await live.submit({ runPolicy: { suspend: true } })).stopped();
    expect(await state()).to.equal('Suspended');
    const release = live.cluster.nodes.hold(live.role('worker'));
    await live.edit({ runPolicy: { suspend: false } });
    await live.reaches('Suspended=False MPIJobResumed');
    expect(await state()).to.equal('Created');
    release();
    await live.running();
    expect(await state()).to.equal('Running');
    await live.cluster.nodes.finish(live.role('launcher'));
    const job = await live.reaches('Succeeded=True MPIJobSucceeded');
    expect(await state()).to.equal('Succeeded');

    const steps = ['Created', 'Suspended', 'Resumed', 'Running', 'Succeeded'].map((step) => `MPIJob${step}`);
    await eventually(async () =>
      expect((await live.events()).map(({ reason }) => reason)).to.have.members(steps),
    );
    for (const event of await live.events()) {
      const from = { source: { component: 'mpi-job-controller' }, reportingComponent: 'mpi-job-controller' };
      expect(event).to.deep.include({
        ...from,
        type: 'Normal',
        count: 1,
        reportingInstance: '',
        eventTime: null,
      });
      expect(event).not.to.have.property('action');
    }

    const info = `mpi_operator_job_info{launcher="pi-launcher",namespace="${live.namespace}"}`;
    const after = await metrics(operator);
    const rise = (name: string) =>
      after[`mpi_operator_jobs_${name}_total`]! - before[`mpi_operator_jobs_${name}_total`]!;
    expect(['created', 'successful', 'failed'].map(rise)).to.deep.equal([1, 1, 0]);
    expect(after).to.include({ [info]: 1, mpi_operator_is_leader: 1 });
    await live.cluster.client.delete(plugin.resource, job.metadata, { propagation: 'Background' });
    await eventually(async () => expect(await metrics(operator)).not.to.have.property(info));
  });
}

export async function metrics(operator: Pick<OperatorHandle, 'current'>): Promise<Record<string, number>> {
  const text = await (await fetch(`http://127.0.0.1:${operator.current().ports.health}/metrics`)).text();
  return Object.fromEntries(
    [...text.matchAll(/^(mpi_\S+) (\d+)$/gm)].map(([, series, value]) => [series, Number(value)]),
  );
}

import { configMaps, jobs, pods, secrets, services } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { denyCreates } from '../../../../packages/testkit/test/support/policies.ts';
import { LiveJob, type OperatorHandle, type Scenarios } from '../support/live-job.ts';
import { template } from '../support/objects.ts';

export const endingScenarios: Scenarios = {
  async 'succeeds even under a spec that is now invalid, and cleans up only running workers'(live) {
    await live.submit({ runPolicy: { cleanPodPolicy: 'Running' } });
    await live.running();
    await live.cluster.nodes.finish(live.ref('pi-worker-1'));
    await live.read(({ status }) => status!.replicaStatuses!.Worker!.succeeded === 1);
    await live.edit({ slotsPerWorker: -1 });
    await live.cluster.nodes.finish(live.role('launcher'));
    const { status } = await live.reaches('Succeeded=True MPIJobSucceeded');
    expect(status!.completionTime).to.equal((await live.launcher()).status!.completionTime);
    await live.gone(pods, 'pi-worker-0');
    const kept = [
      live.find(pods, 'pi-worker-1'),
      live.find(services, 'pi'),
      live.find(configMaps, 'pi-config'),
      live.find(secrets, 'pi-ssh'),
    ];
    expect(await Promise.all(kept)).not.to.include(undefined);
  },

  async "fails at the back-off limit with its last pod's reason"(live) {
    await live.submit({
      runPolicy: { backoffLimit: 0 },
      launcher: { restartPolicy: 'Never' },
    });
    await live.cluster.nodes.fail(live.role('launcher'), { reason: 'Crashed', message: 'rank 3 aborted' });
    await live.reaches('Failed=True BackoffLimitExceeded/Crashed');
    await live.read(({ status }) =>
      expect(status!.replicaStatuses).to.deep.equal({ Launcher: { failed: 1 }, Worker: {} }),
    );
    expect((await live.warned('BackoffLimitExceeded/Crashed')).message).to.include('rank 3 aborted');
  },

  async 'fails at its deadline'(live) {
    await live.submit({ runPolicy: { activeDeadlineSeconds: 1 } });
    await live.reaches('Failed=True DeadlineExceeded');
    expect(await live.cluster.kubectl('get', 'mpijobs', `--namespace=${live.namespace}`)).to.match(
      /^pi +Failed /m,
    );
  },

  async 'fails and stops when a worker is evicted'(live) {
    await live.submit({ runPolicy: { cleanPodPolicy: 'All' } });
    await live.running();
    await live.cluster.nodes.evict(live.ref('pi-worker-1'));
    expect((await live.reaches('Failed=True MPIJobEvicted')).status).to.have.property('completionTime');
    await live.launcher(({ spec }) => spec.suspend);
    await eventually(async () => expect(await live.podUids()).to.deep.equal({}));
    await live.read(({ status }) =>
      expect(status!.replicaStatuses).to.deep.equal({ Launcher: {}, Worker: {} }),
    );
  },

  async 'fails when the API server finds a worker invalid'(live) {
    await live.submit({ worker: { template: template({}, { name: 'Not_A_Name' }) } });
    const { status } = await live.reaches('Failed=True MPIJobFailed');
    expect(status!.conditions!.find(({ type }) => type === 'Failed')!.message).to.include('Not_A_Name');
    expect((await live.warned('MPIJobFailed')).message).to.include('Not_A_Name');
  },

  async 'outlasts a policy that denies pods for a while, whether it runs or is new'(fresh) {
    const running = await LiveJob.submit();
    await running.running();
    const { 'pi-worker-1': lost, ...others } = await running.podUids();
    const probe = { ...template(), metadata: { name: 'probe' } };
    const allow = await denyCreates(running.cluster, pods, [running.namespace, fresh.namespace], probe);
    await running.cluster.client.delete(
      pods,
      { ...running.ref('pi-worker-1'), uid: lost },
      { propagation: 'Background' },
    );
    await fresh.submit();
    for (const live of [running, fresh])
      expect((await live.warned('MPIJobFailed')).message).to.include('ValidatingAdmissionPolicy');

    await allow();
    await running.until(pods, 'pi-worker-1', ({ metadata }) => metadata.uid !== lost);
    for (const live of [running, fresh]) await live.running();
    expect(await running.podUids()).to.include(others);
  },

  async 'runs on when a replacement for a worker is invalid'(live) {
    await live.submit();
    await live.running();
    await live.edit({ worker: { template: template({}, { name: 'Not_A_Name' }) } });
    const { metadata } = await live.until(pods, 'pi-worker-1');
    await live.cluster.client.delete(pods, metadata, { propagation: 'Background' });
    expect((await live.warned('MPIJobFailed')).message).to.include('Not_A_Name');

    await live.edit({ worker: { template: template() } });
    await live.until(pods, 'pi-worker-1', (pod) => pod.metadata.uid !== metadata.uid);
    await live.running();
    expect(live.cluster.nodes.seen(live.role('launcher'))).to.have.length(1);
  },
};

export function describeEndingsAcrossRestarts(operator: OperatorHandle) {
  it('runs once, though its launcher has a TTL of 0 and finishes while the operator is down', async () => {
    const live = await LiveJob.submit({ runPolicy: { ttlSecondsAfterFinished: 0 } });
    await live.running();
    await operator.whileDown(async () => {
      await live.cluster.nodes.finish(live.role('launcher'));
      await live.launcher(({ status }) => Boolean(status!.completionTime));
    });
    const { status } = await live.reaches('Succeeded=True MPIJobSucceeded');
    await live.gone(jobs, 'pi-launcher');
    await live.edit({ runPolicy: { suspend: true } });
    // A later job that has come this far shows that the operator has seen the edit.
    await (await LiveJob.submit()).running();
    expect((await live.read()).status).to.deep.equal(status);
    expect(await live.podUids()).to.have.all.keys('pi-worker-0', 'pi-worker-1');
    expect(live.cluster.nodes.seen(live.role('launcher'))).to.have.length(1);
  });
}

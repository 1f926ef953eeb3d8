import { checkDeclaration } from '@coxswain/core/internal';
import { child, deployments, withPods } from '@coxswain/sdk';
import { expect } from 'chai';
import { fleetPlugin, onDemand, onSpot, template } from '../../../packages/core/test/support/fleet.ts';
import { Simulation } from '../../../packages/core/test/support/simulation.ts';
import { samplesOf } from '../support/samples.ts';

/** Stands in for the child's controller, which has seen its latest spec. */
function report({ store }, kind, name, status) {
  const stored = store.get(kind, name);
  store.put(kind, { ...stored, status: { observedGeneration: stored.metadata.generation, ...status } });
}

class Gateway extends Simulation {
  get workload() {
    return this.store.get(this.plugin.resource, 'g');
  }

  get pod() {
    return this.store.get(deployments, 'g').spec.template.spec;
  }

  async apply(spec) {
    const generation = (this.workload?.metadata.generation ?? 0) + 1;
    const metadata = { name: 'g', namespace: 'team', uid: 'gateway-uid', generation };
    const head = { apiVersion: 'example.com/v1', kind: 'Gateway' };
    this.store.put(this.plugin.resource, { ...this.workload, ...head, metadata, spec });
    await this.reconcile();
  }
}

describe('the page on children', () => {
  const { sampleWith } = samplesOf('docs/plugins/children.md');

  async function runningGateway() {
    const { default: plugin } = await sampleWith('Gateway');
    checkDeclaration(plugin);
    const gateway = new Gateway({ plugin });
    await gateway.apply({ image: 'gateway:1', replicas: 2 });
    const counts = { replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 };
    report(gateway, deployments, 'g', counts);
    await gateway.reconcile();
    return gateway;
  }

  /** A Fleet on spot nodes, whose children of this kind have its template. */
  function fleetOf(kind, names, fields) {
    const children = ({ spec }) =>
      names.map((name) => child(kind, { name, build: () => ({ spec: { ...fields, pod: spec.template } }) }));
    const plugin = fleetPlugin({ owns: [kind], children, status: () => ({}) });
    checkDeclaration(plugin);
    return Simulation.running({ plugin, spec: { template: template(onSpot) } });
  }

  it('has a Gateway that counts its ready pods, and takes a new image in place', async () => {
    const gateway = await runningGateway();
    const { uid } = gateway.store.get(deployments, 'g').metadata;
    expect(gateway.workload.status).to.include({ readyReplicas: 2 });
    await gateway.apply({ image: 'gateway:2', replicas: 2 });
    expect(gateway.pod.containers).to.eql([{ name: 'gateway', image: 'gateway:2' }]);
    expect(gateway.store.get(deployments, 'g').metadata.uid).to.equal(uid);
  });

  it('has a Gateway that rolls when new code changes its pods', async () => {
    const gateway = await runningGateway();
    gateway.plugin = withPods(gateway.plugin, (pod) => void (pod.spec.serviceAccountName = 'edge'));
    await gateway.reconcile();
    expect(gateway.pod.serviceAccountName).to.equal('edge');
    expect(gateway.events.map(({ reason }) => reason)).to.include('RollingUpdate');
  });

  it('has Pools that take an edit one at a time', async () => {
    const { pools } = await sampleWith('pools');
    const fleet = await fleetOf(pools, ['a', 'b'], { size: 2 });
    const imageOf = (name) => fleet.store.get(pools, name).spec.pod.spec.containers[0].image;
    for (const name of ['a', 'b']) report(fleet, pools, name, { pods: 2, currentAndReady: 2 });
    await fleet.edit({ template: template({ ...onSpot, image: 'worker:2' }) }).reconcile();

    report(fleet, pools, 'a', { pods: 2, currentAndReady: 1 });
    await fleet.reconcile();
    expect(['a', 'b'].map(imageOf)).to.eql(['worker:2', 'worker:1']);
    report(fleet, pools, 'a', { pods: 2, currentAndReady: 2 });
    await fleet.reconcile();
    expect(imageOf('b')).to.equal('worker:2');
  });

  it('has a Pool that stops at zero, and starts elsewhere once its pods have gone', async () => {
    const { pools } = await sampleWith('pools');
    const fleet = await fleetOf(pools, ['a'], { size: 2 });
    const spec = () => fleet.store.get(pools, 'a').spec;
    await fleet.edit({ suspend: true }).reconcile();
    expect(spec().size).to.equal(0);

    report(fleet, pools, 'a', { pods: 1 });
    await fleet.edit({ suspend: false, template: template(onDemand) }).reconcile();
    expect(spec().size).to.equal(0);
    report(fleet, pools, 'a', { pods: 0 });
    await fleet.reconcile();
    expect([spec().size, spec().pod.spec.nodeSelector]).to.eql([2, onDemand.nodeSelector]);
  });

  it('has a Simulation that is paused by a suspend', async () => {
    const { simulations } = await sampleWith('simulations');
    const fleet = await fleetOf(simulations, ['a']);
    const isPaused = () => fleet.store.get(simulations, 'a').spec.paused;
    expect(isPaused()).not.to.equal(true);
    await fleet.edit({ suspend: true }).reconcile();
    expect(isPaused()).to.equal(true);
  });
});

import { child, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { fleetPlugin, template } from '../support/fleet.ts';
import { Simulation } from '../support/simulation.ts';

const told = ({ events }) => events.splice(0).map(({ reason, message }) => `${reason}: ${message}`);

describe('the Events of writes', () => {
  const reporting = () => fleetPlugin({ events: { reportsWrites: true } });

  it('are sent only for a plugin that asks', async () => {
    expect(told(await Simulation.running({ spec: { pods: 1 } }))).to.eql([]);
  });

  it('tell of each batch and kind once, as routine', async () => {
    const simulation = await Simulation.running({ plugin: reporting(), spec: { pods: 5 } });
    expect(simulation.events.map(({ isRoutine }) => isRoutine)).to.eql([true, true, true]);
    expect(told(simulation)).to.have.members([
      'SuccessfulCreateConfigMap: Created ConfigMap f',
      'SuccessfulCreatePod: Created Pod f-pod-0, f-pod-1, f-pod-2 and 2 more',
      'SuccessfulCreateJob: Created Job f-job-0',
    ]);
    await simulation.edit({ pods: 4 }).reconcile();
    expect(told(simulation)).to.include('SuccessfulDeletePod: Deleted Pod f-pod-4');
  });

  it('name the kind whose write was refused', async () => {
    const simulation = new Simulation({ plugin: reporting() });
    simulation.intercept = ({ action }) =>
      action === 'create' ? { outcome: 'refused', message: 'no' } : undefined;
    const { problems } = await simulation.reconcile();
    expect([problems.map(({ reason }) => reason), told(simulation)]).to.eql([['FailedCreateConfigMap'], []]);
  });

  it('announce an expiry only once the workload is deleted', async () => {
    const count = { type: 'count', metric: 'expired_total' };
    const plugin = fleetPlugin({
      children: () => [],
      events: { reportsWrites: true },
      expiresAt: () => new Date(0),
      announceExpiry: () => [count],
    });
    const simulation = new Simulation({ plugin });
    simulation.intercept = ({ action }) =>
      action === 'delete' ? { outcome: 'refused', message: 'no' } : undefined;
    await simulation.reconcile();
    expect(simulation.events).to.eql([]);
    simulation.intercept = () => undefined;
    await simulation.reconcile();
    expect(simulation.events).to.eql([count]);
  });
});

describe('the finalizers of a child', () => {
  it('come from its options, and never from its body', async () => {
    const build = () => ({ ...template(), metadata: { finalizers: ['example.com/body'] } });
    const children = () => [
      child(pods, { name: 'a', build, finalizers: ['example.com/asked'] }),
      child(pods, { name: 'b', build }),
    ];
    const { store } = await Simulation.running({ plugin: fleetPlugin({ children }) });
    expect(['a', 'b'].map((name) => store.get(pods, name).metadata.finalizers)).to.eql([
      ['example.com/asked'],
      undefined,
    ]);
  });
});

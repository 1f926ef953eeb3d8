import { defineProbe } from '@coxswain/sdk';
import { expect } from 'chai';
import { fleetPlugin, fleets } from '../support/fleet.ts';
import { Simulation } from '../support/simulation.ts';

describe('a status', () => {
  it('that the API server prunes whole is not sent again at once', async () => {
    const probes = [defineProbe({ name: 'p', read: async () => 1 })];
    const plugin = fleetPlugin({ probes, status: () => ({ unknown: 1, conditions: [{ type: 'Known' }] }) });
    const simulation = new Simulation({ plugin });
    simulation.intercept = ({ kind, object }) =>
      kind === fleets ? { outcome: 'written', isChanged: false, object } : undefined;
    expect((await simulation.reconcile()).requeueAfterMs).to.equal(undefined);
    simulation.intercept = () => undefined;
    expect((await simulation.reconcile()).requeueAfterMs).to.equal(0);
  });

  it('that is a promise is reported, and the children start as under the first release', async () => {
    const simulation = new Simulation({ plugin: fleetPlugin({ status: async () => ({}) }) });
    const { writes, problems } = await simulation.reconcile();
    expect(writes).to.include('create f-job-0');
    expect(problems[0].message).to.include('returned a promise');
  });
});

import { child, clone, deployments } from '@coxswain/sdk';
import { expect } from 'chai';
import { activate } from '../../../src/plugin/active-plugin.ts';
import { DryRun } from '../../../src/tooling/takeover/dry-run.ts';
import { fleetPlugin, template } from '../../support/fleet.ts';
import { Simulation } from '../../support/simulation.ts';

const plugin = fleetPlugin({
  owns: [deployments],
  children: ({ spec }) => [
    child(deployments, {
      name: 'd',
      build: () => ({ spec: { replicas: spec.pods, template: spec.template } }),
    }),
  ],
  status: () => ({}),
});

describe('the dry run of a takeover, for a Deployment', () => {
  const edited = { template: template({ image: 'worker:2' }) };
  for (const [what, isOurs, spec, restartsPods] of [
    ['takes it as it stands', false, edited, false],
    ['foresees that more replicas end no pod', false, { pods: 3 }, false],
    ['foresees that fewer do', false, { pods: 1 }, true],
    ['foresees a roll that is due', true, edited, true],
  ]) {
    it(what, async () => {
      const simulation = await Simulation.running({ plugin, spec: { pods: 2 } });
      const { store } = simulation.edit(spec);
      const stored = clone(store.get(deployments, 'd'));
      if (!isOurs) delete stored.metadata.annotations;
      const counts = { replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 };
      store.put(deployments, { ...stored, status: { observedGeneration: 1, ...counts } });
      const world = { store, operator: {}, now: () => new Date(0) };
      const run = new DryRun(activate(plugin), simulation.workload, world, {
        run: async (compute) => compute(),
      });
      await run.reconcile();
      expect(run.forecast.writes).not.to.eql([]);
      expect(run.forecast.writes.some((write) => write.restartsPods)).to.equal(restartsPods);
    });
  }
});

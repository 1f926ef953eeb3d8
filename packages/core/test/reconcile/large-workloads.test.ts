import { child, configMaps, jobs, WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import { fleetPlugin, template } from '../support/fleet.ts';
import { Planning } from '../support/planning.ts';
import { Simulation } from '../support/simulation.ts';

function pluginOf(count, whenEdited, onBuild) {
  const build = () => (onBuild(), { spec: { template: template() } });
  const children = () =>
    Array.from({ length: count }, (_, index) => child(jobs, { name: `j${index}`, whenEdited, build }));
  return fleetPlugin({ children });
}

describe('the work that holds up the thread for a large workload', () => {
  for (const [whenEdited, isAdmitting, expected] of [
    ['keep', false, { bodies: 0, writes: 200 }],
    ['replace', false, { bodies: 128, writes: 128 }],
    ['replace', true, { bodies: 32, writes: 32 }],
  ]) {
    const meanwhile = isAdmitting ? ', while webhooks are called' : '';
    it(`is ${expected.bodies} bodies in a plan that resumes Jobs with whenEdited: ${whenEdited}${meanwhile}`, () => {
      let bodies = 0;
      const plugin = pluginOf(400, whenEdited, () => bodies++);
      const planning = new Planning({ plugin, spec: { suspend: true } });
      planning.settle();
      planning.isAdmitting = isAdmitting;
      bodies = 0;
      const writes = planning.edit({ suspend: false }).plan().stages.flat().length;
      expect({ bodies, writes }).to.eql(expected);
    });
  }

  it('resumes no child, and says why, when a body that is built late cannot be', async () => {
    let isBroken = false;
    const plugin = pluginOf(3, 'keep', () => {
      if (isBroken) throw new WorkloadError('Invalid', 'no such image');
    });
    const simulation = await Simulation.running({ plugin, spec: { suspend: true } });
    isBroken = true;
    const { writes, problems } = await simulation.edit({ suspend: false }).reconcile();
    expect([writes, problems.map(({ message }) => message)]).to.eql([[], ['no such image']]);
  });

  it('is one write of a child that is out of step again after each, and the status is still stored', async () => {
    let running = 0;
    const build = () => ({ data: { running: String(running) } });
    const plugin = fleetPlugin({
      children: () => [child(configMaps, { name: 'hosts', keptInStep: ['data'], build })],
      status: () => ({ active: running }),
    });
    const simulation = await Simulation.running({ plugin });
    running++;
    simulation.intercept = ({ kind }) => void (kind === configMaps && running++);
    expect(await simulation.reconcile()).to.deep.include({ writes: ['update hosts'], requeueAfterMs: 2000 });
    expect(simulation.workload.status.active).to.equal(2);

    simulation.intercept = () => undefined;
    await simulation.reconcile();
    expect(simulation.store.get(configMaps, 'hosts').data).to.eql({ running: '2' });
  });
});

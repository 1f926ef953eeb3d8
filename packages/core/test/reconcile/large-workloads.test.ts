import { child, configMaps, jobs, WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import { fleetPlugin, template } from '../support/fleet.ts';
import { Planning } from '../support/planning.ts';
import { Simulation } from '../support/simulation.ts';

function pluginOf(count, whenEdited, onBuild) {
  const build = (index) => (onBuild(index), { spec: { template: template() } });
  const children = () =>
    Array.from({ length: count }, (_, index) =>
      child(jobs, { name: `j${index}`, whenEdited, build: () => build(index) }),
    );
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

  for (const broken of [0, 2]) {
    it(`resumes no child after the one at ${broken}, whose body is built late and fails, and says why`, async () => {
      let isBroken = false;
      const plugin = pluginOf(30, 'keep', (index) => {
        if (isBroken && index === broken) throw new WorkloadError('Invalid', 'no such image');
      });
      const simulation = await Simulation.running({ plugin, spec: { suspend: true } });
      isBroken = true;
      const { writes, problems } = await simulation.edit({ suspend: false }).reconcile();
      expect(writes).to.eql(['resume j0', 'resume j1'].slice(0, broken));
      expect(problems.map(({ message }) => message)).to.eql(['no such image']);
      expect((await simulation.reconcile()).writes).to.eql([]);
    });
  }

  it('stores no outcome for a failure that came after the decision, which would have been a restart', async () => {
    let hasFailed = false;
    const isFatal = ({ status }) => hasFailed && status?.remark !== 'restarted';
    const plugin = fleetPlugin({
      decide: (fleet) => (isFatal(fleet) ? { remark: 'restarted' } : undefined),
      status: (fleet) => ({ conditions: isFatal(fleet) ? [{ type: 'Failed', status: 'True' }] : [] }),
    });
    const simulation = await Simulation.running({ plugin });
    simulation.onGiveWay = () => (hasFailed = true);
    expect(await simulation.reconcile()).to.include({ requeueAfterMs: 2000 });
    await simulation.reconcile();
    expect(simulation.workload.status).to.eql({ remark: 'restarted' });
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

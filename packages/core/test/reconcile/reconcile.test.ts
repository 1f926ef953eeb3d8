import { child, configMaps, jobs, pods, withConditions, WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import { LookupFailure } from '../../src/plugin/lookups.ts';
import { fleetChildren, fleetPlugin, fleets, onDemand, onSpot, template } from '../support/fleet.ts';
import { Simulation } from '../support/simulation.ts';

const throws = () => JSON.parse('{');
const refused = { outcome: 'refused', message: 'denied', code: 403 };
const complete = { conditions: [{ type: 'Complete', status: 'True' }] };
const reasonsOf = ({ problems = [] }) => problems.map(({ reason }) => reason);

describe('a reconcile', () => {
  it('logs each write with its reason', async () => {
    const simulation = await Simulation.running({ spec: { pods: 2 } });
    await simulation.edit({ pods: 1 }).reconcile();
    await simulation.edit({ suspend: true }).reconcile();
    expect(simulation.log).to.have.members([
      'Created ConfigMap f: it is missing',
      'Created Pod f-pod-0: it is missing',
      'Created Pod f-pod-1: it is missing',
      'Created Job f-job-0: it is missing',
      'Deleted Pod f-pod-1: the plugin no longer lists it',
      'Updated Fleet f: its status changed',
      'Suspended Job f-job-0: the workload is suspended',
      'Deleted Pod f-pod-0: the workload is suspended',
    ]);
  });

  it('renders a body only when it is sent, so a refused workload of 8,000 pods costs a few', async () => {
    let renders = 0;
    const build = () => (renders++, template());
    const children = () =>
      Array.from({ length: 8000 }, (_, index) => child(pods, { name: `p${index}`, build }));
    const simulation = new Simulation({ plugin: fleetPlugin({ children }) });
    simulation.intercept = (write) => write.manifest && write.manifest() && refused;
    expect(await simulation.reconcile()).to.include({ retry: true, requeueAfterMs: 15_000 });
    expect(renders).to.equal(6);
  });

  for (const [fault, build, words, retry] of [
    ['is not an object', () => null, 'the body of ConfigMap a is not an object', true],
    [
      'cannot be built',
      () => {
        throw new WorkloadError('Invalid', 'no such image');
      },
      'no such image',
      false,
    ],
  ]) {
    it(`writes no child, and says why, when a body ${fault}`, async () => {
      const children = (fleet) => [
        child(configMaps, { name: 'a', build }),
        child(jobs, { name: 'j', build: () => fleet }),
      ];
      const result = await new Simulation({ plugin: fleetPlugin({ children }) }).reconcile();
      expect(result.writes).to.eql([]);
      expect(result.problems.map(({ message }) => message).join()).to.contain(words);
      expect(Boolean(result.retry)).to.equal(retry);
    });
  }

  it('starts no other pod of a gang once one cannot be built', async () => {
    const children = () =>
      [0, 1, 2].map((index) => child(pods, { name: `p${index}`, build: index ? template : throws }));
    expect((await new Simulation({ plugin: fleetPlugin({ children }) }).reconcile()).writes).to.eql([]);
  });

  it('reports a suspend that a webhook undoes, and backs off', async () => {
    const simulation = await Simulation.running();
    simulation.intercept = ({ action, object }) =>
      action === 'suspend' ? { outcome: 'written', isChanged: true, object } : undefined;
    const result = await simulation.edit({ suspend: true }).reconcile();
    expect([result.writes, reasonsOf(result), result.retry]).to.eql([
      ['suspend f-job-0'],
      ['FailedUpdate'],
      true,
    ]);
  });

  it('explains a scale-down with one Event', async () => {
    const simulation = await Simulation.running({ spec: { pods: 3 } });
    await simulation.edit({ pods: 1 }).reconcile();
    expect(simulation.events.map(({ reason }) => reason)).to.eql(['ChildrenRemoved']);
  });

  it('drops its other starts, and derives no status, once one is cancelled', async () => {
    const simulation = new Simulation({ spec: { pods: 5 } });
    simulation.intercept = ({ name }) => (name === 'f-pod-0' ? { outcome: 'cancelled' } : undefined);
    expect((await simulation.reconcile()).writes).to.eql(['create f']);
    expect(simulation.workload.status).to.equal(undefined);
  });

  it('stops pods and requeues the rest while starts are withheld', async () => {
    const simulation = await Simulation.running({ spec: { pods: 1 } });
    const result = await simulation.edit({ suspend: true, jobs: 2 }).reconcile({ withholdsStarts: true });
    expect(result.writes).to.eql(['suspend f-job-0', 'delete f-pod-0']);
    expect(result.requeueAfterMs).to.equal(0);
  });

  it('stops a suspended workload whose clean-up throws, and retries', async () => {
    const simulation = await Simulation.running({ plugin: fleetPlugin({ cleanup: throws }) });
    simulation.workload.status = complete;
    expect(await simulation.reconcile()).to.deep.include({ writes: [], retry: true });
    const result = await simulation.edit({ suspend: true }).reconcile();
    expect(result).to.deep.include({ writes: ['suspend f-job-0'], retry: true });
    expect(reasonsOf(result)).to.eql(['PluginFailed']);
  });

  it('deletes a workload when its time is up, and not before', async () => {
    const simulation = new Simulation({
      spec: { jobs: 0 },
      plugin: fleetPlugin({ expiresAt: () => new Date(1_060_000) }),
    });
    expect((await simulation.reconcile()).requeueAfterMs).to.equal(60_000);
    simulation.time += 60_000;
    await simulation.reconcile();
    expect(simulation.workload).to.equal(undefined);
  });
});

describe('the status of a reconcile that suspended or resumed a child', () => {
  const storedAfterSuspend = async (statusOf) => {
    const status = (fleet, observed) => statusOf(observed.suspended, fleet, observed);
    const simulation = await Simulation.running({ plugin: fleetPlugin({ status }) });
    await simulation.reconcile();
    const { isStatusStored = false, requeueAfterMs } = await simulation.edit({ suspend: true }).reconcile();
    return [isStatusStored, requeueAfterMs];
  };
  const condition = (status, fleet, { now }) => ({
    conditions: withConditions(
      fleet.status?.conditions,
      [{ type: 'Suspended', status, reason: 'R', message: '' }],
      now,
    ),
  });
  for (const [change, statusOf] of [
    ['a condition changes', condition],
    ['a count reaches zero', (suspended) => ({ roles: [{ active: suspended ? 0 : 2 }] })],
    ['a count leaves zero', (suspended) => ({ active: suspended ? 1 : undefined })],
  ]) {
    it(`is stored at once when ${change}`, async () => {
      expect(await storedAfterSuspend(statusOf)).to.eql([true, undefined]);
    });
  }

  it("waits at most two seconds for the child's controller when it changes in any other way", async () => {
    expect(await storedAfterSuspend((suspended) => ({ active: suspended ? 1 : 2 }))).to.eql([false, 2000]);
  });
});

describe('an object that names a workload as its controller', () => {
  async function withForeign(options) {
    const simulation = await Simulation.running(options);
    simulation.addForeign(pods, 'debugger');
    simulation.addForeign(jobs, 'exporter');
    return simulation;
  }

  it('is never written to, or shown to the plugin, unless the plugin could have made it', async () => {
    const status = (_fleet, observed) => ({
      active: observed.children(jobs).length + observed.children(pods).length,
    });
    const simulation = await withForeign({ plugin: fleetPlugin({ status }) });
    const { writes, foreign } = await simulation.reconcile();
    expect([writes, foreign.length, simulation.workload.status]).to.eql([[], 2, { active: 1 }]);
    expect(await simulation.edit({ suspend: true }).podWrites()).to.eql(['suspend f-job-0']);
    simulation.workload.status = complete;
    expect(await simulation.podWrites()).to.eql(['delete f-job-0']);
  });

  it('is deleted if the plugin recognizes it and no longer lists it', async () => {
    const recognizes = (_fleet, { metadata }) => metadata.name === 'debugger';
    expect(await (await withForeign({ plugin: fleetPlugin({ recognizes }) })).podWrites()).to.eql([
      'delete debugger',
    ]);
  });

  it('is counted as running while nobody can say whether it is a child', async () => {
    const status = (_fleet, observed) => ({ active: observed.children(pods).length });
    const simulation = await withForeign();
    simulation.plugin = fleetPlugin({ children: throws, status });
    await simulation.reconcile();
    expect(simulation.workload.status.active).to.equal(1);
  });

  it('does not let a failing look-up of `children` block a suspend', async () => {
    const simulation = await withForeign();
    simulation.plugin = fleetPlugin({ children: (fleet) => (simulation.failRead(), fleetChildren(fleet)) });
    const result = await simulation.edit({ suspend: true }).reconcile();
    expect([result.writes, reasonsOf(result)]).to.eql([['suspend f-job-0'], ['FailedRead']]);
  });

  it('is adopted if the plugin lists it', async () => {
    const simulation = await Simulation.running();
    simulation.addForeign(pods, 'f-pod-0');
    expect(await simulation.edit({ pods: 1 }).podWrites()).to.eql(['update f-pod-0', 'label f-pod-0']);
  });

  it('is neither touched nor given up while the plugin cannot list its children', async () => {
    const simulation = await withForeign();
    simulation.plugin = fleetPlugin({ children: throws });
    expect(await simulation.edit({ suspend: true }).reconcile()).to.deep.include({
      writes: ['suspend f-job-0'],
      foreign: [],
    });
  });
});

describe('a move of a Job', () => {
  async function moved(status) {
    const simulation = await Simulation.running({ spec: { template: template(onSpot) } });
    simulation.job().status = status;
    await simulation.edit({ suspend: true }).reconcile();
    return simulation.edit({ suspend: false, template: template(onDemand) });
  }
  const reportsSuspended = { conditions: [{ type: 'Suspended', status: 'True' }] };

  it('whose stop is unconfirmed ends after 2.5 s, however often the operator restarts', async () => {
    const simulation = await moved();
    expect(await simulation.reconcile()).to.deep.include({ writes: [], requeueAfterMs: 2500 });
    simulation.time += 2000;
    expect(await simulation.reconcile()).to.deep.include({ writes: [], requeueAfterMs: 500 });
    simulation.time += 500;
    expect(await simulation.podWrites()).to.eql(['resume f-job-0']);
  });

  it('is confirmed by Suspended=True that appears after our suspend, with no start time', async () => {
    const simulation = await moved();
    simulation.job().status = reportsSuspended;
    expect(await simulation.podWrites()).to.eql(['resume f-job-0']);
  });

  it('is not confirmed by a condition that was there before', async () => {
    expect(await (await moved(reportsSuspended)).podWrites()).to.eql([]);
  });

  for (const [cause, prepare] of [
    [
      'someone else suspended it',
      async () => {
        const simulation = await Simulation.running({ spec: { template: template(onSpot) } });
        Object.assign(simulation.job().spec, { suspend: true });
        simulation.job().metadata.generation++;
        return simulation.edit({ template: template(onDemand) });
      },
    ],
    [
      'the clock that timed its stop was an hour ahead',
      async () => {
        const simulation = await moved();
        simulation.time -= 3_600_000;
        return simulation;
      },
    ],
  ]) {
    it(`is timed anew if ${cause}`, async () => {
      const simulation = await prepare();
      expect(await simulation.reconcile()).to.deep.include({
        writes: ['update f-job-0'],
        requeueAfterMs: 2500,
      });
      simulation.time += 2500;
      expect(await simulation.podWrites()).to.eql(['resume f-job-0']);
    });
  }
});

describe('a workload that is queued through its child', () => {
  const suspension = { field: 'spec.suspend', queuedThroughChild: true };
  const queuedPlugin = (overrides) => fleetPlugin({ suspension, ...overrides });
  const unlistable = { tryList: (lookup) => new LookupFailure(lookup, 'forbidden') };

  for (const [failure, overrides] of [
    ['isManagedElsewhere throws', { isManagedElsewhere: throws }],
    ['its decision cannot be stored', { decide: () => ({ remark: 'decided' }) }],
  ]) {
    it(`stops but does not resume while ${failure}`, async () => {
      const simulation = await Simulation.running({ plugin: queuedPlugin() });
      simulation.plugin = queuedPlugin(overrides);
      simulation.intercept = ({ kind }) => (kind === fleets ? refused : undefined);
      expect(await simulation.edit({ suspend: true }).podWrites()).to.eql(['suspend f-job-0']);
      expect(await simulation.edit({ suspend: false }).podWrites()).to.eql([]);
      simulation.plugin = queuedPlugin();
      expect(await simulation.podWrites()).to.eql(['resume f-job-0']);
    });
  }

  it("stops and resumes an unqueued child while Kueue's Workloads cannot be listed", async () => {
    const simulation = Object.assign(await Simulation.running({ plugin: queuedPlugin() }), {
      seen: unlistable,
    });
    expect(await simulation.edit({ suspend: true }).podWrites()).to.eql(['suspend f-job-0']);
    expect(await simulation.edit({ suspend: false }).podWrites()).to.eql(['resume f-job-0']);
  });

  it('says why it cannot stop a queued child then, and retries', async () => {
    const metadata = { labels: { 'kueue.x-k8s.io/queue-name': 'q' } };
    const simulation = Object.assign(await Simulation.running({ plugin: queuedPlugin(), metadata }), {
      seen: unlistable,
    });
    const result = await simulation.edit({ suspend: true }).reconcile();
    expect([reasonsOf(result), result.retry]).to.eql([['FailedRead'], true]);
  });

  it('resumes although its children cannot be described', async () => {
    let children = fleetChildren;
    const simulation = await Simulation.running({
      plugin: queuedPlugin({ children: (fleet) => children(fleet) }),
    });
    await simulation.edit({ suspend: true }).reconcile();
    children = throws;
    expect(await simulation.edit({ suspend: false }).podWrites()).to.eql(['resume f-job-0']);
  });
});

import { expect } from 'chai';
import { fleetPlugin, onDemand, onSpot, template } from '../support/fleet.ts';
import { Simulation } from '../support/simulation.ts';

const plugin = fleetPlugin({ suspension: { ...fleetPlugin().suspension, liveEdits: 'defer' } });
const admitted = { ...onDemand, annotations: { 'kueue.x-k8s.io/workload': 'w' } };
const RESTART = ['delete f-pod-0', 'create f-pod-0'];

/** The pods were created in second 1. */
const writer = (second, spec) => ({ time: `1970-01-01T00:16:${39 + second}Z`, fieldsV1: { 'f:spec': spec } });
const placement = { 'f:template': { 'f:spec': { 'f:nodeSelector': { '.': {}, 'f:reserved': {} } } } };
const resumes = { 'f:suspend': {}, ...placement };
const scales = { 'f:pods': {}, ...placement };

const running = () => Simulation.running({ plugin, spec: { jobs: 0, pods: 1, template: template(onSpot) } });
const reasonsOf = ({ events }) => events.map(({ reason }) => reason);

describe('two edits that reach a workload with deferred edits as one', () => {
  for (const [story, fields, managedFields, restarts] of [
    ['nothing says who made them', onDemand, [], false],
    ['a user labelled and scaled it', onDemand, [writer(1, scales)], false],
    [
      'its creator, who owns the suspend field, made them',
      onDemand,
      [writer(1, { ...resumes, ...scales })],
      false,
    ],
    ['a user made them after an admission', admitted, [writer(1, resumes), writer(2, scales)], false],
    ['a user made one after a readmission', admitted, [writer(2, resumes), writer(3, scales)], true],
    ['a queue admitted it last', admitted, [writer(1, scales), writer(2, { ...resumes, ...scales })], true],
    [
      'someone set only the suspend field and placement',
      onDemand,
      [writer(1, scales), writer(2, resumes)],
      true,
    ],
    [
      'a status was written after the admission',
      admitted,
      [writer(1, resumes), { ...writer(2, scales), subresource: 'status' }],
      true,
    ],
  ]) {
    it(`${restarts ? 'restart its pods' : 'end no pod'} when ${story}, and an Event says so`, async () => {
      const simulation = (await running()).edit({}).edit({ template: template(fields) }, { managedFields });
      expect(await simulation.podWrites()).to.eql(restarts ? RESTART : []);
      expect(await simulation.podWrites()).to.eql([]);
      expect(reasonsOf(simulation)).to.eql([restarts ? 'PlacementChanged' : 'EditDeferred']);
    });
  }

  it('restart pods that a queue admitted, when someone else has resumed the workload since', async () => {
    const simulation = await running();
    await simulation.edit({ suspend: true }).reconcile();
    await simulation.edit({ suspend: false, template: template(admitted) }).reconcile();
    simulation
      .edit({})
      .edit({ template: template(onSpot) }, { managedFields: [writer(1, { ...resumes, ...scales })] });
    expect(await simulation.podWrites()).to.eql(RESTART);
  });

  it('end no pod of an admitted workload when they only remove keys, which leaves no entry', async () => {
    const simulation = await Simulation.running({
      plugin,
      spec: { jobs: 0, pods: 1, template: template(admitted) },
    });
    simulation
      .edit({})
      .edit({ template: template({ ...admitted, labels: {} }) }, { managedFields: [writer(1, resumes)] });
    expect(await simulation.podWrites()).to.eql([]);
  });

  it('end no pod when their writer may own the suspend field from an earlier resume', async () => {
    const simulation = await running();
    await simulation.edit({ suspend: true }).reconcile();
    await simulation.edit({ suspend: false }).reconcile();
    simulation.edit({}).edit({ template: template(onDemand) }, { managedFields: [writer(1, resumes)] });
    expect(await simulation.podWrites()).to.eql([]);
  });

  it('restart its pods when the watch saw a resume, but that resume restarts none later', async () => {
    const simulation = (await running())
      .edit({ suspend: true })
      .edit({ suspend: false, template: template(onDemand) });
    simulation.seen = { resumedAtGeneration: 3 };
    expect(await simulation.podWrites()).to.eql(RESTART);
    expect(await simulation.edit({ template: template(onSpot) }).podWrites()).to.eql([]);
  });
});

describe('an edit of the placement of a workload that restarts on edits', () => {
  it('is explained by one Event, however many pods it ends', async () => {
    const simulation = await Simulation.running({ spec: { jobs: 0, pods: 3 } });
    await simulation.edit({ template: template(onDemand) }).reconcile();
    expect(reasonsOf(simulation)).to.eql(['PlacementChanged']);
  });
});

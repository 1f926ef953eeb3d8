import { child, clone, configMaps, deployments, statefulSets } from '@coxswain/sdk';
import { expect } from 'chai';
import { RECORD_ANNOTATION, recordOf } from '../../../src/plan/record.ts';
import { fleetPlugin, onDemand, onSpot, template } from '../../support/fleet.ts';
import { Simulation } from '../../support/simulation.ts';

const NAMES = ['a', 'b', 'c'];
const DOWN = { readyReplicas: 0, availableReplicas: 0 };
const HALF_READY = { readyReplicas: 1, availableReplicas: 1 };
const MID_ROLL = { ...HALF_READY, updatedReplicas: 1, updateRevision: 'next' };

/** Three children of two pods each, whose controller answers only when a test says so. */
class Service extends Simulation {
  constructor({ kind = statefulSets, options, plugin, spec, metadata } = {}) {
    const build = ({ count, template, more }) => ({
      spec: { replicas: count, selector: {}, template, ...more },
    });
    const children = ({ spec }) => [
      child(configMaps, { name: 'f', build: () => ({}) }),
      ...NAMES.map((name) => child(kind, { name, build: () => build(spec), ...options?.(name, spec) })),
    ];
    super({
      plugin: fleetPlugin({ owns: [configMaps, kind], children, status: () => ({}), ...plugin }),
      spec: { count: 2, ...spec },
      metadata,
    });
    this.kind = kind;
  }

  static async running(options) {
    const service = new Service(options);
    await service.reconcile();
    return service.reportAll();
  }

  get(name) {
    return this.store.get(this.kind, name);
  }

  change(name, edit) {
    const draft = clone(this.get(name));
    edit(draft);
    this.store.put(this.kind, draft);
    return this;
  }

  report(name, status = {}) {
    return this.change(name, (draft) => {
      const replicas = (draft.spec.replicas ??= 1);
      const counts = {
        replicas,
        updatedReplicas: replicas,
        readyReplicas: replicas,
        availableReplicas: replicas,
      };
      draft.status = { observedGeneration: draft.metadata.generation, ...counts, ...status };
    });
  }

  reportAll(status) {
    for (const name of NAMES) this.report(name, status);
    return this;
  }

  async suspend() {
    await this.edit({ suspend: true }).reconcile();
    return this.reportAll();
  }

  each(read) {
    return NAMES.map((name) => read(this.get(name).spec));
  }

  get counts() {
    return this.each(({ replicas }) => replicas);
  }

  get images() {
    return this.each(({ template }) => template.spec.containers[0].image.at(-1)).join('');
  }

  get reasons() {
    return this.events.map(({ reason }) => reason);
  }
}

const image = (tag, more) => ({ template: template({ image: `worker:${tag}`, ...more }) });
const each = (action) => NAMES.map((name) => `${action} ${name}`);

for (const kind of [deployments, statefulSets]) {
  describe(`a ${kind.kind}`, () => {
    it('is made at zero while suspended, and is stopped although the plugin throws', async () => {
      expect((await Service.running({ kind, spec: { suspend: true } })).counts).to.eql([0, 0, 0]);
      const service = await Service.running({ kind });
      service.plugin = { ...service.plugin, children: () => JSON.parse('') };
      expect(await service.edit({ suspend: true }).podWrites()).to.eql(each('suspend'));
      expect(service.counts).to.eql([0, 0, 0]);
    });

    it('resumes in one write, once its controller has seen the stop and every old pod has gone', async () => {
      const service = await Service.running({ kind, spec: image(1, onSpot) });
      await service.edit({ suspend: true }).reconcile();
      service.edit({ suspend: false, ...image(2, onDemand) });
      expect(await service.podWrites()).to.eql([]);
      expect(await service.reportAll().report('c', { replicas: 1 }).podWrites()).to.eql([]);
      expect(await service.report('c').podWrites()).to.eql(each('resume'));
      expect(service.get('a').spec).to.eql({ replicas: 2, selector: {}, ...clone(image(2, onDemand)) });
      expect((await service.reportAll().reconcile()).writes).to.eql([]);
    });

    it('leaves an unset count to an autoscaler, and restores it after a suspension', async () => {
      const service = await Service.running({ kind, spec: { count: undefined } });
      service.change('a', ({ spec }) => (spec.replicas = 7)).change('b', ({ spec }) => (spec.replicas = 0));
      expect(await service.reportAll().podWrites()).to.eql([]);
      await service.suspend();
      await service.change('a', ({ spec }) => (spec.replicas = 1)).reconcile();
      expect(service.counts).to.eql([0, 0, 0]);
      await service.reportAll().edit({ suspend: false }).reconcile();
      expect(service.counts).to.eql([7, 0, 1]);
    });

    it('takes an edit when the one before it has rolled out and is ready', async () => {
      const service = (await Service.running({ kind })).edit(image(2));
      for (const [name, status, images] of [
        ['c', {}, '211'],
        ['a', MID_ROLL, '211'],
        ['a', HALF_READY, '211'],
        ['a', {}, '221'],
        ['b', {}, '222'],
      ]) {
        await service.report(name, status).reconcile();
        expect(service.images).to.equal(images);
      }
      expect(service.reasons).to.eql(NAMES.map(() => 'RollingUpdate'));
    });

    it('takes the next edit at once if it is stuck or down, and says what the others wait for', async () => {
      const service = (await Service.running({ kind })).edit(image(2));
      await service.reconcile();
      const { waitsFor } = await service.report('a', MID_ROLL).reconcile();
      expect(waitsFor).to.include(`${kind.kind} a has not rolled out`);
      await service.report('c', DOWN).edit(image(3)).reconcile();
      expect(service.images).to.equal('313');
    });

    it('scales in the middle of a roll, and does not take that for being down', async () => {
      const service = (await Service.running({ kind })).edit({ count: 3, ...image(2) });
      await service.reconcile();
      expect([service.counts, service.images]).to.eql([[3, 3, 3], '111']);
      await service.reportAll({ readyReplicas: 2, availableReplicas: 2 }).reconcile();
      await service.report('a', MID_ROLL).edit({ count: 1 }).reconcile();
      expect([service.counts, service.images]).to.eql([[1, 1, 1], '211']);
      expect(service.reasons).to.include('ScaledDown');
    });
  });
}

describe('a child that is stopped by scaling', () => {
  it('goes first in a roll if it lacks pods already', async () => {
    const service = await Service.running();
    await service.report('b', HALF_READY).edit(image(2)).reconcile();
    expect(service.images).to.equal('121');
  });

  it('rolls a change of placement, and one that follows an unseen suspension with no edit', async () => {
    const service = await Service.running();
    service.seen = { resumedAtGeneration: 3 };
    await service.edit({ suspend: true }).edit({ suspend: false }).reconcile();
    expect(await service.edit(image(1, onSpot)).podWrites()).to.eql(['update a']);
    expect(service.counts).to.eql([2, 2, 2]);
  });

  it('stops with its siblings for an edit inside a suspension that only the watch saw', async () => {
    const service = await Service.running();
    service.seen = { resumedAtGeneration: 3 };
    service.edit({ suspend: true }).edit({ suspend: false, ...image(1, onSpot) });
    expect(await service.podWrites()).to.eql(each('suspend'));
    expect(service.reasons).to.eql(['PlacementChanged']);
    expect(await service.reportAll().podWrites()).to.eql(each('resume'));
  });

  it('stops if a suspension reached only a sibling before the operator died', async () => {
    const service = await Service.running();
    service.intercept = ({ name }) => (name === 'a' ? undefined : { outcome: 'conflict' });
    await service.edit({ suspend: true }).reconcile();
    service.intercept = () => undefined;
    expect(await service.edit({ suspend: false, ...image(1, onSpot) }).podWrites()).to.eql([
      'suspend b',
      'suspend c',
    ]);
  });

  it('takes a sibling that is held back for no sign of a suspension', async () => {
    const service = await Service.running({
      options: (name, { holds }) => ({ held: holds && name === 'c' }),
    });
    await (await service.suspend()).edit({ suspend: false, holds: true }).reconcile();
    expect(await service.reportAll().edit(image(1, onSpot)).podWrites()).to.eql(['update a']);
  });

  it('keeps its pods until the next resume where edits are deferred', async () => {
    const suspension = { ...fleetPlugin().suspension, liveEdits: 'defer' };
    const service = await Service.running({ plugin: { suspension } });
    await service.edit({ count: 3, ...image(2, onSpot) }).reconcile();
    await service.reportAll().reconcile();
    expect([service.counts, service.images, service.reasons]).to.eql([[3, 3, 3], '111', ['EditDeferred']]);
    await (await service.suspend()).edit({ suspend: false }).reconcile();
    expect(service.images).to.equal('222');
  });

  it('rolls with no other write in a kind that has no suspension', async () => {
    const service = await Service.running({ plugin: { suspension: undefined } });
    expect((await service.edit({ suspend: true, ...image(2) }).reconcile()).writes).to.eql(['update a']);
  });

  it("causes no write for others' additions, and keeps them through an edit", async () => {
    const service = await Service.running({ spec: image(1, onSpot) });
    service.change('a', ({ spec: { template } }) => {
      template.metadata.annotations.restartedAt = 'noon';
      template.spec.containers.push({ name: 'sidecar' });
    });
    expect((await service.reconcile()).writes).to.eql([]);
    await service.edit(image(2)).reconcile();
    expect(service.get('a').spec.template).to.eql({
      metadata: { annotations: { restartedAt: 'noon' } },
      spec: {
        restartPolicy: 'Never',
        containers: [{ name: 'main', image: 'worker:2' }, { name: 'sidecar' }],
      },
    });
  });

  it('takes a zero that is a choice for an edit', async () => {
    const service = await Service.running();
    expect(await service.edit({ more: { revisionHistoryLimit: 0 } }).podWrites()).to.eql(['update a']);
  });

  it('does not roll for a new label on the workload', async () => {
    const service = await Service.running({ plugin: { propagation: { labels: ['children', 'pods'] } } });
    await service.edit({}, { labels: { team: 'x' } }).reconcile();
    expect(service.get('c').metadata.labels).to.include({ team: 'x' });
    expect(service.each(({ template }) => template.metadata.labels)).to.eql([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('stays at zero although its count is kept in step', async () => {
    const service = await Service.running({ options: () => ({ keptInStep: ['spec.replicas'] }) });
    expect((await (await service.suspend()).reconcile()).writes).to.eql([]);
  });

  describe('with an edit of an immutable field', () => {
    const edit = (more) => ({ ...image(2), count: 3, more: { serviceName: 'other', ...more } });

    it('is only scaled, is reported, and is replaced at the next resume', async () => {
      const service = (await Service.running()).edit(edit());
      const { problems, retry } = await service.reconcile();
      expect([service.counts, service.images, Boolean(retry)]).to.eql([[3, 3, 3], '111', false]);
      expect(problems.map(({ reason }) => reason)).to.eql(NAMES.map(() => 'ImmutableFieldEdited'));
      await service.suspend();
      expect(await service.edit({ suspend: false }).podWrites()).to.eql([
        ...each('delete'),
        ...each('create'),
      ]);
    });

    it('takes the rest of the edit if the plugin says to keep it', async () => {
      const service = await Service.running({ options: () => ({ whenEdited: 'keep' }) });
      await service.edit(edit()).reconcile();
      await service.reportAll().reconcile();
      expect([service.images, service.get('a').spec.serviceName]).to.eql(['211', undefined]);
    });

    it('never loses its claims', async () => {
      const policy = {
        persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete', whenScaled: 'Delete' },
      };
      const service = await (await Service.running({ spec: { more: policy } })).suspend();
      expect(service.get('a').spec.persistentVolumeClaimRetentionPolicy.whenScaled).to.equal('Retain');
      const { writes, problems } = await service
        .edit({ suspend: false, ...edit(policy), ...image(1) })
        .reconcile();
      expect(writes).to.eql(each('resume'));
      expect(service.get('a').spec).to.deep.include(policy);
      expect(problems[0].message).to.include('It is never replaced');
    });

    it('stays stopped, and says so, if it cannot be replaced and its template changed too', async () => {
      const policy = { persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' } };
      const service = await (await Service.running({ spec: { more: policy } })).suspend();
      const { writes, problems } = await service
        .edit({ suspend: false, ...edit(policy), ...image(3) })
        .reconcile();
      expect(writes).to.eql([]);
      expect(problems[0].message).to.include('StatefulSet a stays stopped');
    });
  });

  describe('whose record is lost', () => {
    const forget = (service, text) => {
      for (const name of NAMES)
        service.change(name, ({ metadata }) => (metadata.annotations[RECORD_ANNOTATION] = text));
      return service;
    };

    for (const text of [undefined, '{"v":2}', '{"v":2,"scale":{"set":7}}']) {
      it(`is taken as it stands when it has ${text}`, async () => {
        const service = forget(await Service.running({ spec: image(1, onSpot) }), text);
        await service.edit(image(2, onDemand)).reconcile();
        expect(NAMES.map((name) => service.get(name).metadata.generation)).to.eql([1, 1, 1]);
        expect(recordOf(service.get('a')).scale).to.have.property('body');
        await (await service.suspend()).edit({ suspend: false }).reconcile();
        expect(service.get('a').spec.template.spec).to.eql(clone(image(2, onDemand)).template.spec);
      });
    }

    it('keeps its count through a stop that comes before its adoption', async () => {
      const service = forget(await Service.running({ spec: { count: undefined } }));
      await service.change('a', ({ spec }) => (spec.replicas = 7)).suspend();
      await service.edit({ suspend: false }).reconcile();
      expect(service.counts).to.eql([7, 1, 1]);
    });

    it('starts again if it was stopped, which no autoscaler would see to', async () => {
      const service = forget(await (await Service.running({ spec: { count: undefined } })).suspend());
      await service.edit({ suspend: false }).reconcile();
      expect(service.reportAll().counts).to.eql([1, 1, 1]);
    });
  });

  for (const [cleanup, action] of [
    [undefined, 'delete'],
    ['stop', 'suspend'],
  ]) {
    it(`gets a ${action} when its workload finishes and the cleanup is ${cleanup}`, async () => {
      const plugin = { isFinished: ({ spec }) => spec.done, cleanup: () => cleanup };
      const service = (await Service.running({ plugin })).edit({ done: true });
      expect(await service.podWrites()).to.eql(each(action));
      expect(await service.podWrites()).to.eql([]);
    });
  }
});

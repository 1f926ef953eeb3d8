import { installOf } from '@coxswain/core';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../src/index.ts';
import { MACHINE_TYPES } from '../src/machines/catalog.ts';
import { containerOf, partsOf, storedJob } from './support/fixtures.ts';

const next = {
  instancePrefix: 'tpu9',
  accelerator: 'tpu9-slice',
  chipsPerVm: 8,
  topologies: ['2x4', '4x4x4'],
};
const machineTypes = { 'tpu9-standard-8t': next, 'ct6e-standard-4t': { topologies: ['16x32'] } };

const render = (worker) =>
  partsOf(renderChildren(plugin, storedJob({ worker }), { settings: { machineTypes } })[0]);
const install = (settings) =>
  installOf({
    operator: { plugins: [plugin], settings: { pathwaysjob: settings } },
    image: 'coxswain',
    configurationFile: () => '',
  });

describe('the setting machineTypes', () => {
  it('adds a machine type', () => {
    const { head, worker, workerJob } = render({ type: 'tpu9-standard-8t', topology: '4x4x4' });
    expect(workerJob.spec.parallelism).to.equal(8);
    expect(containerOf(head, 'pathways-rm').args).to.include('--instance_type=tpu9:4x4x4');
    expect(containerOf(worker, 'pathways-worker').resources.limits).to.eql({ 'google.com/tpu': '8' });
    expect(worker.spec.nodeSelector).to.include({ 'cloud.google.com/gke-tpu-accelerator': 'tpu9-slice' });
    expect(() => render({ type: 'tpu9-standard-8t', topology: '4x4' })).to.throw('nearest valid: 2x4, 4x4x4');
  });

  it("adds topologies to a built-in type's own", () => {
    const vmsOf = (topology) => render({ type: 'ct6e-standard-4t', topology }).workerJob.spec.parallelism;
    expect(['2x4', '16x32'].map(vmsOf)).to.eql([2, 128]);
  });

  it('is named to a job whose topology is not in it', () => {
    expect(() => render({ type: 'ct6e-standard-4t', topology: '32x32' })).to.throw(
      'settings.pathwaysjob.machineTypes can add more',
    );
  });

  it("adds the new types to the CRD's enum, which has the built-in ones alone by default", async () => {
    const enumUnder = async (settings) => {
      const [{ spec }] = (await install(settings)).crds;
      return spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.workers.items.properties.type
        .enum;
    };
    expect(await enumUnder({ machineTypes: { ...machineTypes, a: next } })).to.eql([
      ...MACHINE_TYPES,
      'a',
      'tpu9-standard-8t',
    ]);
    expect(await enumUnder({})).to.eql(MACHINE_TYPES);
  });

  it('leaves a job of a type that the operator does not know waiting, and not failed', () => {
    const job = storedJob({ worker: { type: 'tpu9-standard-8t', topology: '2x4' } });
    const { reason, message } = (() => {
      try {
        return renderChildren(plugin, job);
      } catch (error) {
        return error;
      }
    })();
    expect(message).to.include('add it to settings.pathwaysjob.machineTypes');
    const observed = observe(plugin, job, { problems: [{ type: 'blocked', reason, message }] });
    expect(plugin.status(job, observed)).to.include({ conditions: undefined, terminalState: undefined });
  });

  for (const [given, message] of [
    [[], ': must be a map, not a list'],
    [{ 'a b': next }, '.a b: must be named as a GKE machine type is'],
    [{ a: ['2x2'] }, '.a: must be a map with instancePrefix, accelerator, chipsPerVm, topologies'],
    [{ a: { topologies: ['2x2'] } }, '.a.instancePrefix: is missing'],
    [{ a: { ...next, chips: 4 } }, '.a.chips: is not a field'],
    [{ a: { ...next, chipsPerVm: 0 } }, '.a.chipsPerVm: must be a whole number of at least 1'],
    [{ a: { ...next, accelerator: 'tpu 9' } }, '.a.accelerator: must be the value of'],
    [{ a: { ...next, topologies: [] } }, '.a.topologies: must be a list'],
    [{ a: { ...next, topologies: ['2x2', '0x4'] } }, '.a.topologies[1]: must be two or three numbers'],
    [{ 'ct6e-standard-4t': next }, '.ct6e-standard-4t.instancePrefix: cannot be set'],
  ]) {
    it(`stops the start with machineTypes${message}`, async () => {
      const error = await install({ machineTypes: given }).catch((thrown) => thrown);
      expect(error.message).to.include(`settings.pathwaysjob.machineTypes${message}`);
    });
  }
});

import { expect } from 'chai';
import * as fc from 'fast-check';
import { MACHINE_TYPES, MACHINES } from '../../src/machines/catalog.ts';
import { nearestTopologies } from '../../src/machines/topology.ts';
import { containerOf, render } from '../support/fixtures.ts';

describe('PathwaysJob machine types', () => {
  for (const [type, topology, instance, accelerator, chips, vms] of [
    ['tpu7x-standard-4t', '16x24x24', 'tpu7x', 'tpu7x', '4', 2304],
    ['ct6e-standard-4t', '1x1', 'tpuv6e', 'tpu-v6e-slice', '4', 1],
    ['ct6e-standard-4t', '2x4', 'tpuv6e', 'tpu-v6e-slice', '4', 2],
    ['ct6e-standard-8t', '2x4', 'tpuv6e1t', 'tpu-v6e-slice', '8', 1],
    ['ct5p-hightpu-4t', '4x4x244', 'tpuv5', 'tpu-v5p-slice', '4', 976],
    ['ct5lp-hightpu-4t', '16x16', 'tpuv5e', 'tpu-v5-lite-podslice', '4', 64],
    ['ct5lp-hightpu-8t', '2x4', 'tpuv5e1t', 'tpu-v5-lite-podslice', '8', 1],
    ['ct4p-hightpu-4t', '2x2x2', 'tpuv4', 'tpu-v4-podslice', '4', 2],
  ]) {
    it(`runs ${topology} of ${type} on ${vms} VMs of ${chips} chips`, () => {
      const { head, worker, workerJob } = render({ worker: { type, topology } });
      expect(workerJob.spec).to.include({ completions: vms, parallelism: vms });
      expect(containerOf(head, 'pathways-rm').args).to.include(`--instance_type=${instance}:${topology}`);
      expect(containerOf(worker, 'pathways-worker').resources).to.eql({
        limits: { 'google.com/tpu': chips },
      });
      expect(worker.spec.nodeSelector).to.eql({
        'cloud.google.com/gke-tpu-accelerator': accelerator,
        'cloud.google.com/gke-tpu-topology': topology,
      });
    });
  }

  it('offers each type its own number of distinct topologies', () => {
    const counts = MACHINE_TYPES.map((type) => [type, new Set(MACHINES[type].topologies).size]);
    expect(Object.fromEntries(counts)).to.eql({
      'tpu7x-standard-4t': 98,
      'ct6e-standard-4t': 8,
      'ct6e-standard-8t': 1,
      'ct5p-hightpu-4t': 96,
      'ct5lp-hightpu-4t': 7,
      'ct5lp-hightpu-8t': 1,
      'ct4p-hightpu-4t': 13,
    });
  });

  describe('nearest topologies', () => {
    for (const [type, wanted, nearest] of [
      ['ct4p-hightpu-4t', '2x2x3', ['2x2x2', '2x2x4', '2x2x1']],
      ['ct5p-hightpu-4t', '4x4x16', ['4x8x8', '4x4x12', '4x4x20']],
      ['ct6e-standard-4t', '4X2', ['2x4', '2x2', '1x1']],
      ['ct6e-standard-4t', '4x4x4', ['8x8', '4x8', '4x4']],
      ['ct5lp-hightpu-4t', 'large', ['2x2', '2x4', '4x4']],
      ['ct6e-standard-8t', '16x16', ['2x4']],
    ]) {
      it(`suggests ${nearest[0]} first for ${wanted} on ${type}`, () => {
        expect(nearestTopologies(MACHINES[type], wanted)).to.eql(nearest);
      });
    }

    it('finds every valid topology from its sides written backwards', () => {
      for (const machine of Object.values(MACHINES)) {
        for (const topology of machine.topologies) {
          const backwards = topology.split('x').reverse().join('x');
          expect(nearestTopologies(machine, backwards)[0]).to.equal(topology);
        }
      }
    });

    it('has valid suggestions for any text', async () => {
      const text = fc.oneof(fc.string(), fc.stringMatching(/^[\dx]{0,400}$/));
      await fc.assert(
        fc.property(fc.constantFrom(...Object.values(MACHINES)), text, (machine, wanted) => {
          const nearest = nearestTopologies(machine, wanted);
          expect(nearest).to.have.length.within(1, 3);
          expect(machine.topologies).to.include.members(nearest);
        }),
        { seed: 1 },
      );
    });
  });
});

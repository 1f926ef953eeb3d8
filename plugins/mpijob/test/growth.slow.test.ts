import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { expectLinear, many } from '../../../packages/sdk/test/support/growth.ts';
import { schemaOf, superLinearFields } from '../../../packages/sdk/test/support/schema-growth.ts';
import plugin from '../src/index.ts';
import { launcher, mpiJob, ready, template, worker } from './support/objects.ts';
import { pass } from './support/table.ts';

const settings = { gangScheduling: 'volcano' };

function lifeOf(job, children = [launcher(), worker(0, ready)]) {
  return () => [renderChildren(plugin, job, { settings, children }), pass(job, 1, { settings, children })];
}

describe('the work for an MPIJob', () => {
  for (const first of ['Launcher', 'Worker']) {
    it(`is linear in every list and map of the ${first}`, async () => {
      const role = { template: template({ initContainers: [{ name: 'side', restartPolicy: 'Always' }] }) };
      const sample = mpiJob({ launcher: role, worker: role });
      const roles = sample.spec.mpiReplicaSpecs;
      sample.spec.mpiReplicaSpecs = { [first]: roles[first], ...roles };
      const together = first === 'Worker';
      expect(superLinearFields(await schemaOf(plugin.resource), sample, lifeOf, { together })).to.eql([]);
    });
  }

  it('is linear in its workers', () => {
    expectLinear((replicas) => {
      const workers = many(replicas).map((_, index) => worker(index, ready));
      return lifeOf(mpiJob({ worker: { replicas } }), [launcher(), ...workers]);
    });
  });
});

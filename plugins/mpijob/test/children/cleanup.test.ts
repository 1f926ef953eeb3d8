import type { KubeObject } from '@coxswain/sdk';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { complete, launcher, mpiJob, stored, worker } from '../support/objects.ts';

function cleanupOf(child: KubeObject, runPolicy: object) {
  const job = mpiJob({ runPolicy });
  return plugin.cleanup!(job, child, observe(plugin, job));
}

describe('clean-up after an MPIJob', () => {
  const children = {
    pending: worker(0, { phase: 'Pending' }),
    running: worker(0, { phase: 'Running' }),
    succeeded: worker(0, { phase: 'Succeeded' }),
    failed: worker(0, { phase: 'Failed' }),
    group: stored('scheduling.volcano.sh/v1beta1', 'PodGroup', 'pi'),
    launcher: launcher(complete),
    service: stored('v1', 'Service', 'pi'),
    hosts: stored('v1', 'ConfigMap', 'pi-config'),
    keys: stored('v1', 'Secret', 'pi-ssh'),
  };
  const cases: [string | undefined, string[]][] = [
    [undefined, []],
    ['None', []],
    ['Running', ['pending', 'running', 'group']],
    ['All', ['pending', 'running', 'succeeded', 'failed', 'group']],
  ];
  for (const [cleanPodPolicy, deleted] of cases) {
    it(`under ${cleanPodPolicy ?? 'no policy'} deletes ${deleted.join(', ') || 'nothing'}`, () => {
      for (const [name, child] of Object.entries(children)) {
        expect(cleanupOf(child, { cleanPodPolicy }), name).to.equal(
          deleted.includes(name) ? 'delete' : 'keep',
        );
      }
    });
  }

  it('stops a launcher that has not finished', () => {
    expect(cleanupOf(launcher(), { ttlSecondsAfterFinished: 5 })).to.equal('stop');
  });

  it('gives a finished launcher its TTL once, if that is valid', () => {
    expect(cleanupOf(launcher(complete), { ttlSecondsAfterFinished: 0 })).to.deep.equal({
      set: { 'spec.ttlSecondsAfterFinished': 0 },
    });
    expect(
      cleanupOf(launcher(complete, { ttlSecondsAfterFinished: 9 }), { ttlSecondsAfterFinished: 0 }),
    ).to.equal('keep');
    expect(cleanupOf(launcher(complete), { ttlSecondsAfterFinished: -1 })).to.equal('keep');
  });
});

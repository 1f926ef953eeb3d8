import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { entry, jobSet, key } from '../support/fixtures.ts';

const ofSet = { [key('jobset-name')]: 'js' };
const ofEntry = { ...ofSet, [key('replicatedjob-name')]: 'gpu-a' };

describe('recognizing a child', () => {
  const workload = jobSet([entry('gpu-a', 2)], {
    network: { subdomain: 'net' },
    volumeClaimPolicies: [{ templates: [{ metadata: { name: 'data' } }] }],
  });
  const rows: [isRecognized: boolean, kind: string, name: string, labels?: object][] = [
    [true, 'Job', 'js-gpu-a-0', ofEntry],
    [true, 'Job', 'js-gpu-a-9', { ...ofEntry, [key('restart-attempt')]: '3' }],
    [true, 'Service', 'net'],
    [true, 'PersistentVolumeClaim', 'data-js', ofSet],
    [false, 'Job', 'upload'],
    [false, 'Job', 'js-upload', ofSet],
    [false, 'Job', 'js-gpu-a-9'],
    [false, 'Job', 'js-upload-0', ofEntry],
    [false, 'Job', 'js-gpu-a-09', ofEntry],
    [false, 'Job', 'js-gpu-a-9', { ...ofEntry, [key('jobset-name')]: 'other' }],
    [false, 'Service', 'js', ofSet],
    [false, 'PersistentVolumeClaim', 'data-js'],
    [false, 'PersistentVolumeClaim', 'scratch-js', ofSet],
    [false, 'Pod', 'js-gpu-a-0', ofEntry],
  ];
  for (const [isRecognized, kind, name, labels] of rows) {
    it(`${isRecognized ? 'claims' : 'leaves'} ${kind} ${name} with labels ${JSON.stringify(labels ?? {})}`, () => {
      expect(plugin.recognizes(workload, { kind, metadata: { name, labels } })).to.equal(isRecognized);
    });
  }

  it('claims all that the plugin makes', () => {
    const made = renderChildren(plugin, workload);
    expect(made.map((child) => plugin.recognizes(workload, child))).to.deep.equal(Array(4).fill(true));
  });

  it('leaves the Service of a JobSet that asks for none', () => {
    const withoutService = jobSet([entry('a')], { network: { enableDNSHostnames: false } });
    expect(plugin.recognizes(withoutService, { kind: 'Service', metadata: { name: 'js' } })).to.equal(false);
  });
});

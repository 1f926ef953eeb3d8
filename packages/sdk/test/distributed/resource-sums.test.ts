import type { PodSpec } from '@coxswain/sdk';
import {
  containerRequests,
  effectivePodRequests,
  multiplyResources,
  sumResources,
} from '@coxswain/sdk/distributed';
import { expect } from 'chai';
import { expectLinear, many } from '../support/growth.ts';

const using = (cpu: string) => ({ name: 'c', resources: { requests: { cpu } } });
const sidecar = (cpu: string) => ({ ...using(cpu), restartPolicy: 'Always' });

describe('resource sums', () => {
  it('add each resource exactly, whatever its units', () => {
    const lists: Record<string, string | number>[] = [
      { cpu: '100m', memory: '512Mi' },
      { cpu: 2, memory: '1.5Gi', 'nvidia.com/gpu': 1 },
    ];
    expect(sumResources(lists)).to.deep.equal({ cpu: '2100m', memory: '2Gi', 'nvidia.com/gpu': '1' });
  });

  it('multiply by a count of pods, and name no resource for no pods', () => {
    expect(multiplyResources({ cpu: '250m', memory: '1Gi' }, 4)).to.deep.equal({ cpu: '1', memory: '4Gi' });
    expect(multiplyResources({ cpu: '250m' }, 0)).to.deep.equal({});
  });

  it('take a limit only for a resource that has no request', () => {
    const resources = { requests: { cpu: '1' }, limits: { cpu: '4', memory: '1Gi' } };
    const containers = [{ name: 'a', resources }, using('2'), { name: 'bare' }];
    expect(containerRequests(containers)).to.deep.equal({ cpu: '3', memory: '1Gi' });
  });
});

describe("a pod's effective requests", () => {
  const cases: [string, Partial<PodSpec>, string][] = [
    ['are the sum of its containers', {}, '3'],
    ['ignore a smaller init container', { initContainers: [using('2')] }, '3'],
    ['rise to the largest init container', { initContainers: [using('5'), using('4')] }, '5'],
    ['include sidecars', { initContainers: [sidecar('1'), sidecar('500m')] }, '4500m'],
    [
      'count a sidecar beside the init containers after it',
      { initContainers: [sidecar('1'), using('5')] },
      '6',
    ],
    [
      'leave a sidecar out of the init containers before it',
      { initContainers: [using('5'), sidecar('1')] },
      '5',
    ],
    ['include the overhead', { overhead: { cpu: '250m' } }, '3250m'],
    ['give way to pod-level requests', { resources: { requests: { cpu: '8' } } }, '8'],
    ['do not give way to pod-level limits', { resources: { limits: { cpu: '8' } } }, '3'],
    ['fall back on pod-level limits', { containers: [], resources: { limits: { cpu: '8' } } }, '8'],
  ];
  for (const [name, pod, cpu] of cases) {
    it(name, () => {
      expect(effectivePodRequests({ containers: [using('1'), using('2')], ...pod })).to.deep.equal({ cpu });
    });
  }
});

describe('the work of summing a pod', () => {
  it('is linear in its sidecars, each with a resource of its own', () => {
    expectLinear((size) => {
      const sidecar = (name) => ({ name, restartPolicy: 'Always', resources: { requests: { [name]: 1 } } });
      return effectivePodRequests.bind(null, { initContainers: many(size, sidecar) });
    });
  });
});

import { withPods } from '@coxswain/sdk';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { containerOf, partsOf, program, storedJob, storedJobSet } from '../support/fixtures.ts';

function warningsOf(job, ...children) {
  return [...plugin.effects(job, observe(plugin, job, { children }))];
}

const reasonsOf = (job, ...children) => warningsOf(job, ...children).map(({ reason }) => reason);
const edited = (overrides = {}) => storedJob({ ...overrides, metadata: { generation: 2 } });
const sidecar = { componentType: 'colocated_python_sidecar', image: 'python:1' };

describe('PathwaysJob warnings', () => {
  for (const [name, overrides, reasons] of [
    ['a plain job', {}, []],
    ['a headless job', { controller: { template: undefined, mainContainerName: 'main' } }, []],
    ['a sidecar with an image', { customComponents: [sidecar] }, []],
    ['a sidecar with no image', { customComponents: [{ ...sidecar, image: '' }] }, ['SidecarWithoutImage']],
    [
      'a main container that is not there',
      { controller: { mainContainerName: 'x' } },
      ['MainContainerNotFound'],
    ],
    [
      'a template with no container named main',
      { controller: { template: { spec: { containers: [{ name: 'x' }] } } } },
      ['MainContainerNotFound'],
    ],
    [
      'a main container named on a headless job',
      { controller: { template: undefined, mainContainerName: 'x' } },
      ['MainContainerNotFound'],
    ],
  ]) {
    it(`gives ${reasons[0] ?? 'none'} for ${name}`, () => {
      expect(reasonsOf(storedJob(overrides))).to.eql(reasons);
    });
  }

  it('gives none for a job that has finished or cannot be built', () => {
    const status = { conditions: [{ type: 'Completed', status: 'True' }] };
    expect(reasonsOf(edited({ status, maxRestarts: 1 }), storedJobSet())).to.eql([]);
    expect(reasonsOf({ ...edited(), spec: {} }, storedJobSet())).to.eql([]);
  });

  describe('of an edit that the JobSet does not follow', () => {
    const template = { spec: { containers: [program, { name: 'other', image: 'other:1' }] } };
    const custom = (fields) => ({ customComponents: [{ componentType: 'worker', ...fields }] });

    for (const [field, one, another, part] of [
      ['maxRestarts', {}, { maxRestarts: 1 }, 'maxRestarts'],
      ['pathwaysDir', {}, { pathwaysDir: undefined }, 'container pathways-rm'],
      ['pathwaysVersion', {}, { pathwaysVersion: 'v7' }, 'container pathways-worker'],
      ['elasticSlices', {}, { controller: { elasticSlices: 1 } }, 'container pathways-proxy'],
      [
        'enableMetricsCollection',
        {},
        { controller: { enableMetricsCollection: true } },
        'container pathways-rm',
      ],
      ['the template', {}, { controller: { template: undefined } }, 'container main'],
      ['custom flags', {}, custom({ customFlags: ['--a'] }), 'container pathways-worker'],
      ['custom variables', {}, custom({ customEnv: [{ name: 'A' }] }), 'container pathways-worker'],
      ['the sidecar', {}, { customComponents: [sidecar] }, 'container colocated-python-sidecar'],
      [
        'mainContainerName',
        { controller: { template } },
        { controller: { template, mainContainerName: 'other' } },
        'container other',
      ],
    ]) {
      it(`notices a change of ${field}, in either direction`, () => {
        for (const [before, after] of [
          [one, another],
          [another, one],
        ]) {
          const warnings = warningsOf(edited(after), storedJobSet(before));
          expect(warnings.map(({ type, reason }) => [type, reason])).to.eql([['warning', 'SpecEditIgnored']]);
          expect(warnings[0].message).to.include(part);
        }
      });
    }

    it('does not count spec.suspend as one', () => {
      expect(reasonsOf(edited({ suspend: true }), storedJobSet())).to.eql([]);
    });

    it("does not count Kueue's placement or JobSet's defaults as one", () => {
      const { jobSet, head, worker } = partsOf(storedJobSet());
      Object.assign(jobSet.spec, {
        suspend: false,
        failurePolicy: { maxRestarts: 0, restartStrategy: 'Recreate' },
      });
      for (const pod of [head, worker]) {
        pod.metadata.labels = { 'kueue.x-k8s.io/podset': 'set' };
        Object.assign(pod.spec, { nodeSelector: { pool: 'spot' }, restartPolicy: 'OnFailure' });
      }
      containerOf(worker, 'pathways-worker').ports[0].protocol = 'TCP';
      expect(reasonsOf(edited(), jobSet)).to.eql([]);
    });

    it("does not count as one what upstream's operator builds differently", () => {
      const memory = { resource: 'limits.memory' };
      const env = (resourceFieldRef, empty) => [{ name: 'MEMORY', valueFrom: { resourceFieldRef } }, empty];
      const ours = [
        { ...sidecar, customFlags: ['--a'], customEnv: [{ name: 'A', value: '1' }] },
        { componentType: 'worker', customEnv: env(memory, { name: 'EMPTY', value: '' }) },
      ];
      const theirs = [
        sidecar,
        { componentType: 'worker', customEnv: env({ ...memory, divisor: '0' }, { name: 'EMPTY' }) },
      ];
      expect(
        reasonsOf(edited({ customComponents: ours }), storedJobSet({ customComponents: theirs })),
      ).to.eql([]);
    });

    it('does not count as one what an extension does to the pods, and still notices a real one', () => {
      const extended = withPods(plugin, ({ spec }) => void spec.containers.push({ name: 'agent' }));
      const children = renderChildren(extended, storedJob());
      const messagesOf = (job) =>
        [...extended.effects(job, observe(extended, job, { children }))].map(({ message }) => message);
      expect(messagesOf(edited({ suspend: true }))).to.eql([]);
      expect(messagesOf(edited({ maxRestarts: 1 }))[0]).to.include('keeps its old maxRestarts;');
    });

    it("does not blame a job that was never edited for a webhook's change", () => {
      const { jobSet, worker } = partsOf(storedJobSet());
      containerOf(worker, 'pathways-worker').image = 'mirror.example/server:latest';
      expect(reasonsOf(storedJob(), jobSet)).to.eql([]);
    });
  });
});

import { readFileSync } from 'node:fs';
import type { Job } from '@coxswain/sdk';
import { admissionContext, observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import plugin from '../src/index.ts';

const example = parse(readFileSync(new URL('../example.yaml', import.meta.url), 'utf8'));

const workload = (spec = {}, name = 'test') => ({
  ...example,
  metadata: { name, namespace: 'default', uid: '1' },
  spec: { ...example.spec, ...spec },
});

const jobWith = (state: string, index: number) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { ...workload().metadata, name: `test-${index}` },
  status: state === 'Running' ? { active: 1 } : { conditions: [{ type: state, status: 'True' }] },
});

describe('MyKind', () => {
  it('gets one Job for each replica', () => {
    const names = renderChildren(plugin, workload({ replicas: 3 })).map(({ metadata }) => metadata.name);
    expect(names).to.deep.equal(['test-0', 'test-1', 'test-2']);
  });

  it('asks a queue for the pods of those Jobs, each with its index', () => {
    const trio = workload({ replicas: 3 });
    const [set] = plugin.podSets?.(trio, observe(plugin, trio)) ?? [];
    const pods = renderChildren(plugin, trio).map((job) => (job.spec as Job['spec']).template);
    expect(set?.count).to.equal(pods.length);
    expect(pods.map(({ metadata }) => metadata?.labels?.[set?.indexLabel ?? ''])).to.deep.equal([
      '0',
      '1',
      '2',
    ]);
    for (const { spec } of pods) expect(spec?.containers).to.deep.equal(set?.template.spec?.containers);
  });

  it('gives back the quota of a Job that has succeeded', () => {
    const pair = workload({ replicas: 2 });
    const observed = observe(plugin, pair, { children: ['Complete', 'Running'].map(jobWith) });
    const [set] = plugin.podSets?.(pair, observed) ?? [];
    expect(set).to.include({ count: 2, finished: 1 });
  });

  it('is refused if its name leaves no room for those of its Jobs', () => {
    const findingsFor = (name: string) => [
      ...(plugin.admission?.validate?.(workload({}, name), admissionContext(plugin)) ?? []),
    ];
    expect(findingsFor('x'.repeat(59))).to.have.length(0);
    expect(findingsFor('x'.repeat(60))).to.have.nested.property('[0].field', 'metadata.name');
  });

  const table = [
    { jobs: ['Running', 'Running'], active: 2, outcome: [] },
    { jobs: ['Complete', 'Running'], active: 1, outcome: [] },
    { jobs: ['Complete', 'Complete'], active: 0, outcome: ['Complete'] },
    { jobs: ['Failed', 'Running'], active: 1, outcome: ['Failed'] },
  ];
  for (const { jobs, active, outcome } of table) {
    it(`is ${outcome[0] ?? 'unfinished'} when its Jobs are ${jobs.join(' and ')}`, () => {
      const pair = workload({ replicas: 2 });
      const status = plugin.status(pair, observe(plugin, pair, { children: jobs.map(jobWith) }));
      expect(status.active).to.equal(active);
      expect(status.conditions?.map(({ type }) => type)).to.deep.equal(outcome);
    });
  }
});

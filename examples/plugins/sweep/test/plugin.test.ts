import { readFileSync } from 'node:fs';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import plugin from '../src/index.ts';

const example = parse(readFileSync(new URL('../example.yaml', import.meta.url), 'utf8'));
const labels = { 'kueue.x-k8s.io/queue-name': 'team' };
const sweep = { ...example, metadata: { name: 'rates', namespace: 'default', uid: '1', labels } };

describe('a Sweep', () => {
  it('hands its queue to one JobSet, and leaves the suspend field to Kueue', () => {
    const [jobSet, ...others] = renderChildren(plugin, sweep);
    expect(others).to.deep.equal([]);
    expect(jobSet.metadata.labels).to.include(labels);
    expect(jobSet.spec).not.to.have.property('suspend');
  });

  it('gives each trial its value, as text', () => {
    const [{ spec }] = renderChildren(plugin, {
      ...sweep,
      spec: { ...sweep.spec, values: ['1', '$(HOME)'] },
    });
    expect(
      spec.replicatedJobs.map(({ template }) => template.spec.template.spec.containers[0].env),
    ).to.deep.equal([
      [{ name: 'LEARNING_RATE', value: '1' }],
      [{ name: 'LEARNING_RATE', value: '$$(HOME)' }],
    ]);
  });

  it('fails with its JobSet, for the same reason', () => {
    const failed = { type: 'Failed', status: 'True', reason: 'FailedJobs', message: 'trial-0 failed' };
    const jobSet = { ...renderChildren(plugin, sweep)[0], status: { conditions: [failed] } };
    const { conditions } = plugin.status(sweep, observe(plugin, sweep, { children: [jobSet] }));
    expect(conditions).to.have.length(1);
    expect(conditions[0]).to.include(failed);
  });
});

import plugin from '@coxswain/plugin-jobset';
import { clone } from '@coxswain/sdk';
import { admissionContext, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { expectLinear, many } from '../../../packages/sdk/test/support/growth.ts';
import { schemaOf, superLinearFields } from '../../../packages/sdk/test/support/schema-growth.ts';
import { condition, entry, failedJob, job, jobSet, judged, observed, TOPOLOGY } from './support/fixtures.ts';

const gates = { ElasticJobSet: true, RestartJob: true, InPlaceRestart: true };
const entries = (size, options?) => many(size, (name) => entry(name, 1, options));
const jobsIn = (size, state, options?) => many(size, (name) => job(`${name}-0`, state, options));

describe('the work for a JobSet is linear', () => {
  it('in every list and map, from admission to status', async () => {
    const containers = [
      { name: 'main', image: 'busybox', volumeMounts: [{ name: 'data', mountPath: '/d' }] },
    ];
    const sample = jobSet(
      [entry('a', 1, { pod: { containers } })],
      {
        failurePolicy: { rules: [{ action: 'RestartJobSet' }] },
        volumeClaimPolicies: [{ templates: [{ metadata: { name: 'data' } }] }],
      },
      { annotations: { [TOPOLOGY]: 'rack' } },
    );
    const admit = (grown) => () => {
      for (const previous of [undefined, grown]) {
        const context = admissionContext(plugin, { previous, gates });
        plugin.admission.defaults(clone(grown), context);
        Array.from(plugin.admission.validate(grown, context));
      }
    };
    const run = (grown) => () => [
      renderChildren(plugin, grown, { gates }),
      judged(grown, [job('a-0', 'succeeded')], { gates }),
    ];
    const schema = await schemaOf(plugin.resource);
    expect(superLinearFields(schema, sample, admit, { together: true })).to.eql([]);
    // Claim templates that are made up here would share a name.
    const except = ['volumeClaimPolicies', 'templates'];
    expect(superLinearFields(schema, sample, run, { together: true, except })).to.eql([]);
  });

  it('in its entries and its own annotations', () => {
    expectLinear((size) => {
      const annotations = { ...Object.fromEntries(many(size, (name) => [name, ''])), [TOPOLOGY]: 'rack' };
      const workload = jobSet(entries(size), {}, { annotations });
      return () => [...plugin.admission.validate(workload, admissionContext(plugin))];
    });
  });

  it('in its Jobs and its claim templates', () => {
    expectLinear((size) => {
      const templates = many(size, (name) => ({ metadata: { name } }));
      const workload = jobSet([entry('a', size)], { volumeClaimPolicies: [{ templates }] });
      return () => renderChildren(plugin, workload);
    });
  });

  it('in its entries and the targets of its success policy', () => {
    expectLinear((size) => {
      const workload = jobSet(entries(size), {
        successPolicy: { operator: 'All', targetReplicatedJobs: many(size) },
      });
      const children = jobsIn(size, 'succeeded');
      return () => expect(judged(workload, children).status.terminalState).to.equal('Completed');
    });
  });

  for (const [what, rulesOf] of Object.entries({
    'rules that name other entries': (size) => many(size, () => ({ targetReplicatedJobs: ['other'] })),
    'rules that name other reasons': (size) => many(size, () => ({ onJobFailureReasons: ['FailedIndexes'] })),
    "one rule's targets": (size) => [{ targetReplicatedJobs: many(size) }],
    "one rule's reasons": (size) => [{ onJobFailureReasons: many(size, () => 'FailedIndexes') }],
  })) {
    it(`in its failed Jobs and ${what}`, () => {
      expectLinear((size) => {
        const rules = rulesOf(size).map((rule) => ({ action: 'FailJobSet', ...rule }));
        const workload = jobSet(entries(size), { failurePolicy: { rules } });
        const children = many(size, (name) => failedJob(`${name}-0`, { reason: 'DeadlineExceeded' }));
        return () => expect(judged(workload, children).status.terminalState).to.equal('Failed');
      });
    });
  }

  it('in the conditions that it announces', () => {
    expectLinear((size) => {
      const workload = jobSet(
        [],
        {},
        { status: { conditions: many(size, (type) => condition(type, 'True')) } },
      );
      return () => [...plugin.announce(workload, workload, observed(workload))];
    });
  });

  it('in the Jobs that get their time to live at the end', () => {
    expectLinear((size) => {
      const workload = jobSet(entries(size, { job: { ttlSecondsAfterFinished: 1 } }));
      const children = jobsIn(size, 'succeeded', { spec: { ttlSecondsAfterFinished: 2 ** 31 - 1 } });
      return () => children.map((child) => plugin.cleanup(workload, child, undefined));
    });
  });
});

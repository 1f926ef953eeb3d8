import plugin from '@coxswain/plugin-jobset';
import { clone } from '@coxswain/sdk';
import { admissionContext } from '@coxswain/testkit';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { entry, jobSet, written } from '../support/fixtures.ts';

function defaulted(workload, previous?) {
  const draft = clone(workload);
  plugin.admission.defaults(draft, admissionContext(plugin, { previous }));
  return draft.spec;
}

describe('JobSet defaults', () => {
  it('fills in what is absent, and nothing else', () => {
    expect(defaulted(written([entry('a')]))).to.deep.equal({
      replicatedJobs: [
        entry('a', 1, { job: { completionMode: 'Indexed' }, pod: { restartPolicy: 'OnFailure' } }),
      ],
      network: { enableDNSHostnames: true, publishNotReadyAddresses: true },
      successPolicy: { operator: 'All' },
      startupPolicy: { startupPolicyOrder: 'AnyOrder' },
    });
  });

  it('keeps every value that the author chose', () => {
    const chosen = written(
      [entry('a', 0, { job: { completionMode: 'NonIndexed' }, pod: { restartPolicy: 'Never' } })],
      {
        network: { enableDNSHostnames: false, publishNotReadyAddresses: false, subdomain: '' },
        successPolicy: { operator: 'Any', targetReplicatedJobs: [] },
        startupPolicy: { startupPolicyOrder: 'InOrder' },
        failurePolicy: { maxRestarts: 0 },
      },
    );
    expect(defaulted(chosen)).to.deep.equal(chosen.spec);
  });

  it('names an unnamed failure rule after its position', () => {
    const rules = [{ name: 'mine' }, { name: '' }, {}];
    const names = defaulted(written([], { failurePolicy: { rules } })).failurePolicy.rules.map(
      ({ name }) => name,
    );
    expect(names).to.deep.equal(['mine', 'failurePolicyRule1', 'failurePolicyRule2']);
  });

  it('stores claim templates as a Go client would write them back', () => {
    const resources = { requests: { storage: '0.5Gi' }, limits: {} };
    const templates = [
      { metadata: { name: 'data', labels: {} }, spec: { accessModes: [], storageClassName: '', resources } },
      { metadata: { name: 'bare' } },
    ];
    expect(
      defaulted(written([], { volumeClaimPolicies: [{ templates }] })).volumeClaimPolicies,
    ).to.deep.equal([
      {
        retentionPolicy: { whenDeleted: 'Delete' },
        templates: [
          {
            metadata: { name: 'data' },
            spec: { storageClassName: '', resources: { requests: { storage: '512Mi' } } },
            status: {},
          },
          { metadata: { name: 'bare' }, spec: { resources: {} }, status: {} },
        ],
      },
    ]);
  });

  it('survives a spec of any shape, and changes nothing the second time', async () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const or = (fields) => fc.oneof(junk, fc.record(fields, { requiredKeys: [], noNullPrototype: true }));
    const listOf = (item) => fc.oneof(junk, fc.array(item, { maxLength: 2 }));
    const claim = or({ metadata: junk, spec: or({ resources: or({ requests: or({ storage: junk }) }) }) });
    const specs = fc.record({
      network: junk,
      replicatedJobs: listOf(or({ template: or({ spec: or({ template: junk }) }) })),
      failurePolicy: or({ rules: listOf(or({ name: junk })) }),
      volumeClaimPolicies: listOf(or({ retentionPolicy: junk, templates: listOf(claim) })),
    });
    const isIdempotent = (spec) => {
      const once = defaulted(written(undefined, spec));
      expect(defaulted(written(undefined, once))).to.deep.equal(once);
      const previous = jobSet([entry('a')]);
      const updated = defaulted(written(undefined, spec), previous);
      expect(defaulted(written(undefined, updated), previous)).to.deep.equal(updated);
    };
    await fc.assert(fc.property(specs, isIdempotent), { seed: 1, numRuns: 300 });
  });
});

describe('JobSet defaults on an update', () => {
  const rules = [{ action: 'FailJobSet' }];
  const templates = [{ metadata: { name: 'data' }, spec: { resources: { requests: { storage: '0.5Gi' } } } }];
  const policies = { failurePolicy: { rules }, volumeClaimPolicies: [{ templates }] };
  const manifest = written([entry('a')], policies);

  it('add nothing to a JobSet that was stored without them', () => {
    expect(defaulted(manifest, manifest)).to.deep.equal(manifest.spec);
  });

  it('come back beside an edit of placement', () => {
    const moved = [entry('a', 1, { pod: { nodeSelector: { pool: 'spot' } } })];
    expect(defaulted(written(moved, policies), jobSet([entry('a')], policies))).to.deep.equal(
      jobSet(moved, policies).spec,
    );
  });

  it('do not hide the removal of a value that the author chose', () => {
    const previous = jobSet([entry('a', 1, { job: { completionMode: 'NonIndexed' } })], {
      network: { publishNotReadyAddresses: false },
      successPolicy: { operator: 'Any' },
      failurePolicy: { rules: [{ name: 'mine', action: 'FailJobSet' }] },
    });
    const spec = defaulted(written([entry('a')], { failurePolicy: { rules } }), previous);
    expect(spec.replicatedJobs[0].template.spec).not.to.have.property('completionMode');
    expect(spec.network).to.deep.equal({ enableDNSHostnames: true });
    expect(spec).not.to.have.property('successPolicy');
    expect(spec.failurePolicy.rules[0].name).to.equal('failurePolicyRule0');
  });
});

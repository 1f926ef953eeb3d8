import { defineResource, schema as s, withVersion } from '@coxswain/sdk';
import { expect } from 'chai';
import { checkConversions } from '../../src/index.ts';

const shared = {
  name: s.string({ pattern: '^[a-z]{1,5}$' }),
  ratio: s.optional(s.number({ minimum: 0, maximum: 1 })),
  mode: s.oneOf(['fast', 'slow'], { default: 'fast' }),
  surge: s.optional(s.kubernetes('IntOrString')),
  tags: s.optional(s.map(s.string())),
};
const status = s.partial({ conditions: s.keyedList('type', s.kubernetes('Condition')) });
const versionOf = (version, fields, keywords) =>
  defineResource({
    group: 'example.com',
    kind: 'Run',
    version,
    status,
    spec: s.object({ ...shared, ...fields }, keywords),
  });
const same = (object) => object;
const runs = ({ hub = {}, old = {}, keywords, ...conversion }) =>
  withVersion(versionOf('v1', hub, keywords), versionOf('v1beta1', old, keywords), {
    toHub: same,
    fromHub: same,
    ...conversion,
  });
const failureOf = (...args) =>
  checkConversions(...args).then(
    () => 'it passed',
    ({ message }) => message,
  );

describe('checkConversions', () => {
  it('passes conversions that lose nothing, with a pod template', async () => {
    const fields = { template: s.kubernetes('PodTemplateSpec') };
    expect(await failureOf(runs({ hub: fields, old: fields }), { runs: 30 })).to.equal('it passed');
  });

  let calls = 0;
  const extra = { seed: s.optional(s.int32()) };
  for (const [mistake, message] of [
    [{ hub: extra }, 'Run from v1 to v1beta1 and back: spec.seed is not in the schema of v1beta1'],
    [
      { hub: extra, fromHub: ({ spec, status }) => ({ spec: { ...spec, seed: undefined }, status }) },
      'spec.seed was 0 and came back absent',
    ],
    [{ toHub: ({ spec }) => ({ spec }) }, 'Run from v1beta1 to v1 and back: status.conditions was'],
    [
      { toHub: (run) => ({ ...run, metadata: { annotations: {} } }) },
      'metadata.annotations.example.com/annotation was',
    ],
    [
      { toHub: (run) => ({ ...run, status: { conditions: run.status.conditions } }) },
      'toHub of v1beta1 failed',
    ],
    [
      {
        toHub: (run) => ({
          ...run,
          metadata: { annotations: { ...run.metadata.annotations, n: `${calls++}` } },
        }),
      },
      'must be pure',
    ],
    [{ keywords: { 'x-kubernetes-validations': [{ rule: 'false' }] } }, 'too few generated objects'],
  ]) {
    it(`finds: ${message}`, async () =>
      expect(await failureOf(runs(mistake), { runs: 20 })).to.include(message));
  }

  it('gives the same object for the same seed', async () => {
    const [first, second] = [
      await failureOf(runs({ hub: extra }), { seed: 7 }),
      await failureOf(runs({ hub: extra }), { seed: 7 }),
    ];
    expect(first).to.equal(second).and.to.include('Seed 7, with {"apiVersion":"example.com/v1"');
  });

  it('tries no object that the schema or the author rules out', async () => {
    const keywords = { 'x-kubernetes-validations': [{ rule: '!has(self.seed)' }] };
    expect(await failureOf(runs({ hub: extra, keywords }), { runs: 20 })).to.equal('it passed');
    const accepts = ({ spec }) => spec.seed === undefined;
    expect(await failureOf(runs({ hub: extra }), { runs: 20, accepts })).to.equal('it passed');
  });
});

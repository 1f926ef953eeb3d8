import { expect } from 'chai';
import plugin from '../../src/index.ts';
import {
  job,
  jobIn,
  KUEUE,
  namesOf,
  podIn,
  podPatch,
  runtime,
  trainerJob,
  trainJob,
} from '../support/fixtures.ts';
import { jobSetOf } from '../support/table.ts';

const patched = (pod, ...runtimePatches) =>
  podIn(jobSetOf({ runtimePatches }, runtime({ jobs: [trainerJob({ pod })] })));
const named = (names) => [...names].map((name) => ({ name }));

describe('runtime patches', () => {
  it('apply in list order, whatever their times', () => {
    const first = { ...podPatch({ nodeSelector: { a: '1', b: '1' } }), time: '2030-01-01T00:00:00Z' };
    const second = {
      ...podPatch({ nodeSelector: { b: '2' } }, { manager: 'a.io/b' }),
      time: '2020-01-01T00:00:00Z',
    };
    expect(patched({ nodeSelector: { c: '0' } }, first, second).nodeSelector).to.eql({
      a: '1',
      b: '2',
      c: '0',
    });
  });

  it("keep the runtime's order of jobs, and reach Job and pod metadata", () => {
    const patch = podPatch(
      {},
      { jobMetadata: { labels: { on: 'job' } }, metadata: { annotations: { on: 'pod' } } },
    );
    const built = jobSetOf({ runtimePatches: [patch] }, runtime({ jobs: [job('first'), job('node')] }));
    expect(namesOf(built.spec.replicatedJobs)).to.eql(['first', 'node']);
    expect(jobIn(built).template.metadata.labels).to.eql({ on: 'job' });
    expect(jobIn(built).template.spec.template.metadata.annotations).to.eql({ on: 'pod' });
  });

  for (const [base, patch, expected] of [
    ['ab', 'c', 'cab'],
    ['ab', 'bc', 'abc'],
    ['abc', 'ca', 'bca'],
    ['abc', 'xb', 'xabc'],
  ]) {
    it(`merge the list ${base} with ${patch} into ${expected}`, () => {
      const pod = patched({ schedulingGates: named(base) }, podPatch({ schedulingGates: named(patch) }));
      expect(pod.schedulingGates).to.eql(named(expected));
    });
  }

  it('change nothing with an empty value, but do with a chosen zero', () => {
    const mount = { name: 'v', mountPath: '/v', readOnly: true, subPath: 'sub' };
    const containers = [{ name: 'node', volumeMounts: [mount], securityContext: { privileged: true } }];
    const base = {
      containers,
      tolerations: [{ key: 'a' }],
      serviceAccountName: 'sa',
      nodeSelector: { a: 'x' },
    };
    const patch = podPatch({
      tolerations: [],
      serviceAccountName: '',
      nodeSelector: { a: '' },
      terminationGracePeriodSeconds: 0,
      containers: [
        {
          name: 'node',
          volumeMounts: [{ ...mount, readOnly: false, subPath: '' }],
          securityContext: { privileged: false },
        },
      ],
    });
    expect(patched(base, patch)).to.eql({
      ...base,
      nodeSelector: { a: '' },
      terminationGracePeriodSeconds: 0,
      containers: [{ name: 'node', volumeMounts: [mount], securityContext: { privileged: false } }],
    });
  });

  it("replace tolerations, except that Kueue's are added once", () => {
    const [a, b, c] = ['a', 'b', 'c'].map((key) => ({ key, operator: 'Exists' }));
    const user = podPatch({ tolerations: [b] });
    const kueue = podPatch(
      { tolerations: [{ ...b, value: '', tolerationSeconds: 5 }, c] },
      { manager: KUEUE },
    );
    expect(patched({ tolerations: [a] }, user).tolerations).to.eql([b]);
    expect(patched({ tolerations: [a] }, user, kueue).tolerations).to.eql([b, c]);
    expect(patched({}, podPatch({ tolerations: [c] }, { manager: KUEUE })).tolerations).to.eql([c]);
  });

  it('treat a key named __proto__ as data', () => {
    const nodeSelector = JSON.parse('{"__proto__":"x"}');
    expect(Object.entries(patched({}, podPatch({ nodeSelector })).nodeSelector)).to.eql([['__proto__', 'x']]);
  });

  it('count as new placement when they are reordered or relabel the JobSet', () => {
    const placement = (...runtimePatches) => plugin.suspension.podTemplates(trainJob({ runtimePatches }));
    const [a, b] = ['a', 'b'].map((pool) =>
      podPatch({ nodeSelector: { pool } }, { manager: `x.io/${pool}` }),
    );
    const label = (team) => ({
      manager: 'x.io/c',
      trainingRuntimeSpec: { template: { metadata: { labels: { team } } } },
    });
    expect(placement(a, b)).not.to.eql(placement(b, a));
    expect(placement(label('one'))).not.to.eql(placement(label('two')));
  });
});

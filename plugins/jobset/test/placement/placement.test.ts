import plugin from '@coxswain/plugin-jobset';
import { clone } from '@coxswain/sdk';
import { admissionContext } from '@coxswain/testkit';
import { expect } from 'chai';
import {
  condition,
  describedJobs,
  EARLIER,
  entry,
  job,
  jobSet,
  key,
  observed,
  STRATEGY,
  TOPOLOGY,
} from '../support/fixtures.ts';

const EXCLUSIVE = { [TOPOLOGY]: 'rack' };
const node = (labels) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'n1', labels } });
const NODE = node({ rack: 'r1' });

function pod(
  index,
  { annotations = EXCLUSIVE, owner = 'a-0-uid', status, deletionTimestamp, ...spec }: any = {},
): any {
  return clone({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `pod-${index}`,
      labels: {
        [key('jobset-name')]: 'js',
        [key('replicatedjob-name')]: 'a',
        [key('job-index')]: '0',
        [key('job-key')]: 'k',
      },
      annotations: {
        [key('jobset-name')]: 'js',
        'batch.kubernetes.io/job-completion-index': String(index),
        ...annotations,
      },
      ownerReferences: [{ controller: true, uid: owner }],
      deletionTimestamp,
    },
    spec,
    status,
  });
}

const leader = (options = {}) => pod(0, { nodeName: 'n1', ...options });

describe('asking for exclusive placement', () => {
  const built = (onJobSet, onTemplate, template = {}) =>
    describedJobs(
      jobSet(
        [entry('a', 1, { jobMetadata: { annotations: onTemplate }, pod: template })],
        {},
        { annotations: onJobSet },
      ),
    )[0].build();

  for (const [name, onJobSet, onTemplate, topology, flag] of [
    ['on the JobSet reaches its pods', EXCLUSIVE, {}, 'rack'],
    ['on a Job template wins', EXCLUSIVE, { [TOPOLOGY]: 'zone' }, 'zone'],
    [
      'brings the strategy flag along',
      { ...EXCLUSIVE, [STRATEGY]: 'yes' },
      { [TOPOLOGY]: 'zone' },
      'zone',
      'yes',
    ],
    ['leaves behind a flag that stands alone', { [STRATEGY]: 'yes' }, EXCLUSIVE, 'rack'],
  ]) {
    it(name, () => {
      const { metadata, spec } = built(onJobSet, onTemplate);
      for (const { labels, annotations } of [metadata, spec.template.metadata]) {
        expect([annotations[TOPOLOGY], annotations[STRATEGY], labels[TOPOLOGY]]).to.deep.equal([
          topology,
          flag,
          undefined,
        ]);
      }
    });
  }

  it('with the flag selects and tolerates the nodes reserved for the Job', () => {
    const own = { nodeSelector: { pool: 'tpu' }, tolerations: [{ key: 'tpu' }] };
    expect(built({ ...EXCLUSIVE, [STRATEGY]: '' }, {}, own).spec.template.spec).to.deep.include({
      nodeSelector: { pool: 'tpu', 'alpha.jobset.sigs.k8s.io/namespaced-job': 'default_js-a-0' },
      tolerations: [
        { key: 'tpu' },
        { key: 'alpha.jobset.sigs.k8s.io/no-schedule', operator: 'Exists', effect: 'NoSchedule' },
      ],
    });
    expect(built(EXCLUSIVE, {}, own).spec.template.spec).to.deep.include(own);
  });
});

describe('the pod webhooks', () => {
  const { defaults, validate } = plugin.companions[0].admission;
  const objections = (subject, objects) =>
    [...validate(subject, admissionContext(plugin, { objects }))].map(({ message }) => message);
  function mutated(subject, objects = []) {
    const draft = clone(subject);
    defaults(draft, admissionContext(plugin, { objects }));
    return draft;
  }

  it("ignore a pod that is no JobSet's, or that goes to reserved nodes", () => {
    for (const annotations of [
      { ...EXCLUSIVE, [key('jobset-name')]: undefined },
      { ...EXCLUSIVE, [STRATEGY]: '' },
    ]) {
      const subject = pod(1, { annotations, priority: 5 });
      expect(mutated(subject, [leader(), NODE])).to.deep.equal(subject);
      expect(objections(subject, [])).to.be.empty;
    }
  });

  it('label any other pod with its priority, as a valid label value', () => {
    const labelled = (priority) =>
      mutated(pod(1, { annotations: {}, priority })).metadata.labels[key('priority')];
    expect([0, 100, -10, undefined].map(labelled)).to.deep.equal(['0', '100', 'minus-10', undefined]);
  });

  it('place no pod that did not ask for it', () => {
    expect(mutated(pod(0, { annotations: {} })).spec).to.deep.equal({});
  });

  it('draw a leader to its own Job and away from others of its priority, once', () => {
    const terms = (...list) => ({ requiredDuringSchedulingIgnoredDuringExecution: list });
    const term = (...matchExpressions) => ({
      labelSelector: { matchExpressions },
      topologyKey: 'rack',
      namespaceSelector: {},
    });
    const placed = mutated(pod(0, { priority: 7, affinity: { podAffinity: terms({ topologyKey: 'own' }) } }));
    expect(placed.spec.affinity).to.deep.equal({
      podAffinity: terms(
        { topologyKey: 'own' },
        term({ key: key('job-key'), operator: 'In', values: ['k'] }),
      ),
      podAntiAffinity: terms(
        term(
          { key: key('job-key'), operator: 'Exists' },
          { key: key('job-key'), operator: 'NotIn', values: ['k'] },
          { key: key('priority'), operator: 'In', values: ['7'] },
        ),
      ),
    });
    expect(mutated(placed)).to.deep.equal(placed);
    expect(objections(placed, [])).to.be.empty;
  });

  it("send a follower to its live leader's domain", () => {
    const gone = [
      { status: { phase: 'Failed' } },
      { status: { phase: 'Succeeded' } },
      { deletionTimestamp: EARLIER },
    ];
    const objects = [...gone.map(leader), leader(), NODE];
    const placed = mutated(pod(1, { nodeSelector: { pool: 'tpu' } }), objects);
    expect(placed.spec).to.deep.equal({ nodeSelector: { pool: 'tpu', rack: 'r1' } });
    expect(objections(placed, objects)).to.be.empty;
  });

  for (const [when, objects, why] of [
    ['there is no leader', [NODE], 'does not exist yet'],
    ['the leader is pending', [pod(0), NODE], 'not yet placed'],
    ['there are two leaders', [leader(), leader(), NODE], '2 live leader pods'],
    ["the leader is an earlier Job's", [leader({ owner: 'old' }), NODE], 'another owner'],
    ["the leader's node is gone", [leader()], 'n1, which does not exist'],
    ["the leader's node lacks the label", [leader(), node({})], 'no label rack'],
  ] as any) {
    it(`refuse a follower when ${when}`, () => {
      expect(objections(mutated(pod(1), objects), objects).join()).to.include(why);
    });
  }

  it('refuse a follower that lacks the selector', () => {
    expect(objections(pod(1), [leader(), NODE]).join()).to.include('rack=r1');
  });
});

describe('repairing exclusive placement', () => {
  const follower = (index, rack, options = {}) => pod(index, { nodeSelector: { rack }, ...options });
  const workload = jobSet([entry('a')]);
  const owner = (annotations) => job('a-0', 'ready', { spec: { template: { metadata: { annotations } } } });
  const evicted = (objects) =>
    [...plugin.effects(workload, observed(workload, [owner(EXCLUSIVE)], { objects }))].map(
      (effect: any) => `${effect.pod.metadata.name} ${effect.reason}`,
    );

  it('evicts every follower, and not the leader, when one selects another domain or none', () => {
    for (const stray of ['r2', undefined]) {
      expect(evicted([leader(), follower(1, 'r1'), follower(2, stray), NODE])).to.deep.equal([
        'pod-1 ExclusivePlacementViolation',
        'pod-2 ExclusivePlacementViolation',
      ]);
    }
  });

  for (const [when, objects] of [
    ['all agree', [leader(), follower(1, 'r1'), NODE]],
    [
      'the stray is already leaving',
      [leader(), follower(1, 'r1'), follower(2, 'r2', { deletionTimestamp: EARLIER }), NODE],
    ],
    ["the stray is another Job's", [leader(), follower(1, 'r1'), follower(2, 'r2', { owner: 'old' }), NODE]],
    ['the leader is leaving', [leader({ deletionTimestamp: EARLIER }), follower(1, 'r2'), NODE]],
    ['the leader is pending', [pod(0), follower(1, 'r2'), NODE]],
    ["the leader's domain is unknown", [leader(), follower(1, 'r2'), node({})]],
  ]) {
    it(`evicts nothing when ${when}`, () => expect(evicted(objects)).to.be.empty);
  }

  it('evicts nothing once the JobSet has finished', () => {
    const finished = { ...workload, status: { conditions: [condition('Failed', 'True')] } };
    const objects = [leader(), follower(1, 'r2'), NODE];
    expect([...plugin.effects(finished, observed(finished, [owner(EXCLUSIVE)], { objects }))]).to.be.empty;
  });

  it('reads no pods for a Job on reserved nodes, or one that asks for nothing', () => {
    for (const annotations of [{ ...EXCLUSIVE, [STRATEGY]: '' }, {}]) {
      const seen = { ...observed(workload, [owner(annotations)]), list: () => expect.fail('pods were read') };
      expect([...plugin.effects(workload, seen)]).to.be.empty;
    }
  });
});

describe('a suspended Job whose old pods still terminate', () => {
  for (const [behaviour, annotations, pool, terminating, held] of [
    ['waits for them when its leader is to go elsewhere', EXCLUSIVE, 'new', 1, true],
    ['resumes once they have gone', EXCLUSIVE, 'new', 0, false],
    ['resumes at once on the same nodes', EXCLUSIVE, 'old', 1, false],
    ['resumes at once without exclusive placement', {}, 'new', 1, false],
  ]) {
    it(behaviour, () => {
      const template = { metadata: { annotations }, spec: { nodeSelector: { pool: 'old' } } };
      const stopped = job('a-0', 'new', { spec: { suspend: true, template }, status: { terminating } });
      const resumed = jobSet([entry('a', 1, { pod: { nodeSelector: { pool } } })]);
      expect(describedJobs(resumed, [stopped])[0].held).to.equal(held);
    });
  }
});

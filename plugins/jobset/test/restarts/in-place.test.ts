import plugin from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { entry, jobSet, key, observed } from '../support/fixtures.ts';

const failurePolicy = { maxRestarts: 3, restartStrategy: 'InPlaceRestart' };
const workload = (status, policy = failurePolicy) =>
  jobSet([entry('a', 1, { job: { parallelism: 2 } }), entry('b')], { failurePolicy: policy }, { status });

function pod(attempt, status = {}, uid = 'js-uid') {
  const annotations = attempt === undefined ? {} : { [key('in-place-restart-attempt')]: String(attempt) };
  const labels = { [key('jobset-name')]: 'js', [key('jobset-uid')]: uid };
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: `on-${attempt}`, labels, annotations }, status };
}

const pods = (...attempts) => attempts.map((attempt) => pod(attempt));
const seeing = (stored, objects, InPlaceRestart = true) =>
  observed(stored, [], { objects, gates: { InPlaceRestart } });
const decision = (objects, status = {}): any =>
  plugin.decide(workload(status), seeing(workload(status), objects));
const current = (attempt) => ({ currentInPlaceRestartAttempt: attempt });
const previous = (attempt) => ({ previousInPlaceRestartAttempt: attempt });

describe('restarting in place', () => {
  for (const [name, objects, status, expected] of [
    ['releases the workers once every pod is on one attempt', pods(0, 0, 0), {}, current(0)],
    ['releases a later attempt, up to maxRestarts', pods(3, 3, 3), current(2), current(3)],
    ['decides nothing twice', pods(1, 1, 1), current(1), undefined],
    ['waits for a pod that has not reported', pods(0, 0, undefined), {}, undefined],
    ['gives an attempt up when one pod has moved on', pods(0, 1, 0), current(0), previous(0)],
    ['gives it up while pods are missing', pods(2), {}, previous(1)],
    ['never lowers the attempt given up', pods(1, 0, 0), previous(1), undefined],
    ['ignores failed pods', [...pods(1, 1, 1), pod(0, { phase: 'Failed' })], {}, current(1)],
    ['ignores the pods of a deleted namesake', [...pods(0, 0, 0), pod(9, {}, 'old-uid')], {}, current(0)],
    ['changes nothing while a value is garbled', pods(0, 1, -1), {}, undefined],
    [
      'does not count restarts that ignored the limit',
      pods(4, 4, 4),
      { restarts: 2, restartsCountTowardsMax: 1 },
      current(4),
    ],
    [
      'lets a container restart maxRestarts times',
      [pod(0, { containerStatuses: [{ restartCount: 3 }] })],
      {},
      undefined,
    ],
  ]) {
    it(name, () => expect(decision(objects, status)).to.deep.equal(expected));
  }

  for (const [what, objects] of [
    ['an attempt', pods(4, 4, 4)],
    ["a container's restarts", [pod(0, { containerStatuses: [{ restartCount: 0 }, { restartCount: 4 }] })]],
    ["an init container's restarts", [pod('x', { initContainerStatuses: [{ restartCount: 4 }] })]],
  ]) {
    it(`fails the JobSet on ${what} above maxRestarts`, () => {
      expect(decision(objects)).to.have.all.keys('terminalState', 'conditions');
      expect(decision(objects).conditions[0]).to.include({ type: 'Failed', reason: 'ReachedMaxRestarts' });
    });
  }

  it('reads no pods without the gate, or under another strategy', () => {
    const list = () => expect.fail('pods were read');
    for (const [stored, gate] of [
      [workload({}), false],
      [workload({}, { ...failurePolicy, restartStrategy: 'Recreate' }), true],
    ]) {
      expect(plugin.decide(stored, { ...seeing(stored, [], gate), list })).to.equal(undefined);
    }
  });

  it('says why the agents are kept waiting', () => {
    const warnings = (objects, gate = true): any[] => [
      ...plugin.effects(workload({}), seeing(workload({}), objects, gate)),
    ];
    expect(warnings(pods(0, 'soon'))[0].message).to.include('on-soon');
    expect(warnings([], false)[0].reason).to.equal('FeatureGateDisabled');
    expect(warnings(pods(0, 1))).to.be.empty;
  });
});

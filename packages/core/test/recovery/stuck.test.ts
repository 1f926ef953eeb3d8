import { pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { Gang } from '../support/gang.ts';

const waiting = (reason) => () => ({
  phase: 'Pending',
  containerStatuses: [{ name: 'main', state: { waiting: { reason, message: 'not found' } } }],
});
const unschedulable = () => ({
  phase: 'Pending',
  conditions: [
    { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: '0/3 nodes are available.' },
  ],
});
const nothing = () => {};

describe('a stuck workload', () => {
  for (const [reason, text, before, after = nothing] of [
    [
      'PodUnschedulable',
      '0/3 nodes are available. Add or free nodes',
      (gang) => (gang.statusOf = unschedulable),
    ],
    [
      'PodCannotStart',
      'Pod f-job-0 on node node-f-job-0 cannot start: ErrImagePull',
      (gang) => (gang.statusOf = waiting('ErrImagePull')),
    ],
    ['PodNotCreated', 'Job f-job-0 lacks pods: exceeded quota', (gang) => (gang.refusal = 'exceeded quota')],
    [
      'ChildRefused',
      'Cannot create Job',
      (gang) =>
        (gang.intercept = ({ action, kind }) =>
          action === 'create' && kind.kind === 'Job'
            ? { outcome: 'refused', message: 'no', code: 403 }
            : undefined),
    ],
    [
      'ChildNotEnding',
      'Pod f-job-1 on node node-f-job-1 has not ended',
      nothing,
      (gang) => gang.endJob('f-job-1', 'FailureTarget'),
    ],
    ['PodDead', 'Pod f-pod-0 on node node-f-pod-0 is dead', nothing, (gang) => gang.failPod('f-pod-0')],
    [
      'PodStuckTerminating',
      'Pod f-pod-0 on node node-f-pod-0',
      nothing,
      (gang) => gang.change(pods, 'f-pod-0', ({ metadata }) => (metadata.deletionTimestamp = gang.stamp)),
    ],
  ]) {
    it(`says ${reason} in time, once, and until it is suspended`, async () => {
      const gang = await Gang.started({ spec: { pods: 1 } }, before);
      after(gang);
      await gang.settle();
      expect(gang.condition('Stuck')).to.equal(undefined);
      await gang.pass(60, 15);
      expect(gang.condition('Stuck')).to.include({ reason });
      expect(gang.condition('Stuck').message).to.include(text);
      expect(gang.result.stuck?.reason).to.equal(reason === 'ChildRefused' ? undefined : reason);
      const writes = gang.sent.length;
      gang.crash();
      await gang.pass(10);
      expect(gang.sent.slice(writes)).to.eql([]);
      gang.intercept = () => undefined;
      await gang.edit({ suspend: true }).settle();
      expect(gang.condition('Stuck')).to.equal(undefined);
    });
  }

  it('is not one whose pods are merely slow to start', async () => {
    const gang = await Gang.started({}, (each) => (each.statusOf = waiting('ContainerCreating')));
    expect((await gang.pass(600, 60)).workload.status?.conditions).to.equal(undefined);
  });
});

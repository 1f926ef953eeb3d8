import { expect } from 'chai';
import { exited, jobOf, pod, podsOf, running, terminating, torch } from '../support/objects.ts';
import { at, described, reconciled, withPolicy } from '../support/table.ts';

const under = (restartPolicy: string) => torch({ Master: 1, Worker: { restartPolicy } });
const disrupted = (reason: string) => ({
  ...exited(137),
  conditions: [{ type: 'DisruptionTarget', status: 'True', reason }],
});
const outdated = (job, children) =>
  described(job, { children }).flatMap(({ name, outdated }) => (outdated ? name : []));
const done = { phase: 'Succeeded' };
const failed = { phase: 'Failed' };

describe('the outcome of a job', () => {
  const cases: [string, object, Record<string, object>, string][] = [
    ['the Master succeeded', torch(), { 'master-0': done, 'worker-0': running }, 'Succeeded'],
    ['it did so as a Worker failed', under('Never'), { 'worker-0': failed, 'master-0': done }, 'Succeeded'],
    [
      'only its Workers succeeded',
      torch(),
      { 'master-0': running, 'worker-0': done, 'worker-1': done },
      'Running',
    ],
    [
      'one of two Workers succeeded',
      torch({ Worker: 2 }),
      { 'worker-0': done, 'worker-1': running },
      'Running',
    ],
    ['both did', torch({ Worker: 2 }), { 'worker-0': done, 'worker-1': done }, 'Succeeded'],
    ['one elastic Worker did', torch({ Worker: 2, elasticPolicy: {} }), { 'worker-1': done }, 'Succeeded'],
    [
      'a surplus one did',
      torch({ Worker: 1, elasticPolicy: {} }),
      { 'worker-0': running, 'worker-1': done },
      'Running',
    ],
    ['a surplus one failed', under('Never'), { 'worker-1': failed }, 'Created'],
    ['it is scaled to zero', torch({ Worker: 0 }), {}, 'Created'],
    ['a Worker failed under Never', under('Never'), { 'worker-0': exited(137) }, 'Failed'],
    ['under OnFailure', under('OnFailure'), { 'worker-0': exited(1) }, 'Restarting'],
    ['under Always', under('Always'), { 'worker-0': exited(1) }, 'Restarting'],
    ['with code 127 under ExitCode', under('ExitCode'), { 'worker-0': exited(127) }, 'Failed'],
    ['with code 128', under('ExitCode'), { 'worker-0': exited(128) }, 'Restarting'],
    ["with only a sidecar's code", under('ExitCode'), { 'worker-0': exited(1, 'sidecar') }, 'Restarting'],
    [
      'its kubelet evicted a Worker under Never',
      under('Never'),
      { 'worker-0': disrupted('TerminationByKubelet') },
      'Failed',
    ],
    [
      'the node of that Worker has gone',
      under('Never'),
      { 'worker-0': disrupted('DeletionByPodGC') },
      'Created',
    ],
    ['worker 0 succeeded', jobOf('tfjob', { PS: 1, Worker: 2 }), { 'worker-0': done }, 'Succeeded'],
    ['worker 1 did', jobOf('tfjob', { Worker: 2 }), { 'worker-0': running, 'worker-1': done }, 'Running'],
    [
      'worker 0 did under AllWorkers',
      jobOf('tfjob', { Worker: 2, successPolicy: 'AllWorkers' }),
      { 'worker-0': done, 'worker-1': running },
      'Running',
    ],
    [
      'worker 0 did beside a Chief',
      jobOf('tfjob', { Chief: 1, Worker: 1 }),
      { 'chief-0': running, 'worker-0': done },
      'Running',
    ],
    [
      'a parameter server failed',
      jobOf('tfjob', { PS: 1, Worker: 1, enableDynamicWorker: true }),
      { 'ps-0': failed },
      'Failed',
    ],
    [
      'a dynamic worker failed',
      jobOf('tfjob', { Worker: 2, enableDynamicWorker: true }),
      { 'worker-0': running, 'worker-1': failed },
      'Running',
    ],
    [
      'a type of its own failed',
      jobOf('tfjob', { Worker: 1, Board: 1 }),
      { 'worker-0': running, 'board-0': failed },
      'Running',
    ],
    [
      'a pod failed under OnFailure',
      jobOf('xgboostjob', { Master: { restartPolicy: 'OnFailure' } }),
      { 'master-0': failed },
      'Failed',
    ],
    [
      'a pod was killed under ExitCode',
      jobOf('xgboostjob', { Master: { restartPolicy: 'ExitCode' } }),
      { 'master-0': exited(137, 'xgboost') },
      'Restarting',
    ],
    [
      'one of two Masters succeeded',
      jobOf('paddlejob', { Master: 2 }),
      { 'master-0': done, 'master-1': running },
      'Running',
    ],
    ['a pod failed', jobOf('paddlejob', { Worker: 1 }), { 'worker-0': failed }, 'Restarting'],
    ['a pod failed', jobOf('jaxjob', { Worker: 1 }), { 'worker-0': failed }, 'Failed'],
  ];
  for (const [title, job, pods, expected] of cases) {
    it(`is ${expected} for a ${job.kind} when ${title}`, () => {
      const { state, status } = reconciled(job, podsOf(pods));
      expect(state).to.equal(expected);
      expect(status.completionTime).to.equal(['Succeeded', 'Failed'].includes(expected) ? at(0) : undefined);
    });
  }

  it('does not follow from how a deleted pod exits', () => {
    const leaving = [pod('master-0', exited(0), terminating), pod('worker-0', exited(143), terminating)];
    expect(reconciled(withPolicy(under('Never'), { backoffLimit: 0 }), leaving).state).to.equal('Created');
  });

  it('names the pod, its code and its reason', () => {
    const { message } = reconciled(under('Never'), [pod('worker-0', { ...exited(137), reason: 'Evicted' })]);
    expect(message).to.equal('Pod net-worker-0 failed with exit code 137 (Evicted)');
  });

  it('is a failure at the deadline, which counts from each resume and not while suspended', () => {
    const first = reconciled(withPolicy(torch(), { activeDeadlineSeconds: 10 }));
    expect(first.effects).to.eql([{ type: 'wake', at: new Date(at(10)) }]);
    expect([9, 10].map((second) => reconciled(first.job, [], second).state)).to.eql(['Created', 'Failed']);
    const suspended = reconciled(withPolicy(first.job, { suspend: true }), [], 20);
    const resumed = reconciled(withPolicy(suspended.job, { suspend: false }), [], 30);
    expect([suspended.state, resumed.state]).to.eql(['Suspended', 'Created']);
    expect(resumed.effects).to.eql([{ type: 'wake', at: new Date(at(40)) }]);
    expect(reconciled(withPolicy(torch(), { activeDeadlineSeconds: 2 ** 62 })).effects).to.eql([]);
  });

  describe('under a backoff limit', () => {
    const restarted = (restartCount: number) => ({
      ...running,
      containerStatuses: [{ restartCount }],
      initContainerStatuses: [{ restartCount }],
    });
    const limits: [number | undefined, string, number, boolean][] = [
      [undefined, 'OnFailure', 100, false],
      [0, 'OnFailure', 0, false],
      [0, 'OnFailure', 1, true],
      [3, 'OnFailure', 1, false],
      [2, 'OnFailure', 1, true],
      [2, 'Never', 1, false],
    ];
    for (const [backoffLimit, policy, each, fails] of limits) {
      it(`of ${backoffLimit} is ${fails ? 'a' : 'no'} failure after ${2 * each} restarts under ${policy}`, () => {
        const { state } = reconciled(withPolicy(under(policy), { backoffLimit }), [
          pod('worker-0', restarted(each)),
        ]);
        expect(state).to.equal(fails ? 'Failed' : 'Created');
      });
    }

    it('fails a job with a failed dynamic worker only if it is 0', () => {
      const pods = podsOf({ 'worker-0': running, 'worker-1': failed, 'worker-2': failed });
      const job = jobOf('tfjob', { Worker: 3, enableDynamicWorker: true });
      const states = [0, 1].map((backoffLimit) => reconciled(withPolicy(job, { backoffLimit }), pods).state);
      expect(states).to.eql(['Failed', 'Running']);
    });

    const attempt = (n: number) => [pod('worker-0', exited(137), { uid: `attempt-${n}` })];

    for (const backoffLimit of [0, 1, 3]) {
      it(`of ${backoffLimit} allows as many replacements, and counts each pod once`, () => {
        let job = withPolicy(under('ExitCode'), { backoffLimit });
        for (let n = 0; n < backoffLimit; n++) {
          const first = reconciled(job, attempt(n));
          const again = reconciled(first.job, attempt(n));
          expect([first.state, first.status.replacedPods.count]).to.eql(['Restarting', n + 1]);
          expect(first.counted).to.include('restarted');
          expect([again.status, again.counted]).to.eql([first.status, []]);
          job = again.job;
        }
        expect(reconciled(job, attempt(backoffLimit)).state).to.equal('Failed');
      });
    }

    it('starts afresh after a suspension', () => {
      const { job } = reconciled(under('ExitCode'), attempt(0));
      expect(reconciled(withPolicy(job, { suspend: true }), attempt(1)).status).not.to.have.property(
        'replacedPods',
      );
    });

    it('replaces no pod that has yet to be counted, unless the CRD keeps no count', () => {
      const { job } = reconciled(under('ExitCode'), attempt(0));
      expect([outdated(job, attempt(0)), outdated(job, attempt(1))]).to.eql([['net-worker-0'], []]);
      expect(outdated(under('ExitCode'), attempt(1))).to.eql(['net-worker-0']);
    });
  });
});

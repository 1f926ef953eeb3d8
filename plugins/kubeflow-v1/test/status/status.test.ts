import { expect } from 'chai';
import * as fc from 'fast-check';
import { exited, jobOf, pending, pod, podsOf, running, terminating, torch } from '../support/objects.ts';
import { at, reconciled, summary, withPolicy } from '../support/table.ts';

const all = (status: object) => podsOf({ 'master-0': status, 'worker-0': status, 'worker-1': status });
const countsOf = ({ replicaStatuses }) =>
  Object.fromEntries(
    Object.entries(replicaStatuses).map(([type, { selector, ...counts }]) => [type, counts]),
  );
const reasonsOf = (events) => events.map(({ severity, reason }) => `${severity} ${reason}`);

describe('the status of a job', () => {
  it('tells a whole life, with one Event and one count for each step', () => {
    const suspend = (value: boolean) => (job) => withPolicy(job, { suspend: value });
    const same = (job) => job;
    const life: [(job) => object, object[], string[], string[], string[]][] = [
      [same, [], ['Created=True'], ['Normal PyTorchJobCreated'], ['created']],
      [same, all(running), ['Created=True', 'Running=True'], ['Normal PyTorchJobRunning'], []],
      [
        suspend(true),
        [],
        ['Created=True', 'Running=False', 'Suspended=True'],
        ['Normal PyTorchJobSuspended'],
        [],
      ],
      [
        suspend(false),
        all(pending),
        ['Running=False', 'Suspended=False', 'Created=True'],
        ['Normal PyTorchJobResumed'],
        [],
      ],
      [
        same,
        all(running),
        ['Suspended=False', 'Created=True', 'Running=True'],
        ['Normal PyTorchJobRunning'],
        [],
      ],
      [
        same,
        all(running).with(1, pod('worker-0', exited(1))),
        ['Suspended=False', 'Created=True', 'Restarting=True'],
        ['Normal ExitedWithCode', 'Warning PyTorchJobRestarting'],
        ['restarted'],
      ],
      [
        same,
        all(running),
        ['Suspended=False', 'Created=True', 'Running=True'],
        ['Normal PyTorchJobRunning'],
        [],
      ],
      [
        same,
        all(running).with(0, pod('master-0', exited(0))),
        ['Suspended=False', 'Created=True', 'Running=False', 'Succeeded=True'],
        ['Normal ExitedWithCode', 'Normal PyTorchJobSucceeded'],
        ['successful'],
      ],
    ];
    let job = torch();
    for (const [second, [edit, pods, conditions, events, counted]] of life.entries()) {
      const next = reconciled(edit(job), pods, second);
      expect([summary(next), reasonsOf(next.events), next.counted]).to.eql([conditions, events, counted]);
      job = next.job;
    }
    expect(job.status).to.include({ startTime: at(3), completionTime: at(7) });
    expect(countsOf(job.status)).to.eql({ Master: { succeeded: 1 }, Worker: { succeeded: 2 } });
  });

  const partly = podsOf({ 'master-0': running, 'worker-0': running, 'worker-1': pending });
  const readiness: [string, object, object[], boolean][] = [
    ['a Worker is pending', torch(), partly, false],
    ['its gang needs no more', withPolicy(torch(), { schedulingPolicy: { minAvailable: 2 } }), partly, true],
    [
      'it has the fewest elastic Workers',
      torch({ Master: 1, Worker: 2, elasticPolicy: { minReplicas: 1 } }),
      partly,
      true,
    ],
    ['it has fewer', torch({ Worker: 3, elasticPolicy: { minReplicas: 2 } }), partly, false],
    [
      'they lack their Master',
      torch({ Master: 1, Worker: 2, elasticPolicy: { minReplicas: 1 } }),
      all(running).slice(1),
      false,
    ],
  ];
  for (const [title, job, pods, runs] of readiness) {
    it(`is ${runs ? '' : 'not '}Running when ${title}`, () =>
      expect(reconciled(job, pods).state).to.equal(runs ? 'Running' : 'Created'));
  }

  it('stays Running while it grows, and is Restarting while a deleted pod is replaced', () => {
    const { status } = reconciled(torch(), all(running));
    expect(reconciled({ ...torch({ Master: 1, Worker: 3 }), status }, all(running)).state).to.equal(
      'Running',
    );
    const drained = reconciled(
      { ...torch(), status },
      all(running).with(2, pod('worker-1', running, terminating)),
    );
    expect([drained.state, countsOf(drained.status).Worker]).to.eql(['Restarting', { active: 1 }]);
  });

  it('counts the pods of a suspended job until their deletion has begun', () => {
    const { status } = reconciled(withPolicy(torch(), { suspend: true }), [
      pod('master-0'),
      pod('worker-0', running, terminating),
    ]);
    expect(countsOf(status)).to.eql({ Master: { active: 1 }, Worker: {} });
  });

  it('keeps its failures through a clean-up, and warns of pods that run on', () => {
    const job = torch({ Master: { restartPolicy: 'Never' }, Worker: 2 });
    const ended = reconciled(job, all(running).with(0, pod('master-0', exited(1))));
    expect(countsOf(ended.status)).to.eql({ Master: { failed: 1 }, Worker: { active: 2 } });
    expect(ended.effects.map(({ reason }) => reason)).to.eql(['PodsLeftRunning']);
    const cleaned = reconciled(ended.job, [], 1);
    expect([countsOf(cleaned.status), cleaned.effects]).to.eql([{ Master: { failed: 1 }, Worker: {} }, []]);
  });

  it('gives a completion time to a job that upstream failed without one', () => {
    const status = { conditions: [{ type: 'Failed', status: 'True' }] };
    expect(reconciled({ ...torch(), status }, [], 5).status).to.deep.include({
      ...status,
      completionTime: at(5),
    });
  });

  it('has a selector in the kinds that can be scaled', () => {
    const T = 'training.kubeflow.org/';
    expect(reconciled(torch()).status.replicaStatuses.Worker.selector).to.equal(
      `${T}job-name=net,${T}operator-name=pytorchjob-controller,${T}replica-type=worker`,
    );
    expect(reconciled(jobOf('tfjob', { WORKER: 1 })).status.replicaStatuses).to.eql({ Worker: {} });
  });

  it('warns of a pod that cannot start, and of a restart policy in a template', () => {
    const containerStatuses = [{ state: { waiting: { reason: 'ErrImagePull', message: 'not found' } } }];
    const { effects } = reconciled(torch({ Worker: { pod: { restartPolicy: 'Never' } } }), [
      pod('worker-0', { ...pending, containerStatuses }),
    ]);
    expect(effects.map(({ reason }) => reason)).to.eql(['ErrImagePull', 'SetPodTemplateRestartPolicy']);
  });

  it('settles in one reconcile, ends in a true condition and never changes its outcome, whatever happens', async () => {
    const state = fc.record({
      status: fc.constantFrom(pending, running, running, exited(0), exited(1), exited(137)),
      isDeleted: fc.boolean(),
    });
    const moment = fc.record({ suspend: fc.boolean(), states: fc.array(state, { maxLength: 3 }) });
    const policy = fc.constantFrom('Never', 'OnFailure', 'ExitCode');
    const property = fc.property(policy, fc.array(moment, { maxLength: 8 }), (restartPolicy, moments) => {
      let job = torch({
        Master: { restartPolicy },
        Worker: { replicas: 2, restartPolicy },
        runPolicy: { backoffLimit: 2 },
      });
      let outcome;
      for (const [second, { suspend, states }] of moments.entries()) {
        const pods = states.map(({ status, isDeleted }, n) =>
          pod(['master-0', 'worker-0', 'worker-1'][n], status, {
            uid: `${second}-${n}`,
            ...(isDeleted && terminating),
          }),
        );
        const next = reconciled(withPolicy(job, { suspend }), pods, second);
        const again = reconciled(next.job, pods, second + 1);
        expect([again.status.conditions, again.status.replicaStatuses, again.events]).to.eql([
          next.status.conditions,
          next.status.replicaStatuses,
          [],
        ]);
        const { conditions } = next.status;
        expect(conditions.at(-1).status).to.equal('True');
        expect(
          conditions.filter(({ type, status }) => type !== 'Created' && status === 'True'),
        ).to.have.length.at.most(1);
        if (outcome) expect(conditions).to.eql(outcome);
        else if (next.status.completionTime) outcome = conditions;
        job = next.job;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

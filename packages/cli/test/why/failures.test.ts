import { clone } from '@coxswain/sdk';
import { expect } from 'chai';
import { begin, beginRecovery, close, end } from '../../../core/src/recovery/history.ts';
import { draw } from '../../src/why/draw.ts';
import { at, isTrue, jobSet, mpiJob, ms, trainJob } from '../support/still-life.ts';

const VIEW = { nodes: 403, secrets: 403, leases: 403, workloads: 403 };
const OOM = {
  class: 'OutOfMemory',
  at: at(100),
  pod: 'w-a-0-1',
  node: 'n7',
  exitCode: 137,
  container: 'main',
  log: 'secret',
};
const started = (history, seconds = 0) => begin(history, { startedAt: at(seconds), accelerators: 8 });
const failing = (scene, name, seconds, ...more) => {
  const conditions = ['FailureTarget', ...more].map((type) =>
    isTrue(type, seconds, { reason: 'BackoffLimitExceeded' }),
  );
  scene.get('Job', name).status = { conditions };
};
const emptied = (scene) => ['Job', 'Pod'].forEach((kind) => scene.remove(kind));
const stuck = (scene, reason, message) =>
  (scene.workload.status = { conditions: [isTrue('Stuck', 0, { reason, message })] });

for (const [reader, refused] of Object.entries({
  'an administrator': {},
  'the role view': VIEW,
  'the role view, with no CRD for histories': { ...VIEW, workloadhistories: 404 },
})) {
  describe(`why, for ${reader},`, () => {
    const why = (scene, seconds) => Object.assign(scene, { refused }).why(seconds);

    it('adds no line for a healthy workload', async () => {
      const explanation = await why(trainJob(), 10);
      expect(explanation).to.deep.include({
        cause: 'running',
        pods: { ready: 2, wanted: 2 },
        restarts: 0,
        failure: undefined,
      });
      expect(draw({ ...explanation, forbidden: [] })).to.match(
        /\n\nTrainJob w is running, with 2 of 2 pods ready\.\n$/,
      );
    });

    it('blames the pod that failed first, and not the Job that is Failed first', async () => {
      const scene = jobSet(2);
      scene.fail('w-a-1-0', 8, { exitCode: 42, message: 'ECC\u001b[2J error' });
      scene.terminate('Pod', 'w-a-1-1', 8);
      failing(scene, 'w-a-1', 8);
      for (const name of ['w-a-0-0', 'w-a-0-1']) scene.fail(name, 14);
      failing(scene, 'w-a-0', 14, 'Failed');
      const { cause, summary, failure, pods } = await why(scene, 20);
      expect(cause).to.equal('pod-failed');
      expect(summary)
        .to.include('waits for Pod w-a-1-1 on node node-w-a-1-1 to end')
        .and.to.include('(Error: ECC\\x1b[2J error)');
      expect(failure.cause).to.include({
        pod: 'w-a-1-0',
        node: 'node-w-a-1-0',
        rank: 2,
        exitCode: 42,
        followers: 2,
      });
      expect(pods).to.eql({ ready: 0, wanted: 4 });
    });

    it('blames a drain, while the drained pod writes its checkpoint', async () => {
      const scene = jobSet(2, {}, { failurePolicy: { maxRestarts: 3 } });
      scene
        .get('Pod', 'w-a-0-0')
        .status.conditions.push(isTrue('DisruptionTarget', 5, { reason: 'EvictionByEvictionAPI' }));
      scene.terminate('Pod', 'w-a-0-0', 5);
      for (const name of ['w-a-1-0', 'w-a-1-1']) scene.fail(name, 6);
      failing(scene, 'w-a-1', 6, 'Failed');
      const { cause, failure } = await why(scene, 10);
      expect(cause).to.equal('pod-failed');
      expect(failure.cause).to.include({ class: 'Infrastructure', pod: 'w-a-0-0' });
    });

    it('names a dead MPI worker', async () => {
      const scene = mpiJob();
      scene.fail('w-worker-1', 3, { message: 'no hostkeys' });
      const explanation = await why(scene, 5);
      expect(explanation.cause).to.equal('pod-failed');
      expect(explanation.summary)
        .to.include('(worker, rank 1) on node node-w-worker-1')
        .and.to.include('no hostkeys');
      expect(draw(explanation)).to.include('\nReady: 2 of 3 pods.\n');
    });

    it('gives the first pod and the restarts of a workload that has failed', async () => {
      const scene = trainJob();
      scene.fail('w-a-0-1', 50, { exitCode: 137, reason: 'OOMKilled' });
      failing(scene, 'w-a-0', 50, 'Failed');
      const conditions = [isTrue('Failed', 51, { message: 'too many restarts' })];
      scene.get('JobSet', 'w').status = { restarts: 15, terminalState: 'Failed', conditions };
      scene.get('Job', 'w-a-0').metadata.labels['jobset.sigs.k8s.io/restart-attempt'] = '15';
      scene.workload.status = { conditions };
      const explanation = await why(scene, 60);
      expect(explanation).to.include({ cause: 'finished', restarts: 15, pods: undefined });
      expect(explanation.summary).to.include('too many restarts. OutOfMemory: pod w-a-0-1');
      expect(draw(explanation)).to.include('\nRestarts: 15.\n');
    });

    it('blames no pod of a workload that has succeeded', async () => {
      const scene = mpiJob();
      scene.fail('w-worker-0', 9);
      scene.workload.status = { conditions: [isTrue('Succeeded', 8)], completionTime: at(8) };
      expect(await why(scene, 10)).to.include({ cause: 'finished', failure: undefined });
    });

    it('names the pod that keeps a failed Job from ending, once its grace period is over', async () => {
      const scene = jobSet();
      scene.fail('w-a-0-0', 10);
      scene.terminate('Pod', 'w-a-0-1', 10);
      failing(scene, 'w-a-0', 10);
      expect((await why(scene, 54)).cause).to.equal('pod-failed');
      const explanation = await why(scene, 55);
      expect(explanation.cause).to.equal('terminating');
      expect(draw(explanation))
        .to.include('Job w-a-0  Failing')
        .and.to.include('grace period: Pod w-a-0-1 on node');
      expect(draw(explanation)).to.match(/^Last failure .*: Application: pod w-a-0-0/m);
    });

    it('names an old launcher that its successor waits for, and not one that has been replaced', async () => {
      const scene = mpiJob();
      const launcher = clone(scene.get('Pod', 'w-launcher-0'));
      scene.terminate('Pod', 'w-launcher-0', 10);
      expect((await why(scene, 20)).summary).to.include('2 of 3 pods ready, and waits for 1 old pod to stop');
      expect((await why(scene, 100)).cause).to.equal('terminating');
      scene.add({ ...launcher, metadata: { ...launcher.metadata, name: 'new', uid: 'new' } });
      expect((await why(scene, 100)).summary).to.equal('MPIJob w is running, with 3 of 3 pods ready.');
    });

    it('names a lost node, before and after its pod is evicted', async () => {
      const scene = trainJob();
      scene.silence('w-a-0-1', 100);
      const explanation = await why(scene, 110);
      expect(explanation).to.deep.include({ cause: 'node-lost', pods: { ready: 1, wanted: 2 } });
      expect(draw(explanation))
        .to.include('Pod w-a-0-1  Node lost')
        .and.to.include('on node node-w-a-0-1. Bring');
      scene.terminate('Pod', 'w-a-0-1', 400);
      expect((await why(scene, 401)).summary)
        .to.include('has lost a node')
        .and.to.include('--force');
    });

    it("gives a leader's scheduling failure, and only then the refusal of its followers", async () => {
      const scene = jobSet();
      scene.remove('Pod', 'w-a-0-1');
      const [job, leader] = [scene.get('Job', 'w-a-0'), scene.get('Pod', 'w-a-0-0')];
      job.status = { active: 1 };
      scene.warn(
        job,
        'FailedCreate',
        'Error creating: admission webhook "vpod.kb.io" denied the request: no label',
        5,
      );
      expect((await why(scene, 9)).summary).to.include('no label');
      delete leader.spec.nodeName;
      const unschedulable = {
        type: 'PodScheduled',
        status: 'False',
        reason: 'Unschedulable',
        message: 'no GPU',
      };
      leader.status = { phase: 'Pending', conditions: [unschedulable] };
      expect(await why(scene, 9)).to.deep.include({
        cause: 'no-matching-node',
        pods: { ready: 0, wanted: 2 },
      });
      scene.warn(
        job,
        'FailedCreate',
        'Error creating: admission webhook "policy.example.com" denied the request',
        6,
      );
      expect((await why(scene, 9)).summary).to.include('policy.example.com');
    });

    it("gives a TrainJob its Job's refusal, from the Event or else from the condition", async () => {
      const scene = trainJob();
      const message = 'Cannot create Job w-a-0: failed quota: limits must be set';
      emptied(scene);
      scene.warn(scene.get('JobSet', 'w'), 'FailedCreate', message, 1);
      for (const change of [
        () => {},
        () => [scene.remove('Event', ''), stuck(scene, 'ChildRefused', message)],
      ]) {
        change();
        const explanation = await why(scene, 60);
        expect(explanation).to.deep.include({ cause: 'refused-child', pods: { ready: 0, wanted: 2 } });
        expect(explanation.summary).to.include(message);
      }
    });

    it('follows a recovery by its Warning alone', async () => {
      const scene = trainJob();
      const message = 'Attempt 3 failed. Job w-a-0 failed (BackoffLimitExceeded). This is recovery 2 of 5.';
      scene.warn(
        scene.workload,
        'AttemptFailed',
        'Attempt 1 failed. A. This is recovery 1 of 100 for faults of the infrastructure.',
        9,
      );
      scene.warn(scene.workload, 'AttemptFailed', message, 100);
      const children = scene.objects.filter(({ kind }) => kind === 'Job' || kind === 'Pod');
      emptied(scene);
      const explanation = await why(scene, 120);
      expect(explanation).to.deep.include({ cause: 'recovering', restarts: 3, recovery: { attempt: 3 } });
      expect(explanation.summary).to.match(
        /after its back-off\. Job w-a-0 failed \(BackoffLimitExceeded\)\.$/,
      );
      expect((await why(scene, 500)).cause).to.equal('no-operator');
      for (const child of children)
        scene.add({ ...child, metadata: { ...child.metadata, creationTimestamp: at(130) } });
      expect(await why(scene, 140)).to.include({ cause: 'running', restarts: 3, recovery: undefined });
    });

    it("takes no Warning about a child's failure for its refusal", async () => {
      const scene = jobSet();
      emptied(scene);
      scene.warn(
        scene.workload,
        'RestartJobSetFailurePolicyAction',
        'Job w-a-0 failed (BackoffLimitExceeded)',
        1,
      );
      scene.warn(scene.workload, 'PodNotCreated', 'Job w-a-0 lacks pods', 1);
      expect((await why(scene, 2)).cause).to.equal('no-operator');
    });

    it('counts containers that restart in place, and gives their last end', async () => {
      const scene = jobSet();
      const lastState = { terminated: { exitCode: 3, finishedAt: at(7) } };
      scene.get('Pod', 'w-a-0-0').status.containerStatuses = [{ name: 'main', restartCount: 4, lastState }];
      const text = draw(await why(scene, 10));
      expect(text)
        .to.include('Restarts: 0, and 4 of containers in place.')
        .and.to.include('with exit code 3');
    });

    it('wants no pod that has succeeded', async () => {
      const scene = jobSet();
      scene.get('Pod', 'w-a-0-0').status = { phase: 'Succeeded' };
      scene.get('Job', 'w-a-0').status = { active: 1, ready: 1, succeeded: 1 };
      expect((await why(scene, 10)).summary).to.include('1 of 1 pod ready');
    });
  });
}

describe('why, with a history,', () => {
  const recovering = (history) => ({ ...beginRecovery(started(history), ms(101), OOM), restartsAt: at(200) });

  it('follows a recovery through its stop and its back-off, until an operator should have ended it', async () => {
    const scene = trainJob();
    scene.record(recovering);
    scene.remove('Pod', 'w-a-0-1');
    for (const [kind, name] of [
      ['Job', 'w-a-0'],
      ['Pod', 'w-a-0-0'],
    ])
      scene.terminate(kind, name, 101);
    expect((await scene.why(110)).summary).to.include(
      `waits for 1 old pod to stop and backs off until ${at(200)}. OutOfMemory`,
    );
    expect(draw(await scene.why(300)))
      .to.include('still terminating')
      .and.to.include('A recovery from attempt 1 is under way.');
    emptied(scene);
    const explanation = await scene.why(150);
    expect(explanation).to.deep.include({ cause: 'recovering', restarts: 1, pods: { ready: 0, wanted: 2 } });
    expect(explanation.recovery).to.eql({ attempt: 1, restartsAt: at(200) });
    expect(JSON.stringify(explanation)).not.to.include('secret');
    expect((await scene.why(216)).cause).to.equal('no-operator');
  });

  it("gives a TrainJob's recovery to one who asks about its JobSet", async () => {
    const scene = trainJob();
    scene.record(recovering);
    emptied(scene);
    const plugin = scene.plugins.all.find(({ name }) => name === 'jobset');
    expect((await scene.why(150, { ...scene.target, plugin })).cause).to.equal('recovering');
  });

  it('lets a suspension win', async () => {
    const scene = jobSet(1, {}, { suspend: true });
    scene.record(recovering);
    scene.remove('Pod');
    expect(await scene.why(150)).to.include({ cause: 'suspended', recovery: undefined });
  });

  it('prefers the recorded pod, which has gone, to its victim, and a later failure to both', async () => {
    const scene = jobSet();
    const { spec } = scene.record((history) => close(started(history), ms(105), 'Failed', OOM));
    scene.remove('Pod', 'w-a-0-1');
    scene.fail('w-a-0-0', 103);
    failing(scene, 'w-a-0', 103, 'Failed');
    scene.workload.status = { terminalState: 'Failed', conditions: [isTrue('Failed')] };
    expect((await scene.why(110)).summary).to.include('OutOfMemory: pod w-a-0-1 on node n7');
    spec.attempts[0].endedAt = at(102);
    expect((await scene.why(110)).failure.cause.pod).to.equal('w-a-0-0');
  });

  it('gives the last failure of a workload that runs again', async () => {
    const scene = jobSet();
    scene.record((history) => started(end(started(history), ms(101), 'Restarted', OOM), 101));
    expect(draw(await scene.why(200))).to.include(
      `ready.\nRestarts: 1.\nLast failure (attempt 1, ${at(100)}): OutOfMemory`,
    );
  });

  it('ignores that of an earlier namesake, and one of a later format', async () => {
    const scene = jobSet();
    scene.record(recovering, { ...scene.workload, metadata: { name: 'w', uid: 'earlier' } });
    scene.record((history) => ({ ...recovering(history), version: 2 }));
    expect(await scene.why(110)).to.include({ cause: 'running', restarts: 0, failure: undefined });
  });

  it('says that it may not be listed only where there is such a kind', async () => {
    const scene = Object.assign(jobSet(), { refused: { workloadhistories: 403 } });
    expect(await scene.why(1)).to.deep.include({
      cause: 'running',
      forbidden: ['workloadhistories.coxswain.dev'],
    });
    scene.unserved = ['workloadhistories'];
    expect((await scene.why(1)).forbidden).to.eql([]);
  });
});

describe('why', () => {
  it('takes a node that it can read at its word', async () => {
    const scene = jobSet();
    scene.silence('w-a-0-1', 100);
    scene.get('Node', 'node-w-a-0-1').status.conditions[0].status = 'True';
    expect((await scene.why(110)).summary).to.include('is running, with 1 of 2 pods ready');
    scene.remove('Node', 'node-w-a-0-1');
    expect((await scene.why(110)).cause).to.equal('node-lost');
  });

  for (const [reason, cause] of Object.entries({
    PodNotCreated: 'refused-child',
    PodUnschedulable: 'no-matching-node',
    PodCannotStart: 'container',
    PodDead: 'pod-failed',
    ChildNotEnding: 'pod-failed',
    NodeLost: 'node-lost',
    PodStuckTerminating: 'terminating',
    constructor: 'stuck',
  })) {
    it(`gives ${cause} for the condition's reason ${reason}, to one who may not list pods`, async () => {
      const scene = jobSet();
      stuck(scene, reason, 'Do this.');
      expect(draw(await scene.why(1))).to.include(
        `2 of 2 pods ready.\nThe operator says (${reason}): Do this.`,
      );
      scene.refused = { pods: 403 };
      expect(await scene.why(1)).to.include({ cause, summary: `JobSet w is stuck (${reason}): Do this.` });
    });
  }
});

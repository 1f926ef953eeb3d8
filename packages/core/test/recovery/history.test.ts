import { jobs } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { excerptOf } from '../../src/recovery/cause.ts';
import { evidenceIn, firstFailedAmong, runUpTo } from '../../src/recovery/evidence.ts';
import {
  begin,
  beginRecovery,
  emptyHistory,
  endRecovery,
  stamp,
  withCause,
} from '../../src/recovery/history.ts';
import { factsOf } from '../../src/recovery/pod-facts.ts';

const SEED = { seed: 7, numRuns: 100 };
const CLASSES = fc.constantFrom('Application', 'OutOfMemory', 'Infrastructure');

describe('a history', () => {
  it('keeps the first and the last 20 attempts, and totals over all, also when causes are corrected', async () => {
    const attempt = fc.record({ guess: CLASSES, truth: CLASSES, node: fc.nat(40), seconds: fc.nat(2000) });
    await fc.assert(
      fc.asyncProperty(fc.array(attempt, { minLength: 1, maxLength: 90, size: 'max' }), async (attempts) => {
        let [history, now] = [emptyHistory({ metadata: {} }), 0];
        for (const { guess, truth, node, seconds } of attempts) {
          history = begin(history, { startedAt: stamp(now), accelerators: 2 });
          now += seconds * 1000;
          history = withCause(beginRecovery(history, now, { class: guess, node: 'other' }), {
            class: truth,
            node: `n${node}`,
          });
          expect(Date.parse(history.restartsAt) - now).to.be.within(0, 300_000);
          now = Date.parse(history.restartsAt);
          history = endRecovery(history, now);
        }
        const numbers = attempts
          .map((_, index) => index + 1)
          .filter((number) => number <= 20 || number > attempts.length - 20);
        expect(history.attempts.map(({ number }) => number)).to.eql(numbers);
        const free = attempts.filter(({ truth }) => truth === 'Infrastructure').length;
        expect(history.totals).to.include({
          attempts: attempts.length,
          recoveries: attempts.length - free,
          infrastructureRecoveries: free,
        });
        expect(Object.values(history.totals.acceleratorSeconds).reduce((a, b) => a + b)).to.equal(
          (2 * now) / 1000,
        );
        expect(history.suspects).to.have.length.at.most(16);
      }),
      SEED,
    );
  });

  it('keeps at most 50 lines and 4 KiB of a log, with no control character but the line feed', async () => {
    const lines = fc.array(fc.string({ unit: 'binary', maxLength: 200, size: 'max' }), {
      maxLength: 80,
      size: 'max',
    });
    await fc.assert(
      fc.asyncProperty(lines, async (all) => {
        const excerpt = excerptOf([...all, 'the end'].join('\n'));
        expect(Buffer.byteLength(excerpt)).to.be.at.most(4096);
        expect(excerpt.split('\n')).to.have.length.at.most(50);
        expect(excerpt)
          .to.match(/the end$/)
          .and.not.match(/(?!\n)\p{Cc}/u);
      }),
      SEED,
    );
  });
});

describe("a pod's failure", () => {
  const ended = (exitCode, second, reason = 'Error') => ({
    terminated: { exitCode, reason, finishedAt: stamp(second * 1000) },
  });
  const disrupted = (reason, second) => [
    { type: 'DisruptionTarget', status: 'True', reason, lastTransitionTime: stamp(second * 1000) },
  ];
  const podOf = ({
    name = 'p',
    deletedAt = undefined,
    state = {},
    lastState = {},
    sidecar = {},
    ...status
  }) => ({
    metadata: {
      name,
      ...(deletedAt && { deletionTimestamp: stamp((deletedAt + 30) * 1000), deletionGracePeriodSeconds: 30 }),
    },
    spec: {
      restartPolicy: 'Never',
      containers: [{ name: 'main' }],
      initContainers: [{ name: 'proxy', restartPolicy: 'Always' }],
    },
    status: {
      phase: 'Running',
      containerStatuses: [{ name: 'main', state, lastState }],
      initContainerStatuses: [{ name: 'proxy', state: sidecar }],
      ...status,
    },
  });

  for (const [what, pod, expected] of [
    [
      'an exit code',
      { phase: 'Failed', state: ended(42, 5) },
      { class: 'Application', at: 5000, exitCode: 42 },
    ],
    ['an OOM kill', { phase: 'Failed', state: ended(137, 5, 'OOMKilled') }, { class: 'OutOfMemory' }],
    ['a restart in place', { lastState: ended(1, 5) }, { class: 'Application', isRestarted: true }],
    [
      'a drain that has begun',
      { deletedAt: 5, conditions: disrupted('EvictionByEvictionAPI', 5) },
      { class: 'Infrastructure', at: 5000 },
    ],
    [
      'a preemption that it obeyed',
      {
        phase: 'Succeeded',
        deletedAt: 5,
        state: ended(0, 9),
        conditions: disrupted('PreemptionByScheduler', 5),
      },
      { reason: 'PreemptionByScheduler' },
    ],
    [
      'a crash before a drain',
      {
        phase: 'Failed',
        deletedAt: 9,
        state: ended(3, 5),
        conditions: disrupted('EvictionByEvictionAPI', 9),
      },
      { class: 'Application' },
    ],
    [
      'an eviction by its kubelet',
      {
        phase: 'Failed',
        reason: 'Evicted',
        state: ended(137, 5),
        conditions: disrupted('TerminationByKubelet', 6),
      },
      { class: 'Infrastructure' },
    ],
    ['a plain deletion', { phase: 'Failed', deletedAt: 5, state: ended(143, 5) }, { isDeletion: true }],
    ['a disruption that may be called off', { conditions: disrupted('PreemptionByScheduler', 5) }, undefined],
    ['the end of a sidecar', { sidecar: ended(1, 5) }, undefined],
    ['a deletion after its success', { phase: 'Succeeded', deletedAt: 9, state: ended(0, 5) }, undefined],
  ]) {
    it(`is read from ${what}`, () => {
      const { failure } = factsOf(podOf(pod));
      if (expected) expect(failure).to.include(expected);
      else expect(failure).to.equal(undefined);
    });
  }

  it('stays what it was when the kubelet ends the grace period, which moves the time of the deletion', () => {
    for (const [before, expected] of [
      [{ deletedAt: 3 }, { isDeletion: true, at: 3000 }],
      [{}, { class: 'Application', at: 5000, exitCode: 2 }],
    ]) {
      const pod = podOf({ phase: 'Failed', state: ended(2, 5), ...before });
      const metadata = { name: 'p', deletionTimestamp: stamp(9000), deletionGracePeriodSeconds: 0 };
      const last = { ...pod, metadata };
      expect(factsOf(last, factsOf(last, factsOf(pod))).failure).to.include(expected);
      expect(factsOf(last).failure).to.include({ isDeletion: true });
    }
  });

  it('has a time that can be stored, whatever its grace period', () => {
    const metadata = { deletionTimestamp: stamp(9000), deletionGracePeriodSeconds: 2 ** 62 };
    expect(() => stamp(factsOf({ ...podOf({}), metadata }).failure.at)).not.to.throw();
  });

  it("is waited for while its pod ends, unless the pod's Job has counted it already", () => {
    const pods = [factsOf(podOf({ deletedAt: 5, conditions: disrupted('EvictionByEvictionAPI', 5) }))];
    const settlesAt = (podReplacementPolicy) => {
      const object = { spec: { podReplacementPolicy } };
      return firstFailedAmong([object], [{ kind: jobs, object, pods }], () => false, 6000).settlesAt;
    };
    expect(settlesAt('Failed')).to.be.above(new Date(35_000));
    expect(settlesAt('TerminatingOrFailed')).to.be.below(new Date(35_000));
  });

  it('is ordered by finish time, whatever the order of the cache, and an old one is not blamed', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.integer({ min: 1000, max: 1100 }), { minLength: 1 }),
        async (seconds) => {
          const pods = [...seconds, 5].map((second) =>
            factsOf(podOf({ name: `p${second}`, phase: 'Failed', state: ended(1, second) })),
          );
          const run = runUpTo(
            1_100_000,
            evidenceIn([{ kind: jobs, object: {}, pods }], () => false),
          );
          expect(run.map(({ at }) => at / 1000)).to.eql(seconds.toSorted());
        },
      ),
      SEED,
    );
  });
});

import { clone } from '@coxswain/sdk';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import * as fc from 'fast-check';
import plugin from '../../src/index.ts';
import { storedJob, storedJobSet } from '../support/fixtures.ts';

const at = (minute) => `2030-01-01T00:${String(minute).padStart(2, '0')}:00Z`;
const NOW = at(59);

function condition(type, status = 'True', minute = 1) {
  return {
    type,
    status,
    reason: `${type}Reason`,
    message: `${type} message`,
    lastTransitionTime: at(minute),
  };
}

/** The status that the core would store. `jobSet` is the JobSet's status; without it there is no JobSet. */
function nextStatus({ stored = undefined, jobSet = undefined, problems = [], now = NOW, ...spec }) {
  const job = storedJob({ status: stored, ...spec });
  const children = jobSet ? [storedJobSet({}, jobSet)] : [];
  const observed = observe(plugin, job, { children, problems, now: new Date(now) });
  return clone({ ...stored, ...plugin.status(job, observed) });
}

const summary = ({ conditions }) => conditions.map(({ type, status }) => `${type}=${status}`);
const refusal = (code, action = 'create') => ({
  type: 'refused',
  reason: 'Refused',
  message: 'the server said no',
  child: { kind: 'JobSet', name: 'train', action },
  code,
});

describe('PathwaysJob status', () => {
  for (const [jobSetType, type, terminalState] of [
    ['StartupPolicyInProgress', 'Pending'],
    ['StartupPolicyCompleted', 'Running'],
    ['Suspended', 'Suspended'],
    ['Completed', 'Completed', 'Completed'],
    ['Failed', 'Failed', 'Failed'],
  ]) {
    it(`shows the JobSet's ${jobSetType} as ${type}, with its reason and time`, () => {
      const status = nextStatus({ jobSet: { conditions: [condition(jobSetType)] } });
      expect(status.conditions).to.eql([{ ...condition(jobSetType), type }]);
      expect(status.terminalState).to.equal(terminalState);
      expect(plugin.isFinished(storedJob({ status }))).to.equal(terminalState !== undefined);
    });
  }

  it('is empty while the JobSet has no conditions', () => {
    expect(nextStatus({ jobSet: { restarts: 0 } })).to.eql({});
  });

  it("ranks the JobSet's true conditions by type, wherever they stand, and ignores others", () => {
    const ranked = ['Failed', 'Completed', 'Suspended', 'StartupPolicyInProgress', 'StartupPolicyCompleted'];
    const shown = ['Failed', 'Completed', 'Suspended', 'Pending', 'Running'];
    shown.forEach((type, rank) => {
      const conditions = ranked.map((each, index) => condition(each, index < rank ? 'False' : 'True'));
      for (const ordered of [conditions, conditions.toReversed()]) {
        const jobSet = { conditions: [...ordered, condition('RestartingJobSet')] };
        expect(summary(nextStatus({ jobSet }))).to.eql([`${type}=True`]);
      }
    });
  });

  it('is Pending, not Suspended, while the head of a resumed JobSet starts', () => {
    const job = storedJob();
    const jobSet = storedJobSet(
      {},
      { conditions: [condition('Suspended'), condition('StartupPolicyInProgress')] },
    );
    const summaryWith = (suspend) => {
      const children = [{ ...jobSet, spec: { ...jobSet.spec, suspend } }];
      return summary(plugin.status(job, observe(plugin, job, { children })));
    };
    expect(summaryWith(true)).to.eql(['Suspended=True']);
    expect(summaryWith(false)).to.eql(['Pending=True']);
  });

  it('stamps a suspension and a resume, though the JobSet counted as started throughout', () => {
    const started = condition('StartupPolicyCompleted', 'True', 1);
    const times = ({ conditions }) =>
      conditions.map((each) => [each.type, each.status, each.lastTransitionTime]);
    const running = nextStatus({ jobSet: { conditions: [started] } });

    const whileSuspended = { conditions: [started, condition('Suspended', 'True', 10)] };
    const suspended = nextStatus({ stored: running, jobSet: whileSuspended, now: at(11) });
    expect(times(suspended)).to.eql([
      ['Running', 'False', at(11)],
      ['Suspended', 'True', at(10)],
    ]);

    const afterwards = { conditions: [started, condition('Suspended', 'False', 20)] };
    expect(times(nextStatus({ stored: suspended, jobSet: afterwards, now: at(21) }))).to.eql([
      ['Suspended', 'False', at(21)],
      ['Running', 'True', at(21)],
    ]);
  });

  it('keeps one entry per type with the true one last, and settles, whatever the JobSet does', async () => {
    const types = ['Suspended', 'StartupPolicyInProgress', 'StartupPolicyCompleted'];
    const step = fc.record({ trueTypes: fc.subarray(types, { minLength: 1 }), minute: fc.nat(40) });
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
        let stored;
        for (const { trueTypes, minute } of steps) {
          const jobSet = { conditions: trueTypes.map((type) => condition(type, 'True', minute)) };
          stored = nextStatus({ stored, jobSet, now: at(20) });
          const { conditions } = stored;
          expect(new Set(conditions.map(({ type }) => type)).size).to.equal(conditions.length);
          expect(conditions.filter(({ status }) => status === 'True')).to.eql([conditions.at(-1)]);
          expect(nextStatus({ stored, jobSet })).to.eql(stored);
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it("mirrors the JobSet's restarts", () => {
    const conditions = [condition('StartupPolicyInProgress')];
    expect(nextStatus({ jobSet: { conditions, restarts: 0 } }).restarts).to.equal(0);
    expect(nextStatus({ jobSet: { conditions, restarts: 2 } }).restarts).to.equal(2);
    expect(nextStatus({ jobSet: { restarts: 2 } }).restarts).to.equal(2);
  });

  it('stops showing Running once the JobSet is gone', () => {
    expect(summary(nextStatus({ stored: { conditions: [condition('Running')] } }))).to.eql(['Running=False']);
  });

  it('never changes once finished', () => {
    const stored = { conditions: [condition('Completed')], terminalState: 'Completed', restarts: 1 };
    expect(nextStatus({ stored, suspend: true })).to.eql(stored);
    expect(nextStatus({ stored, jobSet: { conditions: [condition('Failed')] } })).to.eql(stored);
  });

  it('is Suspended while no JobSet may be created, and no longer once one is', () => {
    const stored = nextStatus({ suspend: true });
    expect(summary(stored)).to.eql(['Suspended=True']);
    expect(summary(nextStatus({ stored, suspend: false, jobSet: {} }))).to.eql(['Suspended=False']);
  });

  describe('after an error', () => {
    const blocked = { type: 'blocked', reason: 'InvalidTopology', message: 'no such topology' };
    const invalid = (action?) => ({ ...refusal(422, action), invalidFields: ['metadata.name'] });

    for (const [cause, problem, reason, worker] of [
      ['an invalid spec', blocked, 'InvalidTopology', { topology: '3x3' }],
      ['a JobSet refused as invalid', invalid(), 'InvalidJobSet'],
    ]) {
      it(`fails for ${cause}, and says why`, () => {
        expect(nextStatus({ problems: [problem], worker })).to.eql({
          terminalState: 'Failed',
          conditions: [
            { type: 'Failed', status: 'True', reason, message: problem.message, lastTransitionTime: NOW },
          ],
        });
      });
    }

    it('cuts a refusal to what a condition can hold', () => {
      const { conditions } = nextStatus({ problems: [{ ...invalid(), message: 'x'.repeat(40_000) }] });
      expect(conditions[0].message).to.have.length(32_768);
    });

    for (const [cause, problem] of [
      ['a webhook outage', refusal(500)],
      ["a policy's denial, which names no field", refusal(422)],
      ['a full quota', refusal(403)],
      ['a wait for the queue', { ...blocked, reason: 'SuspendWaitsForQueue' }],
      ['a refused update of a JobSet that has since gone', invalid('update')],
      ['a lost reply', refusal(undefined)],
      ["another owner's JobSet", { ...refusal(undefined), type: 'taken' }],
    ]) {
      it(`does not fail for ${cause}`, () => {
        expect(nextStatus({ problems: [problem] })).to.eql({});
      });
    }

    it('does not fail for a JobSet that cannot be made again, once it has run', () => {
      let stored = nextStatus({ jobSet: { conditions: [condition('StartupPolicyCompleted')] } });
      for (let reconciles = 0; reconciles < 2; reconciles++) {
        stored = nextStatus({ stored, problems: [invalid()] });
        expect(summary(stored)).to.eql(['Running=False']);
      }
    });

    it('follows a JobSet that exists, whatever edit is invalid or refused', () => {
      const jobSet = { conditions: [condition('StartupPolicyCompleted')] };
      expect(nextStatus({ jobSet, workers: [], problems: [blocked, refusal(422, 'update')] })).to.eql(
        nextStatus({ jobSet }),
      );
    });
  });

  describe("left by upstream's operator", () => {
    it('loses a terminal state that a passing error caused', () => {
      const stored = { terminalState: 'Failed', conditions: [condition('Running')] };
      const jobSet = { conditions: [condition('StartupPolicyCompleted')] };
      expect(plugin.isFinished(storedJob({ status: stored }))).to.equal(false);
      expect(nextStatus({ stored, jobSet })).not.to.have.property('terminalState');
    });

    it('loses its repeated entries', () => {
      const earlier = ['Pending', 'Running', 'Pending'].map((type) => condition(type, 'False'));
      const stored = { conditions: [...earlier, condition('Running', 'True', 5)] };
      const status = nextStatus({
        stored,
        jobSet: { conditions: [condition('StartupPolicyCompleted', 'True', 5)] },
      });
      expect(summary(status)).to.eql(['Pending=False', 'Running=True']);
      expect(status.conditions[1].lastTransitionTime).to.equal(at(5));
    });
  });
});

import { parseJson } from '@coxswain/sdk';
import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { counts, CREATED, trainJob } from '../support/fixtures.ts';

const at = (seconds) => new Date(Date.parse(CREATED) + seconds * 1000);
const stamp = (seconds) => at(seconds).toISOString().replace('.000', '');
const condition = (type, status, reason, seconds = 0) => ({
  type,
  status,
  reason,
  message: 'why',
  lastTransitionTime: stamp(seconds),
});
const jobSet = (status) => ({
  apiVersion: 'jobset.x-k8s.io/v1alpha2',
  kind: 'JobSet',
  metadata: { name: 'tj' },
  spec: {},
  status,
});
const summary = ({ conditions = [] } = {}) =>
  conditions.map(({ type, status, reason }) => `${type}=${status} ${reason}`);

function ask(question, { spec, status, jobSetStatus, seconds = 100 }) {
  const workload = trainJob(spec, { status });
  const children = jobSetStatus ? [jobSet(jobSetStatus)] : [];
  return plugin[question](workload, observe(plugin, workload, { children, now: at(seconds) }));
}

describe('the status of a TrainJob', () => {
  const suspended = condition('Suspended', 'True', 'Suspended');
  const running = [counts('node', { active: 1, ready: 1, failed: 2 })];

  it('is empty until there is something to say', () => {
    expect(ask('status', { jobSetStatus: {} })).to.eql({});
  });

  it("mirrors the JobSet's counts, with no condition while it runs", () => {
    const jobSetStatus = {
      replicatedJobsStatus: [{ ...running[0], jobRestarts: [1] }],
      conditions: [condition('StartupPolicyCompleted', 'True', 'Done'), condition('Failed', 'False', 'No')],
    };
    expect(ask('status', { jobSetStatus })).to.eql({ jobsStatus: running });
  });

  it('says Suspended without waiting for pods to stop, and then Resumed', () => {
    const jobSetStatus = { replicatedJobsStatus: running };
    expect(summary(ask('status', { spec: { suspend: true }, jobSetStatus }))).to.eql([
      'Suspended=True Suspended',
    ]);
    expect(summary(ask('status', { status: { conditions: [suspended] } }))).to.eql([
      'Suspended=False Resumed',
    ]);
  });

  for (const [jobSetType, type] of [
    ['Completed', 'Complete'],
    ['Failed', 'Failed'],
  ]) {
    it(`appends ${type} with the JobSet's reason, message and time`, () => {
      const outcome = condition(jobSetType, 'True', 'Because', 42);
      const { conditions } = ask('status', {
        status: { conditions: [suspended] },
        jobSetStatus: { conditions: [outcome] },
      });
      expect(conditions.slice(1)).to.eql([{ ...outcome, type }]);
    });

    it(`stays ${type}, with its counts, after a suspend and once the JobSet is gone`, () => {
      const status = { conditions: [condition(type, 'True', 'Because')], jobsStatus: running };
      expect({ ...status, ...ask('status', { spec: { suspend: true }, status }) }).to.eql(status);
    });
  }

  describe("in Kubeflow Trainer's words, which clients compare", () => {
    const resumed = {
      ...condition('Suspended', 'False', 'Resumed', 70),
      message: 'The TrainJob was resumed',
    };

    it('says that it is suspended, resumed or over time', () => {
      const messages = [
        ask('status', { spec: { suspend: true } }),
        ask('status', { status: { conditions: [suspended] } }),
        ask('decide', { spec: { activeDeadlineSeconds: 1 } }),
      ].map(({ conditions }) => conditions[0].message);
      expect(messages).to.eql([
        'TrainJob is suspended',
        'TrainJob is resumed',
        'TrainJob exceeded its active deadline',
      ]);
    });

    it('rewords a stored condition without moving its time, or the deadline', () => {
      const spec = { activeDeadlineSeconds: 60 };
      const status = ask('status', { spec, status: { conditions: [resumed] } });
      expect(status.conditions).to.eql([{ ...resumed, message: 'TrainJob is resumed' }]);
      expect(ask('effects', { spec, status })).to.eql([{ type: 'wake', at: at(130) }]);
    });

    it('leaves the words of a finished TrainJob', () => {
      const status = { conditions: [resumed, condition('Failed', 'True', 'DeadlineExceeded', 80)] };
      expect(ask('status', { status })).to.eql({});
    });
  });

  it('counts nothing as active while an unfinished TrainJob has no JobSet', () => {
    expect(ask('status', { status: { jobsStatus: running } }).jobsStatus).to.eql([
      counts('node', { failed: 2 }),
    ]);
  });

  it('fails for a runtime kind that got past admission', () => {
    const decision = ask('decide', { spec: { runtimeRef: { name: 'base', kind: 'Other' } } });
    expect(summary(decision)).to.eql(['Failed=True TrainingRuntimeNotSupported']);
  });

  describe('with a deadline of 60 seconds', () => {
    const spec = { activeDeadlineSeconds: 60 };
    const exceeded = { conditions: [condition('Failed', 'True', 'DeadlineExceeded')], jobsStatus: running };

    for (const [from, conditions, end] of [
      ['its creation', [], 60],
      ['its latest resume', [condition('Suspended', 'False', 'Resumed', 500)], 560],
    ]) {
      it(`asks to be requeued, and fails, that long after ${from}`, () => {
        const [early, due] = [end - 1, end].map((seconds) => ({ spec, status: { conditions }, seconds }));
        expect(ask('effects', early)).to.eql([{ type: 'wake', at: at(end) }]);
        expect(ask('decide', early)).to.equal(undefined);
        expect(summary(ask('decide', due))).to.include('Failed=True DeadlineExceeded');
      });
    }

    it('does not count while suspended, and starts from zero at a resume not yet recorded', () => {
      const paused = { spec: { ...spec, suspend: true }, seconds: 999 };
      const resuming = { spec, status: { conditions: [suspended] }, seconds: 999 };
      expect([ask('decide', paused), ask('decide', resuming)]).to.eql([undefined, undefined]);
      expect([ask('effects', paused), ask('effects', resuming)]).to.eql([
        [],
        [{ type: 'wake', at: at(1059) }],
      ]);
    });

    for (const [stored, ours, theirs, isDecided] of [
      ['no suspension', [], [], true],
      ['a resume before the suspension of its JobSet', [['False', 10]], [['True', 900]], true],
      ['a resume since the suspension of its JobSet', [['False', 950]], [['True', 900]], false],
      ['a resume, while the JobSet names a time in the future', [['False', 950]], [['True', 5000]], false],
    ]) {
      it(`${isDecided ? 'starts again' : 'runs on'} when its JobSet is suspended and it has stored ${stored}`, () => {
        const statusWith = (rows) => ({
          conditions: rows.map(([is, since]) => condition('Suspended', is, 'R', since)),
        });
        const workload = trainJob(spec, { status: statusWith(ours) });
        const children = [{ ...jobSet(statusWith(theirs)), spec: { suspend: true } }];
        const decision = plugin.decide(workload, observe(plugin, workload, { children, now: at(999) }));
        expect(summary(decision)).to.eql(isDecided ? ['Suspended=True Suspended'] : []);
      });
    }

    it('keeps the result of a JobSet that finished before anyone looked', () => {
      const jobSetStatus = { conditions: [condition('Completed', 'True', 'AllJobsCompleted', 50)] };
      expect(ask('decide', { spec, jobSetStatus })).to.equal(undefined);
    });

    it('keeps its reason when the JobSet then fails, and asks for no further look', () => {
      const jobSetStatus = {
        conditions: [condition('Failed', 'True', 'FailedJobs')],
        replicatedJobsStatus: running,
      };
      expect(ask('status', { spec, status: exceeded, jobSetStatus })).to.eql({ jobsStatus: running });
      expect(ask('effects', { spec, status: exceeded })).to.eql([]);
    });

    it('counts nothing as active once the JobSet is deleted', () => {
      expect(ask('status', { spec, status: exceeded }).jobsStatus).to.eql([counts('node', { failed: 2 })]);
    });
  });

  it('has no deadline beyond the end of the calendar', () => {
    for (const activeDeadlineSeconds of [2 ** 52, ...parseJson('[9223372036854775807]')]) {
      expect(ask('effects', { spec: { activeDeadlineSeconds } })).to.eql([]);
    }
  });
});

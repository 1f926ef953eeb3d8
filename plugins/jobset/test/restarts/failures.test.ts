import plugin from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { entry, job, jobSet, observed } from '../support/fixtures.ts';

const free = [{ action: 'RestartJobSetAndIgnoreMaxRestarts' }];

describe("what a JobSet's own policy makes of a failed pod", () => {
  for (const [failurePolicy, state, expected] of [
    [undefined, 'ready', undefined],
    [{ maxRestarts: 1 }, 'ready', 'retries'],
    [{ maxRestarts: 1 }, 'failed', 'retries'],
    [{ maxRestarts: 0 }, 'failed', undefined],
    [{ rules: free }, 'failed', 'retries'],
    [{ rules: [{ action: 'FailJobSet' }] }, 'ready', 'retries'],
    [{ rules: [{ action: 'FailJobSet' }] }, 'failed', 'fails'],
    [{ maxRestarts: 1, restartStrategy: 'InPlaceRestart' }, 'ready', 'fails'],
  ]) {
    it(`is ${expected ?? 'nothing'} under ${JSON.stringify(failurePolicy)}, with its Job ${state}`, () => {
      const [workload, child] = [jobSet([entry('a')], { failurePolicy }), job('a-0', state)];
      expect(plugin.failures.policy(workload, { child }, observed(workload, [child]))).to.equal(expected);
    });
  }
});

describe('failure rules that wait for the first failed pod', () => {
  for (const [seconds, warnings] of [
    [35, []],
    [300, ['WaitingForFirstFailure']],
  ]) {
    it(`${warnings.length > 0 ? 'say' : 'do not say'} so if that may take ${seconds} s`, () => {
      const workload = jobSet([entry('a', 2)], { failurePolicy: { rules: free } });
      const seen = observed(workload, [job('a-0', 'ready'), job('a-1', 'failed')]);
      const settlesAt = new Date(seen.now.getTime() + seconds * 1000);
      const firstFailed = (all) => ({ children: all.slice(0, 1), settlesAt });
      const effects = [...plugin.effects(workload, { ...seen, firstFailed })];
      expect(effects).to.deep.include({ type: 'wake', at: settlesAt });
      expect(effects.flatMap(({ reason }) => reason ?? [])).to.eql(warnings);
    });
  }
});

import { expect } from 'chai';
import { configureRecovery } from '../../src/manager/recovery-config.ts';
import { annotationFindings, policyOf } from '../../src/recovery/policy.ts';
import { pluginVerdictOn } from '../../src/webhook/verdict.ts';
import { webhooksOf } from '../../src/webhook/webhooks.ts';
import { fleetPlugin } from '../support/fleet.ts';

const annotated = (key, value, namespace = 'team') => ({
  metadata: { name: 'f', namespace, annotations: { [`coxswain.dev/${key}`]: value } },
});

describe('the annotations of recovery', () => {
  for (const [key, value, policy] of [
    ['max-recoveries', '0', { maxRecoveries: 0 }],
    ['start-timeout', '1h30m', { startTimeout: 5_400_000 }],
    ['stall-timeout', '1.5m', { stallTimeout: 90_000 }],
    ['fatal-exit-codes', '2, 64', { fatalExitCodes: [2, 64] }],
  ]) {
    it(`read ${key}: ${value}`, () =>
      expect(policyOf([annotated(key, value)], configureRecovery({}))).to.eql({ policy, remarks: [] }));
  }

  for (const [key, values] of Object.entries({
    'max-recoveries': ['', '-1', 'five', '1e3', '1234567'],
    'start-timeout': ['15', '0s', '15 m', '500ms', '1'.repeat(2000)],
    'fatal-exit-codes': ['', '0', '256', '2;64', '2,'],
    'progress-pattern': [
      '(',
      '(?=x)',
      'a{1000}',
      '(abcdefghijklmnopqrstuvwxyz){1000}',
      'x'.repeat(201),
      '\\pL'.repeat(4),
      '[B-\\x{1e942}]'.repeat(4),
    ],
  })) {
    it(`refuse a bad ${key}, unless it was stored before`, () => {
      for (const object of values.map((value) => annotated(key, value))) {
        expect(annotationFindings(object, undefined).map(({ field }) => field)).to.eql([
          `metadata.annotations[coxswain.dev/${key}]`,
        ]);
        expect(annotationFindings(object, object)).to.eql([]);
        const { policy, remarks } = policyOf([object], configureRecovery({}));
        expect([policy, remarks.length]).to.eql([{}, 1]);
      }
    });
  }

  it('are quoted without their control characters', () => {
    const { remarks } = policyOf([annotated('progress-pattern', '(\u001bc\n')], configureRecovery({}));
    expect(remarks[0]).to.include('(\\x1bc\\x0a');
  });

  it('search only as much of a log as a pattern can get through quickly, and take more for progress', () => {
    const matcher = (pattern) => (log) =>
      policyOf([annotated('progress-pattern', pattern)], configureRecovery({})).policy.progressPattern(log);
    const log = 'ab\n'.repeat(20_000);
    expect([log, `${log}step 1`].map(matcher('^step \\d+$'))).to.eql([false, true]);
    expect([log.slice(0, 300), log].map(matcher('a[ab]{200}\\d'))).to.eql([false, true]);
  });

  it('are judged once, by whichever webhook the kind has', async () => {
    const request = { uid: '', operation: 'CREATE', object: annotated('max-recoveries', 'five') };
    for (const admission of [
      { defaults() {} },
      { validate: () => [] },
      { defaults() {}, validate: () => [] },
    ]) {
      const verdicts = await Promise.all(
        webhooksOf(fleetPlugin({ admission })).map((webhook) =>
          pluginVerdictOn(request, webhook, async (run) => run({})),
        ),
      );
      expect(verdicts.flatMap(({ refusal }) => refusal?.message ?? [])).to.eql([
        'Fleet.test.coxswain.dev "f" is invalid: metadata.annotations[coxswain.dev/max-recoveries]: Invalid value: "five": must be a whole number from 0 to 999999',
      ]);
    }
  });

  it("follow the defaults and limits of the operator, and of the workload's namespace", () => {
    const recovery = {
      defaults: { startTimeout: '1m' },
      limits: { maxRecoveries: 3 },
      namespaces: { big: { limits: { maxRecoveries: 9 } } },
    };
    const settings = configureRecovery({ recovery });
    expect(policyOf([annotated('max-recoveries', '5')], settings)).to.eql({
      policy: { maxRecoveries: 3, startTimeout: 60_000 },
      remarks: ["The annotation coxswain.dev/max-recoveries is lowered to the operator's limit, 3."],
    });
    expect(policyOf([annotated('max-recoveries', '5', 'big')], settings).policy).to.eql({
      maxRecoveries: 5,
      startTimeout: 60_000,
    });
    expect(policyOf([{ metadata: {} }], settings).policy).to.eql({ startTimeout: 60_000 });
  });

  for (const [options, message] of [
    [{ history: { retention: 'week' } }, 'history.retention: must be a duration'],
    [
      { recovery: { namespaces: { a: { limits: { stallTimeout: '5' } } } } },
      'recovery.namespaces.a.limits.stallTimeout: must be a duration',
    ],
    [{ recovery: { namespaces: { A: {} } } }, 'recovery.namespaces: "A" is not a valid name'],
  ]) {
    it(`have settings that are refused with "${message}"`, () =>
      expect(() => configureRecovery(options)).to.throw(message));
  }
});

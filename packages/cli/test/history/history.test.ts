import { restartsIn } from '@coxswain/core/internal';
import { expect } from 'chai';
import * as fc from 'fast-check';
import {
  begin,
  beginRecovery,
  close,
  emptyHistory,
  end,
  endRecovery,
} from '../../../core/src/recovery/history.ts';
import { draw } from '../../src/history/draw.ts';
import { toJson } from '../../src/terminal.ts';
import { describeSpan } from '../../src/wording.ts';
import { namesWithHistory } from '../../src/workloads/histories.ts';
import { at, jobSet, ms, trainJob } from '../support/still-life.ts';

const HOUR = 3600;
const CAUSE = {
  class: 'Application',
  at: at(2 * HOUR),
  pod: 'w-a-0-1',
  node: 'n7',
  container: 'main',
  exitCode: 42,
};
const ready = (history, from, readyAt, more = {}) =>
  begin(history, { startedAt: at(from), readyAt: at(readyAt), accelerators: 8, ...more });
const recovering = (history, cause = CAUSE) => beginRecovery(ready(history, 0, 900), ms(2 * HOUR), cause);
const recovered = (history, cause?) =>
  ready(endRecovery(recovering(history, cause), ms(2 * HOUR + 300)), 2 * HOUR + 300, 2 * HOUR + 900, {
    isRestart: true,
  });
const deleted = (history) => close(ready(history, 0, 0), ms(HOUR), 'Deleted');
const namesake = ({ workload }, uid, name = 'w') => ({ ...workload, metadata: { name, uid } });
const text = async (scene, seconds, options?) =>
  draw(await scene.history(seconds, options), new Date(ms(seconds)));
const refusal = (scene, options?) =>
  scene.history(0, options).then(
    () => 'no error',
    ({ message }) => message,
  );

describe('history', () => {
  it('lists the attempts, and counts the open one into the hours', async () => {
    const scene = jobSet();
    scene.record((history) => recovered(history, { ...CAUSE, log: 'step 9\nECC error' }));
    expect((await text(scene, 4 * HOUR)).split('\n')).to.eql([
      'JobSet w in namespace team: Running, with 2 attempts and 1 restart.',
      '',
      'ATTEMPT  STARTED               ENDED                 TO READY  RAN    ACCELERATORS  OUTCOME',
      '1        2030-01-01T00:00:00Z  2030-01-01T02:00:00Z  15m       1h45m  8             Recovered',
      '  Application: pod w-a-0-1 on node n7 failed first, with exit code 42 in container main.',
      '  | step 9',
      '  | ECC error',
      '2        2030-01-01T02:05:00Z  -                     10m       1h45m  8             Running',
      '',
      'Causes: 1 Application.',
      'Accelerator-hours: 32.00, of which 28.00 running (88%), 2.00 starting (6%), 2.00 recovering (6%).',
      '',
    ]);
  });

  it('counts a recovery that is under way', async () => {
    const scene = jobSet();
    scene.record(recovering);
    const { state, restartsAt, totals } = await scene.history(2 * HOUR + 60);
    expect([state, restartsAt, totals.restarts, totals.acceleratorSeconds.recovering]).to.eql([
      'Recovering',
      at(2 * HOUR),
      1,
      480,
    ]);
  });

  it('works after the workload is gone, and guesses no end for an attempt that nobody closed', async () => {
    const scene = jobSet();
    const stored = scene.record(recovered);
    scene.remove('JobSet');
    const open = await scene.history(100 * HOUR);
    expect(open).to.include({ exists: false, state: 'Unknown' });
    expect(open.totals.acceleratorSeconds).to.eql(stored.spec.totals.acceleratorSeconds);
    stored.spec = close(stored.spec, ms(4 * HOUR), 'Deleted');
    expect(await text(scene, 100 * HOUR))
      .to.include('which no longer exists: Deleted')
      .and.to.include('hours: 32.00');
  });

  it('shows the workload that has the name now, even with no attempt, and offers the earlier ones', async () => {
    const scene = jobSet();
    scene.record(deleted, namesake(scene, 'aa11'), 1);
    scene.record(deleted, namesake(scene, 'aa22'), 2);
    expect(await text(scene, 9)).to.match(
      /no attempt is on record yet.*\n\nOther .*\n {2}--uid aa22 .*Deleted\n {2}--uid aa11 /,
    );
    expect(await scene.history(9, { uid: 'aa1' })).to.include({
      uid: 'aa11',
      exists: false,
      state: 'Deleted',
    });
    expect(await refusal(scene, { uid: 'aa' })).to.include('"aa" fits more than one JobSet w');
    expect(await refusal(scene, { uid: 'b' })).to.match(/"b" fits no JobSet w; the uids are .*aa22, aa11$/);
    scene.remove('JobSet');
    expect((await scene.history(9)).uid).to.equal('aa22');
  });

  it('tells apart names that share their first 63 characters, and kinds that share a name', async () => {
    const [own, other] = ['a', 'b'].map((last) => `${'x'.repeat(70)}${last}`);
    const scene = jobSet();
    scene.record(deleted, namesake(scene, 'own', own));
    scene.record(deleted, namesake(scene, 'other', other));
    scene.record(deleted, { ...namesake(scene, 'foreign', own), apiVersion: 'example.com/v1' });
    expect(await scene.history(9, { target: { ...scene.target, name: own } })).to.deep.include({
      uid: 'own',
      others: [],
    });
    expect(await namesWithHistory(scene.client, scene.plugin, {})).to.eql([own, other]);
  });

  it("gives a TrainJob's history for its JobSet", async () => {
    const scene = trainJob();
    scene.record(recovered);
    const plugin = scene.plugins.all.find(({ name }) => name === 'jobset');
    expect(await scene.history(9, { target: { ...scene.target, plugin } })).to.include({
      kind: 'TrainJob',
      state: 'Running',
    });
  });

  it('needs no right to read the workload', async () => {
    const scene = Object.assign(jobSet(), { refused: { jobsets: 403 } });
    expect(await refusal(scene)).to.equal('JobSet "w" has no history in namespace team');
    scene.record(recovered);
    expect(await scene.history(3 * HOUR)).to.include({ exists: undefined, state: 'Running' });
  });

  it('marks the attempts that are no longer listed', async () => {
    const scene = jobSet();
    const restart = (history, _, index) =>
      end(ready(history, index, index), ms(index + 1), 'Restarted', CAUSE);
    scene.record((history) => Array(45).fill(0).reduce(restart, history));
    expect(await text(scene, 50))
      .to.include('45 attempts and 45 restarts')
      .and.to.include('\n… 5 attempts, only in the totals\n26 ');
  });

  it('prints no control character that a workload supplies', async () => {
    const scene = jobSet();
    const evil = 'a\u001b[2J\r\u009bb';
    const cause = { ...CAUSE, message: evil, container: evil, log: evil };
    scene.record((history) => ({ ...recovered(history, cause), verdict: { reason: evil, message: evil } }));
    const report = await scene.history(3 * HOUR);
    for (const printed of [await text(scene, 3 * HOUR), toJson(report, 2)])
      expect(printed.replaceAll('\n', '')).not.to.match(/\p{Cc}/u);
    expect(JSON.parse(toJson(report, 2)).attempts[0].cause.message).to.equal(evil);
  });

  for (const [what, arrange, message] of [
    [
      'a missing CRD',
      (scene) => (scene.refused = { workloadhistories: 404 }),
      'the CRD workloadhistories.coxswain.dev is not installed',
    ],
    [
      'a missing CRD, to one who has no rights',
      (scene) =>
        Object.assign(scene, { refused: { workloadhistories: 403 }, unserved: ['workloadhistories'] }),
      'is not installed',
    ],
    [
      'a refusal',
      (scene) => (scene.refused = { workloadhistories: 403 }),
      'you may not list workloadhistories.coxswain.dev in namespace team',
    ],
    [
      'an unknown workload',
      (scene) => scene.remove('JobSet'),
      'JobSet "w" not found in namespace team, and it left no history',
    ],
    ['a name that no workload can have', (scene) => (scene.target.name = 'w,a=\n'), '"w,a=\\x0a" not found'],
    [
      'a later format',
      (scene) => scene.record((history) => ({ ...history, version: 2 })),
      'spec.version: is 2, which needs a newer',
    ],
  ]) {
    it(`explains ${what}`, async () => {
      const scene = jobSet();
      arrange(scene);
      expect(await refusal(scene)).to.include(message);
    });
  }

  it('counts restarts and no resumes, however many attempts there were', () => {
    const { workload } = jobSet();
    const outcomes = fc.array(fc.constantFrom('Suspended', 'Restarted', 'Recovered'), {
      maxLength: 60,
      size: 'max',
    });
    const property = fc.property(outcomes, fc.constantFrom('none', 'open', 'Failed'), (earlier, last) => {
      let history = emptyHistory(workload);
      for (const outcome of earlier)
        history = end(
          ready(history, 0, 0),
          ms(1),
          outcome,
          outcome === 'Suspended' ? { class: 'Queue', at: at(1) } : CAUSE,
        );
      if (last !== 'none') history = ready(history, 0, 0);
      if (last === 'Failed') history = close(history, ms(1), last, CAUSE);
      expect(restartsIn(history)).to.equal(earlier.filter((outcome) => outcome !== 'Suspended').length);
    });
    return fc.assert(property, { seed: 18, numRuns: 100 });
  });

  it('gives a span in its two largest units', () => {
    const spans = [-5, 0.9, 59, 60, 61, 3661, 86_400, 90_061].map((seconds) => describeSpan(seconds * 1000));
    expect(spans).to.eql(['0s', '0s', '59s', '1m', '1m1s', '1h1m', '1d', '1d1h']);
  });
});

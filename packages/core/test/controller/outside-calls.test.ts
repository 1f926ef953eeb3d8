import { expect } from 'chai';
import { settle, VirtualClock } from '../../../kube/test/support/helpers.ts';
import { silentLogger } from '../../src/base/logger.ts';
import { OutsideCalls } from '../../src/controller/outside-calls.ts';
import { activate } from '../../src/plugin/active-plugin.ts';
import { probeIdOf } from '../../src/plugin/calls.ts';
import { fleetPlugin } from '../support/fleet.ts';

const hang = () => new Promise(() => undefined);
const fail = () => Promise.reject(new Error('fetch failed', { cause: new Error('refused') }));
const action = (run, id = 'a') => ({ id, type: 'action', title: 'action a', timeoutMs: 10_000, run });
const probe = (run) => ({ ...action(run, probeIdOf('p', 'k')), type: 'probe', everyMs: 1000 });

describe('outside calls', () => {
  let clock;
  let all;
  let wakes;

  beforeEach(() => {
    clock = new VirtualClock();
    all = new OutsideCalls({ active: activate(fleetPlugin()), clock });
    wakes = 0;
  });

  const of = (uid = 'w', namespace = 'team') =>
    all.of({ workload: { metadata: { uid, namespace } }, logger: silentLogger, wake: () => wakes++ });

  it('run an action once, however often it is wanted, and keep its result until it is stored', async () => {
    let runs = 0;
    const call = action(async () => ({ id: ++runs }));
    for (let turn = 0; turn < 3; turn++) {
      of().want([call]);
      await clock.advance(60_000);
    }
    of().want([]);
    expect(of().states()).to.have.length(1);
    expect([of().states()[0].result, wakes]).to.eql([{ value: { id: 1 } }, 1]);

    of().noteStored(of().states());
    of().want([]);
    expect(of().states()).to.eql([]);
  });

  it('keep the result of an action that stopped being due while it ran', async () => {
    const answer = Promise.withResolvers();
    of().want([action(() => answer.promise)]);
    await settle();
    of().want([]);
    answer.resolve({ id: 1 });
    await settle();
    expect(of().states()[0].result).to.eql({ value: { id: 1 } });
  });

  it('back off to 30 s, say why, and retry with the newest call', async () => {
    of().want([action(fail)]);
    await clock.advance(600_000);
    expect(of().states()[0].error).to.equal('fetch failed: refused');
    expect(wakes).to.be.within(22, 33);

    of().want([action(async () => ({}))]);
    await clock.advance(30_000);
    expect(of().states()[0]).to.deep.include({ result: { value: {} }, error: undefined });
    expect(clock.delays).to.eql([]);
  });

  it('end an attempt at its time-out, even if it ignores the signal', async () => {
    let signal;
    of().want([action((context) => ((signal ??= context.signal), hang()))]);
    await clock.advance(10_000);
    expect([of().states()[0].error, signal.aborted]).to.eql(['no answer in 10 s', true]);
  });

  it('repeat a probe, wake only for news, and keep its value through a failure', async () => {
    const answers = [1, 1, 1, 2];
    of().want([probe(() => (answers.length > 0 ? Promise.resolve(answers.shift()) : fail()))]);
    await clock.advance(2000);
    expect([all.probeResult('w', 'p', 'k').value, wakes]).to.eql([1, 1]);
    await clock.advance(2000);
    expect([all.probeResult('w', 'p', 'k'), wakes]).to.eql([{ value: 2, error: 'fetch failed: refused' }, 3]);
  });

  for (const [when, end] of [
    ['it is no longer wanted', () => of().want([])],
    ['its workload has gone', () => all.forget('w')],
  ]) {
    it(`stop a probe when ${when}`, async () => {
      of().want([probe(async () => 1)]);
      await settle();
      end();
      await settle();
      expect([clock.delays, of().states()]).to.eql([[], []]);
    });
  }

  it('bound one namespace, and serve another at once', async () => {
    let started = 0;
    for (let index = 0; index < 1000; index++) of(`w${index}`).want([action(() => (started++, hang()))]);
    of('other', 'other').want([action(async () => ({}))]);
    await settle();
    expect(started).to.equal(32);
    expect(of('other', 'other').states()[0].result).to.eql({ value: {} });
  });

  it('let no retry of a dead service delay a new call in the same namespace', async () => {
    for (let index = 0; index < 100; index++) of(`w${index}`).want([action(hang)]);
    await clock.advance(45_000);
    of('new').want([action(async () => ({}))]);
    await settle();
    expect(of('new').states()[0].result).to.eql({ value: {} });
  });

  it('let no retry of a dead service delay the retry of another call', async () => {
    for (let index = 0; index < 100; index++) of(`w${index}`).want([action(hang)]);
    await clock.advance(45_000);
    const answers = [fail, async () => ({})];
    of('new').want([{ ...action(() => answers.shift()()), title: 'action b' }]);
    await clock.advance(1000);
    expect(of('new').states()[0].result).to.eql({ value: {} });
  });

  it('never start an action that was dropped while it waited for its turn', async () => {
    for (let index = 0; index < 32; index++) of(`w${index}`).want([action(hang)]);
    let runs = 0;
    of().want([action(async () => ({ id: ++runs }))]);
    await settle();
    of().want([]);
    await clock.advance(60_000);
    expect(runs).to.equal(0);
  });
});

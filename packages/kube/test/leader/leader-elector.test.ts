import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { LeaderElector, NotLeaderError } from '../../src/leader/leader-elector.ts';
import { cleanUp, failureOf, VirtualClock, widget, widgets } from '../support/helpers.ts';
import { type Exchange, scriptedServer } from '../support/scripted-server.ts';

describe('a leader elector', () => {
  let server: Awaited<ReturnType<typeof scriptedServer>>;
  let client: ReturnType<typeof server.client>;
  let clock: VirtualClock;
  let elector: LeaderElector;
  const names = { namespace: 'a', name: 'lock', identity: 'me' };

  const lease = (version: number, holderIdentity: string, renewTime = '2000-01-01T00:00:00.000000Z') => ({
    metadata: { namespace: 'a', name: 'lock', resourceVersion: `${version}` },
    spec: { holderIdentity, leaseDurationSeconds: 15, renewTime, leaseTransitions: 3 },
  });
  const accept = (exchange: Exchange) =>
    exchange.reply({
      ...exchange.body,
      metadata: { ...exchange.body.metadata, resourceVersion: `${100 + server.exchanges.length}` },
    });
  /** Waits until the elector sleeps between attempts, and wakes it after `ms`. */
  async function nextAttempt(ms = 2400) {
    await eventually(() => clock.delays.some((delay) => delay <= 2400));
    await clock.advance(ms);
    return server.next();
  }
  async function lead() {
    const acquired = elector.acquire();
    (await server.next()).refuse(404);
    accept(await server.next());
    await acquired;
  }

  beforeEach(async () => {
    [server, clock] = [await scriptedServer(), new VirtualClock()];
    client = server.client({ maxInFlight: 1, beforeWrite: () => elector.assertLeading() });
    elector = new LeaderElector(client, { ...names, clock });
  });
  afterEach(cleanUp);

  it('refuses timings under which two replicas could lead', () => {
    expect(() => new LeaderElector(client, { ...names, renewDeadlineMs: 15_000 })).to.throw(
      /renew deadline \(15000/,
    );
  });

  for (const renewTime of ['2000-01-01T00:00:00.000000Z', '2999-01-01T00:00:00.000000Z']) {
    it(`waits out a Lease renewed at ${renewTime} from when it last saw it change`, async () => {
      const acquired = elector.acquire();
      (await server.next()).reply(lease(1, 'other', renewTime));
      (await nextAttempt(20_000)).reply(lease(2, 'other', renewTime));
      (await nextAttempt(12_000)).reply(lease(2, 'other', renewTime));
      const read = await nextAttempt(3000);
      expect(() => elector.assertLeading()).to.throw(NotLeaderError);
      read.reply(lease(2, 'other', renewTime));
      const { body } = accept(await server.next());
      await acquired;
      expect(server.exchanges.map(({ request }) => request.method).join()).to.equal('GET,GET,GET,GET,PUT');
      expect(body.metadata.resourceVersion).to.equal('2');
      expect(body.spec).to.include({ holderIdentity: 'me', leaseTransitions: 4, leaseDurationSeconds: 15 });
      expect(body.spec.renewTime).to.match(/\.\d{6}Z$/);
    });
  }

  it('still waits for the last holder when the Lease is deleted', async () => {
    const abort = new AbortController();
    const failure = failureOf(elector.acquire(abort.signal));
    (await server.next()).reply(lease(1, 'other'));
    (await nextAttempt()).refuse(404);
    expect((await nextAttempt()).request.method).to.equal('GET');
    abort.abort(new Error('enough'));
    expect((await failure).message).to.equal('enough');
    expect(clock.delays).to.be.empty;
  });

  it('renews with one write each time, past requests that fill the client', async () => {
    await lead();
    void failureOf(client.create(widgets, widget('bulk', 1)));
    await server.next();
    for (let count = 0; count < 6; count++)
      expect(accept(await nextAttempt(2000)).request.method).to.equal('PUT');
    expect(elector.isLeading).to.be.true;
  });

  it('counts its deadline from when the last successful renewal began', async () => {
    await lead();
    const slow = await nextAttempt(2000);
    await clock.advance(4000);
    accept(slow);
    await nextAttempt(2000);
    await clock.advance(3999);
    expect(elector.isLeading).to.be.true;
    await clock.advance(1);
    expect(elector.lost.reason.message).to.contain('not renewed within 10000 ms');
  });

  it('writes nothing after a pause past the deadline, even before any timer has fired', async () => {
    await lead();
    clock.time += 10_000;
    expect(await failureOf(client.create(widgets, widget('late', 1)))).to.be.instanceOf(NotLeaderError);
    expect(elector.lost.aborted).to.be.true;
    await elector.release();
    await clock.advance(60_000);
    expect(server.exchanges).to.have.length(2);
  });

  it("goes on leading when a renewal's reply was lost", async () => {
    await lead();
    (await nextAttempt()).refuse(409);
    (await server.next()).reply(lease(200, 'me'));
    expect(accept(await server.next()).body.metadata.resourceVersion).to.equal('200');
    expect(elector.isLeading).to.be.true;
  });

  it('stops leading as soon as it sees another holder', async () => {
    await lead();
    (await nextAttempt()).refuse(409);
    (await server.next()).reply(lease(200, 'other'));
    await eventually(() => elector.lost.aborted);
    expect(elector.lost.reason.message).to.equal('other has taken the Lease a/lock');
  });

  it('fences writes before it hands the Lease back, and leaves no timer', async () => {
    await lead();
    const released = elector.release();
    expect(() => elector.assertLeading()).to.throw(NotLeaderError);
    (await server.next()).reply(lease(200, 'me'));
    expect(accept(await server.next()).body.spec.holderIdentity).to.equal('');
    await released;
    expect([elector.lost.aborted, clock.delays]).to.deep.equal([false, []]);
  });
});

import { expect } from 'chai';
import { EventRecorder, type EventRecorderOptions, type EventReport } from '../../src/index.ts';
import { afterTest, cleanUp, VirtualClock, widget } from '../support/helpers.ts';
import { scriptedServer } from '../support/scripted-server.ts';

describe('an event recorder', () => {
  let server: Awaited<ReturnType<typeof scriptedServer>>;
  let clock: VirtualClock;
  let recorder: EventRecorder;
  let errors: Error[];

  async function start(options: Partial<EventRecorderOptions> = {}) {
    [server, clock, errors] = [await scriptedServer(), new VirtualClock(), []];
    recorder = new EventRecorder(server.client(), {
      instance: 'me',
      clock,
      onError: (error) => errors.push(error),
      ...options,
    });
    afterTest(() => recorder.stop());
  }
  const record = (reason: string, more: Partial<EventReport> = {}) =>
    recorder.record({
      object: widget('one', 1),
      severity: 'Normal',
      reason,
      message: 'text',
      component: 'test',
      api: 'v1',
      ...more,
    });
  const reasons = () => server.exchanges.map(({ body }) => body.reason);
  afterEach(cleanUp);

  it("writes an object's Events one at a time and in order, without holding up another's", async () => {
    await start();
    record('First');
    record('Second');
    const first = await server.next();
    record('Other', { object: widget('two', 1) });
    (await server.next()).reply({});
    first.reply({});
    const second = (await server.next()).reply({});
    expect(reasons()).to.deep.equal(['First', 'Other', 'Second']);
    expect(first.body.metadata.name < second.body.metadata.name).to.be.true;
  });

  it('allows each object a burst of 25, and then one Event in five minutes', async () => {
    await start();
    server.answerAll((exchange) => exchange.reply({}));
    for (let count = 1; count <= 30; count++) record(`Reason${count}`);
    await recorder.flush();
    await clock.advance(300_000);
    record('Refilled');
    record('Dropped');
    await recorder.flush();
    record('Other', { object: widget('two', 1) });
    await recorder.flush();
    expect(reasons().slice(24)).to.deep.equal(['Reason25', 'Refilled', 'Other']);
  });

  it('limits routine Events apart from the others', async () => {
    await start();
    server.answerAll((exchange) => exchange.reply({}));
    for (let count = 1; count <= 30; count++) record(`Routine${count}`, { isRoutine: true });
    record('Failed');
    await recorder.flush();
    expect(reasons().slice(24)).to.deep.equal(['Routine25', 'Failed']);
  });

  it('merges repeats that wait together, and makes the Event again if it has expired', async () => {
    await start();
    record('Same');
    record('Same');
    expect((await server.next()).reply({}).body.count).to.equal(2);
    record('Same');
    expect((await server.next()).refuse(404).request.method).to.equal('PATCH');
    expect((await server.next()).reply({}).body).to.include({ reason: 'Same', count: 3 });
  });

  it('drops and reports what does not fit its buffer', async () => {
    await start({ bufferSize: 2 });
    server.answerAll((exchange) => exchange.reply({}));
    for (const reason of ['A', 'B', 'C']) record(reason);
    await recorder.flush();
    expect(reasons()).to.deep.equal(['A', 'B']);
    expect(errors[0]!.message).to.contain('dropped the Event C');
  });

  it('reports a refusal and goes on, but is silent about a namespace that is being deleted', async () => {
    await start();
    for (const reason of ['A', 'B', 'C']) record(reason);
    (await server.next()).refuse(403);
    (await server.next()).refuse(403, { details: { causes: [{ reason: 'NamespaceTerminating' }] } });
    (await server.next()).reply({});
    await recorder.flush();
    expect(errors).to.have.length(1);
  });

  it('repeats a write under the same name after a failure of the server', async () => {
    await start({ clock: undefined });
    record('A');
    const first = (await server.next()).refuse(500);
    const second = (await server.next()).refuse(409, { reason: 'AlreadyExists' });
    await recorder.flush();
    expect([second.body, errors]).to.deep.equal([first.body, []]);
  });

  it('tries a standing warning again on the next report, if it could not be written', async () => {
    await start();
    server.answerAll((exchange) => exchange.refuse(403));
    for (let count = 0; count < 2; count++) {
      record('Stuck', { once: true });
      await recorder.flush();
    }
    expect(server.exchanges).to.have.length(2);
  });

  it('abandons everything when stopped', async () => {
    await start();
    record('A');
    record('B');
    const held = await server.next();
    recorder.stop();
    await Promise.all([recorder.flush(), held.closed]);
    expect([reasons(), errors]).to.deep.equal([['A'], []]);
  });
});

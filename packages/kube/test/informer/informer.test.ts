import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { map } from 'rxjs';
import { type Change, type Informer, Informers, type InformersOptions, isNotFound } from '../../src/index.ts';
import { afterTest, cleanUp, failureOf, type Widget, widget, widgets } from '../support/helpers.ts';
import { type Exchange, PROTOCOLS, scriptedServer } from '../support/scripted-server.ts';

const summary = ({ type, object, initial }: Change<Widget>) =>
  `${type} ${object.metadata.name}@${object.metadata.resourceVersion}${initial ? ' initial' : ''}`;

describe('an informer', () => {
  let server: Awaited<ReturnType<typeof scriptedServer>>;
  let informers: Informers;
  let informer: Informer<Widget>;
  let changes: string[];
  let errors: Error[];
  let relists: number;

  async function start(options: InformersOptions = {}, protocol?: (typeof PROTOCOLS)[number]) {
    [changes, errors, relists] = [[], [], 0];
    server = await scriptedServer(protocol);
    informers = new Informers(server.client(), {
      backoff: { initialMs: 1, maxMs: 5 },
      onError: (error) => errors.push(error),
      onRelist: () => relists++,
      ...options,
    });
    afterTest(() => informers.stop());
    informer = informers.for(widgets);
    informer.changes$.subscribe((change) => changes.push(summary(change)));
  }
  async function nextList() {
    const exchange = await server.next();
    expect(exchange.query).to.include({ limit: '500' }).and.not.have.any.keys('watch', 'resourceVersion');
    return exchange;
  }
  async function nextWatch(from: number) {
    const exchange = await server.next();
    expect(exchange.query).to.include({
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: `${from}`,
    });
    expect(Number(exchange.query.timeoutSeconds)).to.be.within(300, 600);
    return exchange.write('\n');
  }
  /** Gives the watch that follows a list of `one` at version 10. */
  async function startSynced(...settings: Parameters<typeof start>) {
    await start(...settings);
    (await nextList()).list(10, [widget('one', 1)]);
    const watch = await nextWatch(10);
    changes.length = 0;
    return watch;
  }
  const changesBecome = (...expected: string[]) => eventually(() => expect(changes).to.deep.equal(expected));
  afterEach(cleanUp);

  it('shows nothing of a list until its last page, and starts over if a page has expired', async () => {
    await start();
    (await nextList()).list(5, [widget('stale', 1)], 'token');
    (await nextList()).refuse(410);
    (await nextList()).list(10, [widget('one', 1)], 'token');
    const last = await nextList();
    expect([informer.synced, informer.list(), changes]).to.deep.equal([false, [], []]);
    last.list(10, [widget('two', 2)]);
    await informer.whenSynced();
    expect(changes).to.deep.equal(['added one@1 initial', 'added two@2 initial']);
  });

  for (const protocol of PROTOCOLS) {
    it(`follows events over ${protocol}, and resumes from a bookmark that woke nobody`, async () => {
      const watch = await startSynced({}, protocol);
      watch.event('ADDED', widget('two', 11)).event('MODIFIED', widget('two', 12));
      watch.event('DELETED', widget('one', 13)).bookmark(20).end();
      await nextWatch(20);
      expect(changes).to.deep.equal(['added two@11', 'updated two@12', 'deleted one@13']);
      expect([informer.list(), errors]).to.deep.equal([[widget('two', 12)], []]);
    });

    it(`resumes without a list after its ${protocol} connection is lost`, async () => {
      (await startSynced({}, protocol)).event('ADDED', widget('two', 11));
      await changesBecome('added two@11');
      server.dropConnections();
      await nextWatch(11);
    });

    it(`leaves the ${protocol} connection of a watch that has gone silent`, async () => {
      const silent = await startSynced({ patienceMs: 200 }, protocol);
      expect((await nextWatch(10)).clientPort).not.to.equal(silent.clientPort);
    });

    it(`ends its ${protocol} watch and its streams when stopped`, async () => {
      const watch = await startSynced({}, protocol);
      const completed = new Promise((resolve) =>
        informer.changes$.subscribe({ complete: () => resolve(true) }),
      );
      watch.event('ADDED', widget('two', 11));
      await changesBecome('added two@11');
      informers.stop();
      await Promise.all([watch.closed, completed]);
      expect(errors).to.be.empty;
    });
  }

  const tooLarge = { code: 504, details: { causes: [{ reason: 'ResourceVersionTooLarge' }] } };
  const expiries: Record<string, (watch: Exchange) => unknown> = {
    'HTTP 410': (watch) => watch.refuse(410),
    'an ERROR event with code 410': (watch) => watch.event('ERROR', { code: 410 }),
    'a version that is too large': (watch) => watch.event('ERROR', tooLarge),
  };
  for (const [what, expire] of Object.entries(expiries)) {
    it(`lists again after ${what}, and reports what vanished or was replaced`, async () => {
      await start();
      (await nextList()).list(
        10,
        ['same', 'gone', 'edited', 'reborn'].map((name) => widget(name, 1)),
      );
      expire(await server.next());
      changes.length = 0;
      (await nextList()).list(30, [
        widget('same', 1),
        widget('edited', 21),
        widget('reborn', 22, { uid: 'new' }),
      ]);
      await nextWatch(30);
      expect(changes).to.deep.equal([
        'deleted gone@1',
        'updated edited@21',
        'deleted reborn@1',
        'added reborn@22',
      ]);
      expect([relists, errors]).to.deep.equal([1, []]);
    });
  }

  it('refuses a list that is older than its cache', async () => {
    (await startSynced()).event('ERROR', { code: 410 });
    (await nextList()).list(9, []);
    (await nextList()).list(11, [widget('one', 1)]);
    await nextWatch(11);
    expect(changes).to.be.empty;
    expect(errors[0]!.message).to.contain('older than the cache');
  });

  it('accepts older lists in the end, as after a restore from a backup', async () => {
    (await startSynced()).event('ERROR', tooLarge);
    server.answerAll((exchange) => exchange.query.watch ?? exchange.list(5, [widget('restored', 4)]));
    await changesBecome('deleted one@1', 'added restored@4');
  });

  it('outlasts every refusal and instant close, and reports each', async () => {
    await start();
    const streamed: Error[] = [];
    informer.errors$.subscribe((error) => streamed.push(error));
    for (const code of [403, 500]) (await nextList()).refuse(code);
    (await nextList()).list(10);
    for (const code of [401, 401, 403, 503]) (await server.next()).refuse(code);
    (await nextWatch(10)).event('ERROR', { code: 500 });
    (await nextWatch(10)).end();
    (await nextWatch(10)).event('ADDED', widget('one', 11));
    await changesBecome('added one@11');
    expect(errors.map((error: any) => error.code)).to.deep.equal([403, 500, 401, 403, 503, 500, undefined]);
    expect(streamed).to.deep.equal(errors);
    expect(informer.lastError).to.be.undefined;
  });

  it('says that its kind is missing, and lists again when it is back', async () => {
    (await startSynced()).bookmark(11).end();
    (await server.next()).reply('404 page not found', 404);
    const list = await nextList();
    expect(isNotFound(informer.lastError)).to.be.true;
    list.list(20, [widget('two', 19)]);
    await changesBecome('deleted one@1', 'added two@19');
    expect(informer.lastError).to.be.undefined;
  });

  it('resumes before a line that does not parse, and lists if it never does', async () => {
    const spoil = (watch: Exchange) => watch.write('{"type":\n').event('ADDED', widget('three', 13));
    spoil((await startSynced()).event('ADDED', widget('two', 11)));
    spoil(await nextWatch(11));
    spoil(await nextWatch(11));
    await nextList();
    expect(changes).to.deep.equal(['added two@11']);
  });

  it('lists when a lively watch never shows a recorded write', async () => {
    await start({ patienceMs: 200 });
    server.answerAll((exchange) => {
      if (!exchange.query.watch) return exchange.list(10);
      const heartbeat = setInterval(() => exchange.bookmark(10), 10);
      void exchange.closed.then(() => clearInterval(heartbeat));
    });
    await informer.whenSynced();
    informer.recordWrite(widget('lost', 99));
    await changesBecome('deleted lost@99');
    expect(informer.get('a', 'lost')).to.be.undefined;
  });

  it('catches up with a list that was asked for after the call', async () => {
    (await startSynced()).event('ERROR', { code: 410 });
    const earlier = await nextList();
    const caughtUp = informer.catchUp();
    await earlier.closed;
    (await nextList()).list(30, [widget('one', 25)]);
    await caughtUp;
    expect(informer.get('a', 'one')).to.deep.equal(widget('one', 25));
  });

  it('changes cache and indexes before listeners run, and shields them from one that throws', async () => {
    const watch = await startSynced();
    const seen: unknown[] = [];
    const fail = () => expect.fail('a broken listener');
    informer.addIndex('owner', (object) => object.spec.owner);
    informer.changes$.subscribe(fail);
    informer.changes$.pipe(map(summary)).subscribe({ next: fail });
    informer.changes$.subscribe((change) =>
      seen.push([summary(change), informer.byIndex('owner', 'x').length]),
    );
    watch
      .event('MODIFIED', widget('one', 11, {}, { owner: 'x' }))
      .event('MODIFIED', widget('one', 12, {}, { owner: 'y' }));
    await changesBecome('updated one@11', 'updated one@12');
    expect(seen).to.deep.equal([
      ['added one@1 initial', 0],
      ['updated one@11', 1],
      ['updated one@12', 0],
    ]);
    expect(errors.map(({ message }) => message)).to.deep.equal(Array(6).fill('a broken listener'));
  });

  it('caches objects frozen, trimmed and without managed fields, even if the transform throws', async () => {
    await startSynced();
    const transform = (object: Widget) => ({ ...object, spec: { kept: [...object.spec.kept] } });
    const trimmed = informers.for(widgets, { transform });
    (await nextList()).list(10, [
      widget('one', 1, { managedFields: [{}] }, { kept: [{}], bulk: 1 }),
      widget('odd', 2),
    ]);
    await trimmed.whenSynced();
    expect(trimmed.list()).to.deep.equal([widget('one', 1, {}, { kept: [{}] }), widget('odd', 2)]);
    expect(trimmed.get('a', 'one')!.spec.kept[0]).to.be.frozen;
    expect(errors).to.have.length(1);
  });

  it('is shared by those who ask for the same selection and transform', async () => {
    await start();
    const keyed = () => informers.for(widgets, { transform: (object) => object, transformKey: 'key' });
    expect(informers.for({ ...widgets })).to.equal(informer);
    expect(keyed()).to.equal(keyed()).and.not.equal(informer);
    expect(informers.for(widgets, { labelSelector: 'a=b' })).not.to.equal(informer);
  });

  it('joins a watch for each namespace into one view, synced when all are', async () => {
    await start({ namespaces: ['a', 'b'] });
    const [a, b] = [await nextList(), await nextList()];
    expect([a.path, b.path]).to.deep.equal(
      ['a', 'b'].map((each) => `/apis/test.dev/v1/namespaces/${each}/widgets`),
    );
    a.list(50, [widget('one', 1)]);
    await nextWatch(50);
    expect(informer.synced).to.be.false;
    b.list(10, [widget('one', 2, { namespace: 'b' })]);
    await informer.whenSynced();
    informer.recordWrite(widget('two', 20, { namespace: 'b' }));
    informer.recordWrite(widget('outside', 60, { namespace: 'c' }));
    expect(informer.list().map(({ metadata }) => `${metadata.namespace}/${metadata.name}`)).to.deep.equal([
      'a/one',
      'b/one',
      'b/two',
    ]);
  });

  describe('given an object that is nested deeply', () => {
    const withDepth = (depth: number, body: object) =>
      JSON.stringify(body).replace('"DEEP"', `${'['.repeat(depth)}1234567890123456789${']'.repeat(depth)}`);
    const deep = (name: string, version: number) => widget(name, version, {}, 'DEEP');
    const listOf = (...items: unknown[]) => ({ metadata: { resourceVersion: '10' }, items });
    const eventOf = (depth: number, type: string, object: object) =>
      `${withDepth(depth, { type, object })}\n`;
    const TOO_DEEP = 30_000;

    it('caches it from a list and from a watch, frozen to the bottom', async () => {
      await start();
      (await nextList()).reply(withDepth(9000, listOf(deep('one', 1))));
      (await nextWatch(10)).write(eventOf(9000, 'ADDED', deep('two', 11)));
      await changesBecome('added one@1 initial', 'added two@11');
      let list = informer.get('a', 'two')!.spec;
      while (Array.isArray(list[0])) list = list[0];
      expect([Object.isFrozen(list), String(list[0]), errors]).to.eql([true, '1234567890123456789', []]);
    });

    it('sets aside and reports what it cannot read in a list, and serves the rest', async () => {
      const reports: string[] = [];
      await start({ onUnreadable: ({ message }) => reports.push(message) });
      (await nextList()).reply(withDepth(TOO_DEEP, listOf(deep('bad', 1), null, {}, widget('one', 2))));
      await nextWatch(10);
      expect([changes, errors]).to.eql([['added one@2 initial'], []]);
      expect(reports).to.have.length(3);
      expect(reports[0]).to.match(/^Widget a\/bad cannot be read: .*nested/);
    });

    it('keeps the last state that it could read, through a watch and a list, until the object goes', async () => {
      const watch = await startSynced();
      watch.write(eventOf(TOO_DEEP, 'MODIFIED', deep('one', 11))).end();
      await nextWatch(11);
      const caughtUp = informer.catchUp();
      (await nextList()).reply(
        withDepth(TOO_DEEP, { ...listOf(deep('one', 11)), metadata: { resourceVersion: '11' } }),
      );
      await caughtUp;
      expect([informer.list(), changes, errors.length]).to.eql([[widget('one', 1)], [], 2]);

      (await nextWatch(11)).write(eventOf(TOO_DEEP, 'DELETED', deep('one', 12))).end();
      await nextWatch(12);
      expect([informer.list(), changes]).to.eql([[], ['deleted one@12']]);
    });
  });

  it('ends a wait for a list although a callback throws', async () => {
    await startSynced({
      onRelist() {
        throw new Error('a bug');
      },
    });
    let isCaughtUp = false;
    void informer.catchUp().then(() => (isCaughtUp = true));
    (await nextList()).list(11);
    await eventually(() => isCaughtUp);
  });

  it('stops in the middle of a list, and tells those who wait', async () => {
    await start();
    const list = await nextList();
    const waiting = failureOf(informer.whenSynced());
    informers.stop();
    expect((await waiting).message).to.contain('stopped');
    await list.closed;
  });
});

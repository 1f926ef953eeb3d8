import { expect } from 'chai';
import { cleanUp, failureOf, settle, widget, widgets } from '../support/helpers.ts';
import { PROTOCOLS, scriptedServer } from '../support/scripted-server.ts';

describe('a request', () => {
  let server: Awaited<ReturnType<typeof scriptedServer>>;
  let cancel: AbortController;
  const one = widget('one', 1);
  const reason = new Error('the spec has changed');
  beforeEach(async () => ([server, cancel] = [await scriptedServer(), new AbortController()]));
  afterEach(cleanUp);

  describe('with cancelUnsent', () => {
    const create = (client = server.client(), options = {}) =>
      client.create(widgets, one, { cancelUnsent: cancel.signal, ...options });

    for (const options of [{}, { urgent: true }]) {
      it(`is not sent if that has aborted, given ${JSON.stringify(options)}`, async () => {
        cancel.abort(reason);
        expect(await failureOf(create(server.client(), options))).to.equal(reason);
        expect(server.sockets).to.be.empty;
      });
    }

    it('fails while it waits for a slot, and lets one on the wire finish', async () => {
      const client = server.client({ maxInFlight: 1 });
      const [sent, waiting] = [create(client), create(client, { signal: new AbortController().signal })];
      const exchange = await server.next();
      cancel.abort(reason);
      expect(await failureOf(waiting)).to.equal(reason);
      exchange.reply(one, 201);
      expect(await sent).to.deep.equal(one);
      expect(server.exchanges).to.have.length(1);
    });

    it('fails while it waits for credentials', async () => {
      const asked = Promise.withResolvers<void>();
      const credentials = () => (asked.resolve(), new Promise<never>(() => {}));
      const created = create(
        server.client({}, { server: server.url, namespace: 'a', credentials, invalidate() {} }),
      );
      await asked.promise;
      cancel.abort(reason);
      expect(await failureOf(created)).to.equal(reason);
    });

    it('fails while it waits out a Retry-After', async () => {
      const answered = Promise.withResolvers<unknown>();
      const created = create(server.client({ onRequest: answered.resolve }));
      (await server.next()).refuse(429, {}, { 'retry-after': '3600' });
      await answered.promise;
      await settle();
      cancel.abort(reason);
      expect(await failureOf(created)).to.equal(reason);
    });

    for (const code of [401, 429]) {
      it(`is not retried after a ${code} that comes later`, async () => {
        const created = create();
        const exchange = await server.next();
        cancel.abort(reason);
        exchange.refuse(code, {}, { 'retry-after': '0' });
        expect(await failureOf(created)).to.equal(reason);
        expect(server.exchanges).to.have.length(1);
      });
    }
  });

  describe('that is bulk', () => {
    for (const protocol of PROTOCOLS) {
      it(`delays no other, beside watches and past the limit on streams, over ${protocol}`, async () => {
        const limited = await scriptedServer(protocol, { settings: { maxConcurrentStreams: 10 } } as object);
        const client = limited.client();
        for (let count = 0; count < 12; count++) {
          const watch = client.stream({ path: '/watch' });
          (await limited.next()).bookmark(1);
          (await watch).body.on('error', () => {});
        }
        for (let count = 0; count < 100; count++) void failureOf(client.create(widgets, one, { bulk: true }));
        for (let count = 0; count < 32; count++) await limited.next();

        const patched = client.patch(widgets, one.metadata, { type: 'merge', body: {} });
        expect((await limited.next()).reply(one).request.method).to.equal('PATCH');
        expect(await patched).to.deep.equal(one);
        expect(limited.exchanges).to.have.length(12 + 32 + 1);
      });
    }
  });

  describe('that creates lazily', () => {
    it('renders only once it has a slot, and again for a retry', async () => {
      const client = server.client({ maxInFlight: 1 });
      let renders = 0;
      const first = client.create(widgets, one);
      const lazy = client.createLazily(widgets, 'b', async () => ({
        metadata: { name: `try-${++renders}` },
      }));
      const exchange = await server.next();
      expect(renders).to.equal(0);
      exchange.reply(one, 201);
      (await server.next()).refuse(429, {}, { 'retry-after': '0' });
      const { path, body } = (await server.next()).reply(one, 201);
      expect(path).to.equal('/apis/test.dev/v1/namespaces/b/widgets');
      expect(body).to.deep.equal({ apiVersion: 'test.dev/v1', kind: 'Widget', metadata: { name: 'try-2' } });
      expect([await first, await lazy]).to.deep.equal([one, one]);
    });

    const endings = {
      throws: () => {
        throw reason;
      },
      'is cancelled': () => (cancel.abort(reason), new Promise<never>(() => {})),
    };
    for (const [what, render] of Object.entries(endings)) {
      it(`fails unsent with the same error, and frees its slot, if rendering ${what}`, async () => {
        const client = server.client({ maxInFlight: 1 });
        server.answerAll((exchange) => exchange.reply(one));
        const created = client.createLazily(widgets, 'a', render, { cancelUnsent: cancel.signal });
        expect(await failureOf(created)).to.equal(reason);
        await client.get(widgets, one.metadata);
        expect(server.exchanges.map(({ request }) => request.method)).to.deep.equal(['GET']);
      });
    }
  });

  for (const [omitManagedFields, withManagedFields, isKept] of [
    [true, true, true],
    [true, undefined, false],
    [false, false, false],
    [false, undefined, true],
  ]) {
    it(`${isKept ? 'keeps' : 'cuts'} managedFields given ${JSON.stringify({ omitManagedFields, withManagedFields })}`, async () => {
      server.answerAll((exchange) => exchange.reply(widget('one', 1, { managedFields: [{ manager: 'm' }] })));
      const found = await server
        .client({ omitManagedFields })
        .get(widgets, one.metadata, { withManagedFields });
      expect('managedFields' in found!.metadata).to.equal(isKept);
    });
  }
});

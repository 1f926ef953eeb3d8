import { constants } from 'node:http2';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { ConnectionError } from '../../src/index.ts';
import { cleanUp, failureOf, settle } from '../support/helpers.ts';
import { PROTOCOLS, scriptedServer } from '../support/scripted-server.ts';

describe('the transport', () => {
  afterEach(cleanUp);

  for (const protocol of PROTOCOLS) {
    describe(`over ${protocol}`, () => {
      it('sends successive requests over one connection, large bodies included', async () => {
        const server = await scriptedServer(protocol);
        server.answerAll((exchange) => exchange.reply(exchange.text));
        const client = server.client();
        for (const body of [{ text: 'é' }, { text: '日本'.repeat(500_000) }, {}]) {
          expect(await client.request({ method: 'POST', path: '/echo', body })).to.deep.equal(body);
        }
        expect(new Set(server.exchanges.map(({ clientPort }) => clientPort)).size).to.equal(1);
      });

      it('ends a request when its signal aborts, with that reason', async () => {
        const server = await scriptedServer(protocol);
        const abort = new AbortController();
        const failure = failureOf(server.client().request({ path: '/slow', signal: abort.signal }));
        const exchange = (await server.next()).write('{');
        abort.abort(new Error('enough'));
        expect((await failure).message).to.equal('enough');
        await exchange.closed;
      });

      it('gives up on a request that is not answered, and uses a new connection after it', async () => {
        const server = await scriptedServer(protocol);
        server.answerAll((exchange) => exchange.path === '/slow' || exchange.reply({}));
        const client = server.client();
        await client.request({ path: '/before' });
        const error = await failureOf(client.request({ path: '/slow', timeoutMs: 30 }));
        expect(error).to.be.instanceOf(ConnectionError);
        expect(error.message).to.contain('did not answer GET /slow');
        await client.request({ path: '/after' });
        expect(server.exchanges.at(-1)!.clientPort).not.to.equal(server.exchanges[0]!.clientPort);
      });

      it('fails a write whose connection is lost, does not repeat it, and reconnects', async () => {
        const server = await scriptedServer(protocol);
        const client = server.client();
        const failure = failureOf(client.request({ method: 'POST', path: '/lost', body: {} }));
        await server.next();
        server.dropConnections();
        expect(await failure).to.be.instanceOf(ConnectionError);
        server.answerAll((exchange) => exchange.reply({}));
        await client.request({ path: '/after' });
        expect(server.exchanges.map(({ path }) => path)).to.deep.equal(['/lost', '/after']);
      });

      for (const [when, cut] of Object.entries({
        'is reset': (socket) => socket.resetAndDestroy(),
        closes: (socket) => socket.destroy(),
      })) {
        it(`repeats a read whose connection ${when}, before the reply or in the middle of it`, async () => {
          const server = await scriptedServer(protocol);
          const reply = server.client().requestText({ path: '/' });
          const next = () => Promise.race([server.next(), reply.then((text) => expect.fail(`got ${text}`))]);
          await next();
          cut(server.sockets.at(-1));
          const { response } = await next();
          await new Promise((resolve) => response.write('half', resolve));
          await settle();
          cut(server.sockets.at(-1));
          (await next()).reply('whole');
          expect(await reply).to.equal('whole');
        });
      }

      it('names an IPv6 server in brackets', async () => {
        const server = await scriptedServer(protocol, { address: '::1' });
        server.answerAll((each) =>
          each.reply([each.request.headers[':authority'] ?? each.request.headers.host]),
        );
        expect(await server.client().request({ path: '/' })).to.eql([new URL(server.url).host]);
      });

      it('fails running, waiting and later requests on close, and leaves no socket', async () => {
        const server = await scriptedServer(protocol);
        const client = server.client({ maxInFlight: 1 });
        const failures = [1, 2].map(() => failureOf(client.request({ path: '/slow' })));
        await server.next();
        client.close();
        failures.push(failureOf(client.request({ path: '/late' })));
        for (const error of await Promise.all(failures)) expect(error).to.be.instanceOf(ConnectionError);
        await eventually(() => server.sockets.every((socket) => socket.destroyed));
        expect(server.exchanges).to.have.length(1);
      });

      it('says in one line that the server cannot be reached', async () => {
        const server = await scriptedServer(protocol);
        server.server.prependListener('connection', (socket) => socket.resetAndDestroy());
        const codes: string[] = [];
        const error = await failureOf(
          server.client({ onRequest: ({ code }) => codes.push(code) }).request({ method: 'POST', path: '/' }),
        );
        expect(error.message)
          .to.contain(`cannot reach the API server at ${server.url}: `)
          .and.not.contain('\n');
        expect(codes).to.deep.equal(['<error>']);
      });
    });
  }

  it('gives up on a read after five repeats', async () => {
    const server = await scriptedServer();
    server.server.prependListener('connection', (socket) => socket.resetAndDestroy());
    expect(await failureOf(server.client().request({ path: '/' }))).to.be.instanceOf(ConnectionError);
    expect(server.sockets).to.have.length(6);
  });

  it('fails a request that is answered with a change of protocol, without waiting for its deadline', async () => {
    const server = await scriptedServer('plain HTTP');
    server.answerAll((exchange) => exchange.reply('', 101, { connection: 'upgrade', upgrade: 'other' }));
    const error = await failureOf(server.client().request({ method: 'POST', path: '/', timeoutMs: 5000 }));
    expect(error.message).to.contain('closed before the reply');
  });

  it('carries concurrent requests on a single HTTP/2 connection', async () => {
    const server = await scriptedServer();
    const client = server.client();
    server.answerAll(
      () => server.exchanges.length === 20 && server.exchanges.forEach((each) => each.reply({})),
    );
    await Promise.all(Array.from({ length: 20 }, () => client.request({ path: '/' })));
    expect(server.sockets).to.have.length(1);
  });

  it('opens another connection when watches take every stream that the server allows', async () => {
    const server = await scriptedServer('HTTP/2', { settings: { maxConcurrentStreams: 2 } });
    server.answerAll((exchange) => (exchange.path === '/watch' ? exchange.write('\n') : exchange.reply({})));
    const client = server.client();
    for (let count = 0; count < 2; count++) await client.stream({ path: '/watch' });
    await client.request({ path: '/lease' });
    expect(server.sockets).to.have.length(2);
  });

  it('repeats a write that the server turned away unread', async () => {
    const server = await scriptedServer();
    const reply = server.client().request({ method: 'POST', path: '/', body: {} });
    ((await server.next()).response as any).stream.close(constants.NGHTTP2_REFUSED_STREAM);
    (await server.next()).reply({ stored: true });
    expect(await reply).to.deep.equal({ stored: true });
  });

  it('finishes what is in flight when the server goes away gracefully, and reconnects for the rest', async () => {
    const server = await scriptedServer();
    const client = server.client();
    const first = client.request({ path: '/first' });
    const exchange = await server.next();
    (exchange.response as any).stream.session.close();
    exchange.reply({ served: 1 });
    expect(await first).to.deep.equal({ served: 1 });
    server.answerAll((later) => later.reply({ served: 2 }));
    expect(await client.request({ path: '/second' })).to.deep.equal({ served: 2 });
  });
});

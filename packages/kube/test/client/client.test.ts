import { pipeline } from 'node:stream';
import { nodes, secrets } from '@coxswain/sdk';
import { expect } from 'chai';
import { ApiError, ConnectionError, isAlreadyExists, isConflict } from '../../src/index.ts';
import { cleanUp, failureOf, widget, widgets } from '../support/helpers.ts';
import { type Exchange, scriptedServer } from '../support/scripted-server.ts';

describe('the client', () => {
  let server: Awaited<ReturnType<typeof scriptedServer>>;
  const one = widget('one', 1);
  beforeEach(async () => (server = await scriptedServer()));
  afterEach(cleanUp);

  it('names itself and its field manager, and counts each request', async () => {
    const counted: unknown[] = [];
    const client = server.client({
      userAgent: 'agent/1',
      fieldManager: 'manager',
      onRequest: (each) => counted.push(each),
    });
    server.answerAll((exchange) => exchange.reply(one, 201));
    await client.create(widgets, one, { dryRun: true });
    const { request, path, query } = await server.next();
    expect(request.headers).to.include({ 'user-agent': 'agent/1', authorization: 'Bearer the-token' });
    expect(path).to.equal('/apis/test.dev/v1/namespaces/a/widgets');
    expect(query).to.deep.equal({ fieldManager: 'manager', dryRun: 'All' });
    expect(counted).to.deep.equal([{ method: 'POST', code: '201', host: new URL(server.url).host }]);
  });

  it('escapes names and selectors, and leaves the namespace out for a cluster-scoped kind', async () => {
    server.answerAll((exchange) => exchange.list(1));
    await server.client().get(nodes, { namespace: 'a', name: 'x?y#z %2F' });
    await server.client().list(widgets, { labelSelector: 'a in (b,c)&watch=1' });
    expect((await server.next()).path).to.equal('/api/v1/nodes/x%3Fy%23z%20%252F');
    expect((await server.next()).query).to.deep.equal({ labelSelector: 'a in (b,c)&watch=1', limit: '500' });
  });

  for (const text of ['', '.', '..', '../../b/widgets/x', 'one/status', '\ud800']) {
    it(`refuses ${JSON.stringify(text)} as a name or a namespace, without a request`, async () => {
      for (const ref of [
        { namespace: 'a', name: text },
        { namespace: text, name: 'one' },
      ]) {
        expect(await failureOf(server.client().get(widgets, ref))).to.be.instanceOf(RangeError);
      }
      expect(server.exchanges).to.be.empty;
    });
  }

  it('writes back unknown fields, odd keys and large integers exactly as it read them', async () => {
    const text = JSON.stringify(one).replace(
      '"spec":{}',
      '"spec":{"big":9007199254740993,"__proto__":{"a/b~":1}}',
    );
    server.answerAll((exchange) => exchange.reply(text));
    const client = server.client();
    await client.replace(widgets, (await client.get(widgets, one.metadata))!);
    expect(server.exchanges[1]!.text).to.equal(text);
  });

  it('starts a list over when its snapshot expires between pages', async () => {
    const listed = server.client().list(widgets);
    (await server.next()).list(5, [widget('stale', 1)], 'token');
    expect((await server.next()).refuse(410).query.continue).to.equal('token');
    expect((await server.next()).list(9, [one], 'other').query).not.to.have.property('continue');
    (await server.next()).list(9, [{ metadata: widget('two', 2).metadata, spec: {} }]);
    expect(await listed).to.deep.equal([one, widget('two', 2)]);
  });

  describe('given replies of 600 MiB', () => {
    const mebibyte = Buffer.alloc(2 ** 20, ' ');
    const flood = ({ response }: Exchange, mebibytes = 600) =>
      pipeline([...Array(mebibytes).fill(mebibyte), '{"metadata":{}}'], response, () => {});
    beforeEach(async () => (server = await scriptedServer('plain HTTP')));

    it('asks for the same page with fewer items, and for more again once the large ones are past', async () => {
      const listed = server.client().list(widgets);
      (await server.next()).list(5, [one], 'second');
      flood(await server.next());
      (await server.next()).list(5, [widget('two', 2)], 'third');
      (await server.next()).list(5, [widget('three', 3)]);
      expect(await listed).to.have.length(3);
      expect(server.exchanges.map(({ query }) => [query.limit, query.continue])).to.eql([
        ['500', undefined],
        ['500', 'second'],
        ['125', 'second'],
        ['500', 'third'],
      ]);
    });

    it('asks for as many items as fit in a mebibyte, if they are like the last', async () => {
      const listed = server.client().list(widgets);
      (await server.next()).list(5, [{ ...one, spec: { text: ' '.repeat(2 * 2 ** 20) } }], 'second');
      (await server.next()).list(5, [widget('two', 2)]);
      expect(await listed).to.have.length(2);
      expect(server.exchanges.map(({ query }) => query.limit)).to.eql(['500', '250']);
    });

    it('asks for fewer items when the server runs out of time for a page', async () => {
      const listed = server.client().list(widgets);
      (await server.next()).reply({ kind: 'Status', code: 504, reason: 'Timeout' }, 504);
      (await server.next()).list(5, [one]);
      expect(await listed).to.eql([one]);
      expect(server.exchanges.map(({ query }) => query.limit)).to.eql(['500', '125']);
    });

    it('takes a large page that cannot be made smaller', async () => {
      server.answerAll((exchange) => flood(exchange, 33));
      expect(await server.client().list(widgets, { pageSize: 2 })).to.eql([]);
      expect(server.exchanges.map(({ query }) => query.limit)).to.eql(['2', '1']);
    });

    it('fails any other request, and says why', async () => {
      server.answerAll((exchange) => flood(exchange));
      const error = await failureOf(server.client().request({ path: '/large' }));
      expect(error).to.be.instanceOf(ConnectionError);
      expect(error.message).to.contain('the reply is larger than 512 MiB');
    });
  });

  describe('given Warning headers', () => {
    async function warningsFrom(...replies: string[][]) {
      const warnings: string[] = [];
      const client = server.client({ onWarning: (text) => warnings.push(text) });
      for (const [index, warning] of replies.entries()) {
        const ended = client.request({ path: '/' }).catch(() => {});
        (await server.next()).reply({}, index % 2 === 0 ? 200 : 422, { warning });
        await ended;
      }
      return warnings;
    }
    const header = (text: string) => Buffer.from(`299 - "${text}"`).toString('latin1');

    it('reports each text once, also from a refusal, and leaves out those of a cache', async () => {
      const first = [header('a, \\"b\\", 299 - \\\\'), '110 proxy "stale"', header('é')];
      expect(await warningsFrom(first, [header('é'), 'nonsense', header('c')])).to.eql([
        'a, "b", 299 - \\',
        'é',
        'c',
      ]);
    });

    it('reports text that is short and cannot steer a terminal', async () => {
      expect(await warningsFrom([header('a\u009b2J\u202eb\u2028c'), header('x'.repeat(5000))])).to.eql([
        'a 2J b c',
        'x'.repeat(1024),
      ]);
    });

    it('remembers only the last thousand', async () => {
      const batch = (from: number) => Array.from({ length: 200 }, (_, index) => header(`${from + index}`));
      const warnings = await warningsFrom(
        ...[0, 200, 400, 600, 800, 1000].map(batch),
        ['1199', '0'].map(header),
      );
      expect(warnings.slice(1199)).to.eql(['1199', '0']);
    });
  });

  it('exposes the code, reason and causes, and tells the two kinds of 409 apart', async () => {
    const causes = [{ reason: 'FieldValueInvalid', field: 'spec.size', message: 'too large' }];
    const failWith = (code: number, status: object) => {
      server.answerAll((exchange) => exchange.refuse(code, status));
      return failureOf(server.client().create(widgets, one));
    };
    expect(await failWith(422, { reason: 'Invalid', message: 'no', details: { causes } }))
      .to.be.instanceOf(ApiError)
      .and.deep.include({ code: 422, reason: 'Invalid', message: 'no', causes });
    const errors = [
      await failWith(409, { reason: 'AlreadyExists' }),
      await failWith(409, { reason: 'Conflict' }),
    ];
    expect(errors.map(isAlreadyExists)).to.deep.equal([true, false]);
    expect(errors.map(isConflict)).to.deep.equal([false, true]);
  });

  for (const [what, code, reply] of [
    ['a Status', 400, { kind: 'Status', message: 'denied hunter2! aHVudGVyMiE= for the-token' }],
    ['the page of a proxy', 502, 'you sent hunter2! and the-token'],
    ['a broken success', 200, '{"hunter2!": oops'],
  ] as const) {
    it(`keeps the token and Secret data out of the error for ${what}`, async () => {
      server.answerAll((exchange) => exchange.reply(reply, code));
      const secret = { ...one, data: { password: btoa('hunter2!') } };
      const error = await failureOf(server.client().create(secrets, secret));
      expect(`${error.stack} ${error.cause}`).not.to.match(/hunter2|aHVudGVy|the-token/);
    });
  }

  for (const [code, headers, attempts] of [
    [429, { 'retry-after': '0' }, 11],
    [503, { 'retry-after': '0' }, 11],
    [503, {}, 1],
    [409, { 'retry-after': '0' }, 1],
    [401, {}, 2],
  ] as const) {
    it(`makes ${attempts} attempts at a write answered ${code} with ${JSON.stringify(headers)}`, async () => {
      server.answerAll((exchange) => exchange.refuse(code, {}, headers));
      expect((await failureOf(server.client().create(widgets, one))).code).to.equal(code);
      expect(server.exchanges).to.have.length(attempts);
    });
  }

  it('waits as Retry-After says, without holding a slot, until it is aborted', async () => {
    const client = server.client({ maxInFlight: 1 });
    const abort = new AbortController();
    const failure = failureOf(client.create(widgets, one, { signal: abort.signal }));
    (await server.next()).refuse(429, {}, { 'retry-after': '3600' });
    server.answerAll((exchange) => exchange.reply({}));
    for (let count = 0; count < 5; count++) await client.request({ path: '/other' });
    abort.abort(new Error('enough'));
    expect((await failure).message).to.equal('enough');
    expect(server.exchanges.filter(({ request }) => request.method === 'POST')).to.have.length(1);
  });

  it('bounds the requests in flight, and lets an urgent one pass those that wait', async () => {
    const client = server.client({ maxInFlight: 2 });
    const bulk = ['/1', '/2', '/3'].map((path) => client.request({ path }));
    const held = [await server.next(), await server.next()];
    const urgent = client.request({ path: '/lease', urgent: true });
    expect((await server.next()).reply({}).path).to.equal('/lease');
    await urgent;
    expect(server.exchanges).to.have.length(3);
    held.forEach((exchange) => exchange.reply({}));
    expect((await server.next()).reply({}).path).to.equal('/3');
    await Promise.all(bulk);
  });

  it('fences a write when it is sent and not when it is asked for, and lets reads through', async () => {
    let fence: Error | undefined = undefined;
    const client = server.client({
      maxInFlight: 1,
      beforeWrite() {
        if (fence) throw fence;
      },
    });
    const first = client.create(widgets, one);
    const second = failureOf(client.create(widgets, widget('two', 1)));
    const held = await server.next();
    fence = new Error('not leading');
    held.reply(one);
    await first;
    expect(await second).to.equal(fence);

    server.answerAll((exchange) => exchange.reply(one));
    await client.get(widgets, one.metadata);
    await client.replace(widgets, one, { unfenced: true });
    expect(server.exchanges.map(({ request }) => request.method)).to.deep.equal(['POST', 'GET', 'PUT']);
  });
});

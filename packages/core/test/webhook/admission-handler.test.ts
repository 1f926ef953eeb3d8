import { once } from 'node:events';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { admissionHandler } from '../../src/webhook/admission-handler.ts';
import { verdictOn } from '../../src/webhook/verdict.ts';
import { webhooksOf } from '../../src/webhook/webhooks.ts';
import { Listener } from '../../src/server/listener.ts';
import { createLogger } from '../../src/base/logger.ts';
import { buoyPlugin, capturedLog } from '../support/buoy.ts';
import { call } from '../support/http.ts';

const [mutating, validating] = webhooksOf(buoyPlugin());
const evaluate = async (run) => run({ settings: { colour: 'red' }, gates: {}, get: () => undefined });
const DEEP = `${'['.repeat(9000)}${']'.repeat(9000)}`;
const reviewOf = (spec) =>
  JSON.stringify({ request: { uid: 'u-1', operation: 'CREATE', object: { metadata: {}, spec } } });

describe('the admission endpoint', () => {
  const counted = [];
  let listener;

  const post = (path, body, options = {}) =>
    call(`http://127.0.0.1:${listener.port}${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', connection: 'keep-alive' },
      body,
      ...options,
    });

  before(async () => {
    const logger = createLogger(capturedLog());
    const routes = new Map([
      ['/mutate', (request) => verdictOn(request, mutating, evaluate)],
      ['/validate', (request) => verdictOn(request, validating, evaluate)],
      ['/deep', async () => ({ patch: [{ op: 'add', path: '/spec/deep', value: JSON.parse(DEEP) }] })],
      ['/stuck', (_request, signal) => once(signal, 'abort').then(() => signal.throwIfAborted())],
    ]);
    const handler = admissionHandler(
      routes,
      { started: (path) => (code) => counted.push([path, code]) },
      logger,
    );
    listener = new Listener({
      purpose: 'webhooks',
      address: { host: '127.0.0.1', port: 0 },
      handler,
      logger,
    });
    await listener.listen();
  });
  after(() => listener.close());

  it('echoes the uid, sends the patch in base64 and counts the request', async () => {
    const { response } = JSON.parse((await post('/mutate?timeout=10s', reviewOf({}))).text);
    expect(response).to.include({ uid: 'u-1', allowed: true, patchType: 'JSONPatch' });
    expect(JSON.parse(atob(response.patch))).to.deep.equal([
      { op: 'add', path: '/spec/colour', value: 'red' },
    ]);
    expect(counted.at(-1)).to.deep.equal(['/mutate', 200]);
  });

  it('sends a patch that is nested as deep as the API server allows', async () => {
    const { response } = JSON.parse((await post('/deep', reviewOf({}))).text);
    expect(atob(response.patch)).to.contain(DEEP);
  });

  it('allows with a warning', async () => {
    const { response } = JSON.parse((await post('/validate', reviewOf({ colour: 'grey' }))).text);
    expect(response).to.deep.equal({ uid: 'u-1', allowed: true, warnings: ['spec.colour: is hard to see'] });
  });

  it('denies when the plugin throws', async () => {
    const { response } = JSON.parse((await post('/validate', reviewOf({ colour: 'broken' }))).text);
    expect(response.allowed).to.equal(false);
    expect(response.status.message).to.contain('the plugin has a bug');
  });

  it("denies rather than let the caller's timeout pass", async () => {
    const { response } = JSON.parse((await post('/stuck?timeout=1s', reviewOf({}))).text);
    expect(response.status.message).to.contain('no answer came in time');
  });

  it("keeps an idle connection for longer than the API server's pool does", async () => {
    expect((await post('/mutate', reviewOf({}))).headers['keep-alive']).to.equal('timeout=120');
  });

  const huge = reviewOf({ colour: 'x'.repeat(7 * 2 ** 20) });
  const chunked = {
    'content-type': 'application/json',
    'transfer-encoding': 'chunked',
    connection: 'keep-alive',
  };
  const refusals = [
    ['another path', 404, '/elsewhere', reviewOf({})],
    ['another method', 405, '/mutate', undefined, { method: 'GET' }],
    ['another content type', 415, '/mutate', reviewOf({}), { headers: { 'content-type': 'text/plain' } }],
    ['a body that is not JSON', 400, '/mutate', '{'],
    ['a create with no object', 400, '/mutate', '{"request":{"uid":"u","operation":"CREATE"}}'],
    ['a body over 7 MiB', 413, '/mutate', huge],
    ['a body over 7 MiB that declares no length', 413, '/mutate', huge, { headers: chunked }],
  ];
  for (const [what, code, ...request] of refusals) {
    it(`answers ${code} to ${what}`, async () => {
      expect((await post(...request)).code).to.equal(code);
    });
  }

  it('answers any body with a verdict for its uid, or with 400', async () => {
    const anything = fc.jsonValue({ maxDepth: 2 });
    const object = fc.oneof(
      anything,
      fc.record(
        { metadata: fc.oneof(anything, fc.record({ finalizers: anything })), spec: anything },
        { requiredKeys: [] },
      ),
    );
    const request = fc.record(
      {
        uid: fc.string(),
        operation: fc.constantFrom('CREATE', 'UPDATE', 'DELETE'),
        object,
        oldObject: object,
      },
      { requiredKeys: ['uid', 'operation'] },
    );
    const body = fc.oneof(fc.string(), fc.json(), {
      weight: 8,
      arbitrary: request.map((each) => JSON.stringify({ request: each })),
    });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom('/mutate', '/validate'), body, async (path, text) => {
        const reply = await post(path, text);
        if (reply.code === 200)
          expect(JSON.parse(reply.text).response.uid).to.equal(JSON.parse(text).request.uid);
        else expect(reply.code).to.equal(400);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

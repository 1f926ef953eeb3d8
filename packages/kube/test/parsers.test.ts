import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clone, setPath } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { refusalOf } from '../src/client/refusal.ts';
import { retryAfterMsOf } from '../src/client/requester.ts';
import { ApiError, ConnectionError, hasCause, statusIn } from '../src/errors.ts';
import { loadConnection } from '../src/index.ts';
import { MalformedWatchError, WatchDecoder } from '../src/informer/watch-decoder.ts';
import { systemClock } from '../src/time.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const anything = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const some = (fields) =>
  fc.oneof(anything, { weight: 4, arbitrary: fc.record(fields, { requiredKeys: [] }) });

describe('given any input,', () => {
  const cause = some({ reason: anything, message: anything, field: anything });
  const status = fc.record({
    kind: fc.constant('Status'),
    code: anything,
    reason: anything,
    message: anything,
    details: some({ causes: fc.oneof(anything, fc.array(cause)) }),
  });

  function expectUsable(error: ApiError) {
    expect([error.code, error.reason].map((field) => typeof field)).to.eql(['number', 'string']);
    expect(hasCause(error, 'NoSuchCause')).to.equal(false);
    for (const field of error.causes.flatMap(Object.values)) expect(field ?? '').to.be.a('string');
  }

  it('a refusal becomes an error with its code', async () => {
    const body = fc.oneof(
      fc.string(),
      fc.json(),
      status.map((each) => JSON.stringify(each)),
    );
    const path = fc.constantFrom('/api/v1/pods', '/api/v1/secrets');
    const property = fc.property(path, body, (path, text) => {
      const error = refusalOf({ method: 'GET', path, authorization: 'Bearer token-1' }, 409, text);
      expect(error.code).to.equal(409);
      expectUsable(error);
    });
    await fc.assert(property, SEEDED);
  });

  it("a watch's error event becomes an error", async () => {
    await fc.assert(
      fc.property(status, (object) => expectUsable(new ApiError(statusIn(object)))),
      SEEDED,
    );
  });

  it('a watch stream gives events, or fails as malformed', async () => {
    const object = some({ metadata: some({ resourceVersion: anything }) });
    const event = some({ type: fc.constantFrom('ADDED', 'BOOKMARK', 'ERROR', 1), object });
    const chunk = fc.oneof(
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      event.map((each) => Buffer.from(`${JSON.stringify(each)}\n`)),
    );
    const property = fc.property(fc.array(chunk), (chunks) => {
      const decoder = new WatchDecoder();
      try {
        return chunks
          .flatMap((each) => [...decoder.push(each)])
          .every(({ type }) => typeof type === 'string');
      } catch (error) {
        return error instanceof MalformedWatchError;
      }
    });
    await fc.assert(property, SEEDED);
  });

  it('Retry-After gives a time to wait', async () => {
    const header = fc.oneof(fc.string(), fc.bigInt().map(String), fc.date().map(String));
    const property = fc.property(header, (text) => {
      expect(retryAfterMsOf({ status: 429, headers: { 'retry-after': text } })).to.be.a('number').and.not.be
        .NaN;
    });
    await fc.assert(property, SEEDED);
  });

  it('a kubeconfig gives a connection, or is refused in one line', async () => {
    const sound = {
      'current-context': 'main',
      contexts: [{ name: 'main', context: { cluster: 'c', user: 'u', namespace: 'team' } }],
      clusters: [{ name: 'c', cluster: { server: 'https://example.invalid' } }],
      users: [{ name: 'u', user: { token: 'token-1' } }],
    };
    // No field here names a file to read or a program to run, and loading makes no request.
    const field = fc.constantFrom(
      ...['current-context', 'contexts', 'contexts.0', 'contexts.0.context', 'clusters', 'users.0.name'],
      ...['cluster', 'user', 'namespace'].map((name) => `contexts.0.context.${name}`),
      ...['server', 'certificate-authority-data', 'tls-server-name'].map(
        (name) => `clusters.0.cluster.${name}`,
      ),
      ...['token', 'username', 'as', 'client-key-data'].map((name) => `users.0.user.${name}`),
    );
    const value = fc.oneof(anything, fc.constant(['https://example.invalid']));
    const damaged = fc.tuple(field, value).map(([path, replacement]) => {
      const config = clone(sound);
      setPath(config, path.split('.'), replacement);
      return JSON.stringify(config);
    });
    const home = mkdtempSync(join(tmpdir(), 'coxswain-kubeconfig-'));
    const kubeconfig = join(home, 'config');
    const host = { env: {}, home, serviceAccountDirectory: home, clock: systemClock };
    const property = fc.asyncProperty(
      fc.oneof(fc.string(), { weight: 5, arbitrary: damaged }),
      async (text) => {
        writeFileSync(kubeconfig, text);
        await loadConnection({ kubeconfig }, host).then(
          ({ server, namespace }) => expect([typeof server, typeof namespace]).to.eql(['string', 'string']),
          (error) =>
            expect(error).to.be.instanceOf(ConnectionError).with.property('message').that.matches(/^.+$/),
        );
      },
    );
    try {
      await fc.assert(property, SEEDED);
    } finally {
      rmSync(home, { recursive: true });
    }
  });
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { stringifyJson, parseJson, withVersion } from '@coxswain/sdk';
import { expect } from 'chai';
import { silentLogger } from '../../src/base/logger.ts';
import { conversionHandler } from '../../src/webhook/conversion-handler.ts';
import { call } from '../support/http.ts';
import { kites, kiteVersions } from '../support/kite.ts';

const GROUP = 'kite.example.com';
const metadata = { name: 'red', namespace: 'park', labels: { a: 'b' }, annotations: { c: 'd' } };
const old = { apiVersion: `${GROUP}/v1alpha1`, kind: 'Kite', metadata, spec: { metres: 3 } };

async function post(kind, body) {
  const metrics = { started: () => () => {} };
  const server = createServer(conversionHandler([kind], { metrics, logger: silentLogger }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/convert/kites.${GROUP}?timeout=30s`;
  return call(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body }).finally(() =>
    server.close(),
  );
}

async function review(kind, objects, version = 'v1') {
  const request = { uid: 'u', desiredAPIVersion: `${GROUP}/${version}`, objects };
  return parseJson((await post(kind, stringifyJson({ request }))).text).response;
}

describe('the conversion handler', () => {
  it('converts each object, and leaves one that is in that version already', async () => {
    const current = { ...old, apiVersion: `${GROUP}/v1`, spec: { line: { length: 3 } } };
    expect(await review(kites(), [old, current])).to.eql({
      uid: 'u',
      result: { status: 'Success' },
      convertedObjects: [current, current],
    });
  });

  it('goes from one version to another by way of the hub', async () => {
    const v2 = { ...kiteVersions().v1alpha1, version: 'v2' };
    const kind = withVersion(kites(), v2, {
      fromHub: ({ spec }) => ({ spec: { feet: spec.line.length * 3 } }),
    });
    expect((await review(kind, [old], 'v2')).convertedObjects[0].spec).to.eql({ feet: 9 });
  });

  it('takes only labels and annotations from the metadata that a conversion gives', async () => {
    const toHub = () => ({ metadata: { name: 'other', annotations: {} }, kind: 'Other' });
    const [converted] = (await review(kites('kite', { toHub }), [old])).convertedObjects;
    expect(converted).to.eql({
      apiVersion: `${GROUP}/v1`,
      kind: 'Kite',
      metadata: { ...metadata, annotations: {} },
    });
  });

  it('keeps the digits of a long integer', async () => {
    const long = { ...old, spec: parseJson('{"metres":9007199254740993}') };
    expect(stringifyJson(await review(kites(), [long]))).to.include('"length":9007199254740993');
  });

  for (const [options, object, message] of [
    [
      {},
      { ...old, spec: { colour: 'torn' } },
      'Kite park/red cannot be converted to v1: toHub of v1alpha1 failed: a torn',
    ],
    [{ toHub: () => Promise.reject(new Error('late')) }, old, 'it is async'],
    [{ toHub: () => undefined }, old, 'it must return an object'],
    [{}, { ...old, apiVersion: `${GROUP}/v9` }, `has no conversion for "${GROUP}/v9"`],
  ]) {
    it(`fails with: ${message}`, async () => {
      const { result, convertedObjects } = await review(kites('kite', options), [object]);
      expect([result.status, convertedObjects]).to.eql(['Failure', undefined]);
      expect(result.message).to.include(message);
    });
  }

  for (const body of ['{', '{}', '{"request":{"uid":"u","desiredAPIVersion":"v1","objects":[null]}}']) {
    it(`turns ${body} away`, async () => expect((await post(kites(), body)).code).to.equal(400));
  }
});

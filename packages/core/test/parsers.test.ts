import { configMaps } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { refusalFor } from '../src/server/refusals.ts';
import { configureWebhookEndpoint } from '../src/manager/endpoint-config.ts';
import { StartupError } from '../src/base/errors.ts';
import { groupKeys, keysByMapOf, RECORD_ANNOTATION, recordOf, recordText } from '../src/plan/record.ts';
import { findingFrom } from '../src/tooling/preview/admit.ts';
import { formatAddress, parseAddress } from '../src/server/address.ts';
import { bearerTokenOf, pathOf, queryOf } from '../src/server/http.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });

function unlessRefused(parse, field: string) {
  try {
    return parse();
  } catch (error) {
    expect(error).to.be.instanceOf(StartupError);
    expect(error.message).to.match(new RegExp(`^${field}: .+$`));
    return undefined;
  }
}

describe('given any input,', () => {
  const host = fc.oneof(
    fc.domain(),
    fc.ipV4(),
    fc.ipV6().map((ip) => `[${ip}]`),
    textOf(...'[]:.a1 \n'),
  );
  const port = fc.oneof(fc.nat(70_000), textOf(...'0189-.e'));
  const address = fc.oneof(
    fc.string(),
    fc.tuple(host, port).map((parts) => parts.join(':')),
  );

  it('an address is refused by its field, or is read as it is then written', async () => {
    const property = fc.property(address, (text) => {
      const parsed = unlessRefused(() => parseAddress(text, 'field'), 'field');
      if (parsed) expect(parseAddress(formatAddress(parsed), 'field')).to.eql(parsed);
    });
    await fc.assert(property, SEEDED);
  });

  it("the webhooks' URL is refused by its field, or gives a port", async () => {
    const property = fc.property(
      fc.oneof(
        fc.webUrl(),
        address.map((text) => `https://${text}`),
      ),
      (url) => {
        const config = unlessRefused(() => configureWebhookEndpoint({ url }), 'webhook.url');
        if (config) expect(config.address.port).to.be.within(0, 65_535);
      },
    );
    await fc.assert(property, SEEDED);
  });

  it("a request's target and credentials are split without loss", async () => {
    const header = textOf('Bearer', 'bearer ', ' ', '\t', 'a', '=');
    const property = fc.property(textOf(...'/?&=%a#', 'timeout=1s'), header, (url, authorization) => {
      const request = { url, headers: { authorization } };
      expect(url.startsWith(pathOf(request)) && !pathOf(request).includes('?')).to.equal(true);
      expect(queryOf(request).size).to.be.at.most(url.includes('?') ? url.length : 0);
      const token = bearerTokenOf(request);
      if (token !== undefined) expect(authorization.split(/ +/).slice(1)).to.eql([token]);
    });
    await fc.assert(property, SEEDED);
  });

  it('the field of a finding is named in its refusal, and is split off a message without loss', async () => {
    const field = textOf('spec', 'metadata', '.', '[', ']', '0', '__proto__', ': ', '\n');
    const property = fc.property(field, fc.jsonValue(), (text, spec) => {
      const fault = { type: 'Invalid', field: text, message: 'is wrong' };
      expect(refusalFor(configMaps, { metadata: {}, spec }, [fault]).message).to.include(text);
      const found = findingFrom('Invalid', text);
      expect(found.field ? `${found.field}: ${found.message}` : found.message).to.equal(text);
    });
    await fc.assert(property, SEEDED);
  });

  describe("a child's record", () => {
    const read = (text) => recordOf({ metadata: { annotations: { [RECORD_ANNOTATION]: text } } });
    const rewritten = (record) => recordText({ ...record, keys: groupKeys(keysByMapOf(record)) });

    it('is ignored, or is written back in a form that then stays as it is', async () => {
      const names = fc.array(fc.constantFrom('a', 'b', 'c', '__proto__', ''), { maxLength: 3 });
      const or = (arbitrary) => fc.oneof(fc.jsonValue({ maxDepth: 2 }), { weight: 4, arbitrary });
      const fields = {
        v: or(fc.constantFrom(1, 2)),
        keys: or(fc.array(or(fc.tuple(names, names)), { maxLength: 3 })),
        seen: or(fc.tuple(fc.nat(), fc.string())),
        rest: or(fc.string()),
        placed: or(names),
        stop: or(fc.record({ at: or(fc.nat()) })),
      };
      const records = fc.record(fields, { requiredKeys: ['v'] }).map((record) => JSON.stringify(record));
      const property = fc.property(
        or(records).map((each) => (typeof each === 'string' ? each : JSON.stringify(each))),
        (text) => {
          const record = read(text);
          if (record) expect(rewritten(read(rewritten(record)))).to.equal(rewritten(record));
        },
      );
      await fc.assert(property, SEEDED);
    });

    it('is ignored when an annotation of a legal size stands for millions of keys', () => {
      const names = Array.from({ length: 20_000 }, (_, index) => index.toString(36));
      expect(read(JSON.stringify({ v: 1, keys: [[names, names]] }))).to.equal(undefined);
      expect(read(JSON.stringify({ v: 1, keys: [[names.slice(0, 200), names.slice(0, 500)]] }))).to.be.an(
        'object',
      );
    });
  });
});

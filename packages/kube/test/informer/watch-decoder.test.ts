import { expect } from 'chai';
import * as fc from 'fast-check';
import { hasReached } from '../../src/informer/resource-version.ts';
import { MalformedWatchError, WatchDecoder } from '../../src/informer/watch-decoder.ts';
import { widget } from '../support/helpers.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const event = fc.record(
  {
    type: fc.constantFrom('ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK'),
    object: fc.string({ unit: 'binary' }).map((text) => widget('one', 1, {}, { text: `${text}\n😀` })),
  },
  { noNullPrototype: true },
);
const chunkSizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
const linesOf = (events: unknown[]) => events.map((each) => `${JSON.stringify(each)}\n`).join('');

function decode(text: string, sizes: number[]) {
  const decoder = new WatchDecoder();
  const bytes = Buffer.from(text);
  const events: unknown[] = [];
  try {
    for (let start = 0, turn = 0; start < bytes.length; turn++) {
      const chunk = bytes.subarray(start, (start += sizes[turn % sizes.length]!));
      for (const each of decoder.push(chunk)) events.push(each);
    }
    events.push(...decoder.end());
    return { events };
  } catch (error) {
    return { events, error };
  }
}

describe('the watch decoder', () => {
  it('gives the same events wherever the chunks end, even inside a character', async () => {
    await fc.assert(
      fc.property(fc.array(event), chunkSizes, (events, sizes) => {
        expect(decode(linesOf(events), sizes)).to.deep.equal({ events });
        expect(decode(linesOf(events).trimEnd(), [1])).to.deep.equal({ events });
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it('gives every event before a bad line, and none after it', async () => {
    const badLine = fc.constantFrom(
      '{"type":',
      'null',
      '[]',
      '{"type":"ADDED","object":{}}',
      linesOf([{ type: 'NEW', object: widget('x', 1) }]),
    );
    await fc.assert(
      fc.property(fc.array(event), badLine, fc.array(event), chunkSizes, (before, bad, after, sizes) => {
        const { events, error } = decode(`${linesOf(before)}${bad}\n${linesOf(after)}`, sizes);
        expect(events).to.deep.equal(before);
        expect(error).to.be.instanceOf(MalformedWatchError);
      }),
      SEEDED,
    );
  });

  it('fails a stream that ends inside an event', async () => {
    await fc.assert(
      fc.property(event, fc.integer({ min: 2, max: 100 }), (last, missing) => {
        expect(decode(linesOf([last]).slice(0, -missing), [50]).error).to.be.instanceOf(MalformedWatchError);
      }),
      SEEDED,
    );
  });
});

describe('resource versions', () => {
  it('are ordered as integers of any length', async () => {
    const version = fc.bigInt({ min: 1n, max: 10n ** 30n });
    await fc.assert(
      fc.property(version, version, (left, right) => {
        expect(hasReached(`${left}`, `${right}`)).to.equal(left >= right);
        expect(hasReached(`${left}`, `${left + 1n}`)).to.be.false;
      }),
      SEEDED,
    );
  });

  it('are only compared for equality when they are not numbers', () => {
    expect([
      hasReached('b', 'b'),
      hasReached('b', 'a'),
      hasReached('10', 'a'),
      hasReached('ab', '1'),
    ]).to.deep.equal([true, false, false, false]);
  });
});

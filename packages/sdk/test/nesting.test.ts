import { expect } from 'chai';
import * as fc from 'fast-check';
import * as sdk from '../src/index.ts';

const { clone, differencesByMeaning, equalByMeaning, equalJson, parseJson, stringifyJson } = sdk;

/** The API server accepts no more. */
const DEPTH = 10_000;
const LONG = '1234567890123456789';

for (const [shape, open, close, step] of [
  ['maps', '{"a":', '}', '.a'],
  ['lists', '[', ']', '[0]'],
]) {
  describe(`${shape} nested as deep as the API server allows`, () => {
    const textOf = (leaf) => open.repeat(DEPTH) + leaf + close.repeat(DEPTH);
    const nested = (leaf) => JSON.parse(textOf(leaf));

    it('are parsed, copied and written with a long integer intact', () => {
      expect(stringifyJson(clone(parseJson(textOf(LONG)))) === textOf(LONG)).to.equal(true);
    });

    it('are compared exactly', () => {
      expect([equalJson(nested(1), nested(1)), equalJson(nested(1), nested(2))]).to.eql([true, false]);
    });

    it('are compared by meaning', () => {
      expect(equalByMeaning(nested('{"b":""}'), nested('{}'))).to.equal(true);
      expect(differencesByMeaning(nested(1), nested(2), 'spec')).to.eql([`spec${step.repeat(DEPTH)}`]);
    });
  });
}

describe('a value that contains itself', () => {
  const cycle = () => {
    const value = { list: [] };
    value.list.push(value);
    return value;
  };
  for (const walk of [clone, equalJson, equalByMeaning]) {
    it(`fails ${walk.name} and does not hang it`, () => {
      expect(() => walk(cycle(), ...(walk === clone ? [] : [cycle()]))).to.throw(RangeError);
    });
  }
});

describe('JSON text', () => {
  const SEEDED = { seed: 1, numRuns: 300 };

  it('keeps long integers, and leaves alone the strings and keys that look like them', async () => {
    const piece = fc.constantFrom(`:${LONG}`, `[${LONG},`, '"', '\\', '__proto__');
    const string = fc.array(piece, { maxLength: 3 }).map((pieces) => JSON.stringify(pieces.join('')));
    const { text } = fc.letrec((tie) => ({
      text: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(string, fc.constantFrom(LONG, `-${LONG}`, `"${LONG}"`, '0.1234567890123456', 'null')),
        fc.array(tie('text'), { maxLength: 3 }).map((items) => `[${items.join()}]`),
        fc.tuple(string, tie('text')).map(([key, value]) => `{${key}:${value}}`),
      ),
    }));
    await fc.assert(
      fc.property(text, (each) => JSON.stringify(parseJson(`[${each}]`)) === `[${each}]`),
      SEEDED,
    );
  });

  it('reads a long number with a fraction or an exponent as a double', () => {
    const text = `[${LONG}.5, ${LONG}e2, ${LONG}E-2]`;
    expect(parseJson(text)).to.eql(JSON.parse(text));
  });

  it('is written the same beside a deep value as on its own', async () => {
    const deep = '['.repeat(DEPTH) + ']'.repeat(DEPTH);
    const odd = { gone: undefined, list: [undefined, Number.NaN], time: new Date(0) };
    await fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        const expected = `[${JSON.stringify({ ...odd, value })},${deep}]`;
        return stringifyJson([{ ...odd, value }, JSON.parse(deep)]) === expected;
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });
});

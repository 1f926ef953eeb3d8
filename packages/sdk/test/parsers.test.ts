import { expect } from 'chai';
import * as fc from 'fast-check';
import {
  dns1035LabelFault,
  dns1123LabelFault,
  dns1123SubdomainFault,
  domainPrefixedPathFault,
  labelValueFault,
  parseJson,
  quantityToNumber,
  WorkloadError,
} from '../src/index.ts';
import { parseQuantity } from '../src/values/quantity.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units) });

describe('given any input,', () => {
  it('a quantity has an amount, or is refused as no quantity', async () => {
    const long = fc.constantFrom('9'.repeat(2 ** 20), '1e999999999', '1e-999999999');
    const input = fc.oneof(textOf(...'0019.+-eEnmKi '), fc.jsonValue(), long);
    const property = fc.property(input, (value) => {
      const parsed = parseQuantity(value);
      if (parsed) expect(Number(`${parsed.nanos}e-9`)).to.equal(quantityToNumber(value)).and.not.be.NaN;
      else expect(() => quantityToNumber(value)).to.throw(WorkloadError);
    });
    await fc.assert(property, SEEDED);
  });

  it('JSON is refused where JSON.parse refuses it, and otherwise means the same', async () => {
    const pieces = textOf(
      '[',
      ']',
      '{',
      '}',
      '"a":',
      '"__proto__":',
      ',',
      '"',
      '-',
      '.5',
      'e3',
      '9007199254740993',
    );
    const outcomeOf = (parse: () => unknown) => {
      try {
        return JSON.stringify(JSON.parse(JSON.stringify(parse())));
      } catch (error) {
        return error.name;
      }
    };
    const beside = fc.json().map((text) => `[9007199254740993,${text}]`);
    const property = fc.property(fc.oneof(pieces, beside), (text) => {
      expect(outcomeOf(() => parseJson(text))).to.equal(outcomeOf(() => JSON.parse(text)));
    });
    await fc.assert(property, SEEDED);
  });

  it('an integer in JSON keeps its digits', async () => {
    const property = fc.property(fc.bigInt(), (integer) => {
      expect(JSON.stringify(parseJson(`{"a":${integer}}`))).to.equal(`{"a":${integer}}`);
    });
    await fc.assert(property, SEEDED);
  });

  it('a name that one rule takes is taken by each wider rule', async () => {
    const rules = [
      dns1035LabelFault,
      dns1123LabelFault,
      (text: string) => dns1123SubdomainFault(text) ?? labelValueFault(text),
      (text: string) => domainPrefixedPathFault(`${text}/${text}`),
    ];
    const names = fc.tuple(textOf(...'aaa1-.A_/é\n'), fc.constantFrom(1, 1, 30, 10_000));
    const property = fc.property(names, ([piece, times]) => {
      const taken = rules.map((rule) => rule(piece.repeat(times)) === undefined);
      expect(taken).to.eql(taken.toSorted());
    });
    await fc.assert(property, SEEDED);
  });
});

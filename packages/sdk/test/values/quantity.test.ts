import { expect } from 'chai';
import * as fc from 'fast-check';
import {
  canonicalQuantity,
  parseJson,
  parseQuantity,
  quantityToNumber,
  WorkloadError,
} from '../../src/index.ts';
import { addQuantities, multiplyQuantity } from '../../src/values/quantity.ts';
import { quantities } from '../support/quantities.ts';

const seeded = { seed: 1, numRuns: 300 };
const nanos = (quantity) => parseQuantity(quantity).nanos;

describe('quantities', () => {
  for (const [written, canonical] of [
    ['1000m', '1'],
    [1, '1'],
    [0.5, '500m'],
    ['1.5', '1500m'],
    ['.5', '500m'],
    ['5.', '5'],
    ['+007', '7'],
    ['-2000', '-2k'],
    ['0Gi', '0'],
    ['0.5Gi', '512Mi'],
    ['1024Mi', '1Gi'],
    ['-2048Ki', '-2Mi'],
    ['0.5Ki', '512'],
    ['1.1Ki', '1126400m'],
    ['1.5Ki', '1536'],
    ['1E', '1E'],
    ['1E3', '1e3'],
    ['12e4', '120e3'],
    ['10e-1', '1'],
    ['1000E', '1e21'],
    ['0.1n', '1n'],
    ['-0.1n', '-1n'],
    ['9Ei', '9223372036854775807'],
  ]) {
    it(`writes ${JSON.stringify(written)} as ${canonical}`, () => {
      expect(canonicalQuantity(written)).to.equal(canonical);
    });
  }

  it('reads nothing else as a quantity', () => {
    for (const text of [
      '',
      '.',
      'Gi',
      '1K',
      '1ki',
      '1GB',
      '1 Gi',
      '1e',
      '1e1.5',
      '1\n',
      '0x10',
      NaN,
      null,
      undefined,
      [1],
      true,
    ]) {
      expect(parseQuantity(text), String(text)).to.equal(undefined);
    }
  });

  it('reads an integer above 2^53 digit for digit', () => {
    expect(nanos(parseJson('[9007199254740993]')[0])).to.equal(9007199254740993n * 10n ** 9n);
  });

  it('does not expand absurd exponents or lengths', () => {
    expect(parseQuantity('1e999999999')).to.equal(undefined);
    expect(parseQuantity('9'.repeat(100_000))).to.equal(undefined);
    expect(nanos('1e-999999999')).to.equal(1n);
  });

  it('leaves text that is no quantity for the API server to refuse', () => {
    expect(canonicalQuantity('1GB')).to.equal('1GB');
  });

  it('refuses to calculate with such text, and quotes it', () => {
    expect(() => addQuantities('1', '1GB')).to.throw(WorkloadError, '"1GB"');
    expect(() => multiplyQuantity('1GB', 2)).to.throw(WorkloadError, '"1GB"');
    expect(() => quantityToNumber('1GB')).to.throw(WorkloadError, '"1GB"');
  });

  it('calculates exactly, in the manner of the first amount that is not zero', () => {
    expect(addQuantities('0.1', '0.2')).to.equal('300m');
    expect(addQuantities('0', '1Gi', '512Mi')).to.equal('1536Mi');
    expect(addQuantities('1k', '1Ki')).to.equal('2024');
    expect(addQuantities()).to.equal('0');
    expect(multiplyQuantity('256Mi', 8)).to.equal('2Gi');
  });

  it('gives the nearest number', () => {
    expect(['100m', '2Ki', 3, '-1e3'].map(quantityToNumber)).to.eql([0.1, 2048, 3, -1000]);
  });

  it('keeps the value in the canonical form', async () => {
    await fc.assert(
      fc.property(quantities, (quantity) => nanos(canonicalQuantity(quantity)) === nanos(quantity)),
      seeded,
    );
  });

  it('leaves a canonical form as it is', async () => {
    await fc.assert(
      fc.property(quantities.map(canonicalQuantity), (text) => canonicalQuantity(text) === text),
      seeded,
    );
  });

  it('multiplies as it adds', async () => {
    await fc.assert(
      fc.property(quantities, fc.nat(9), (quantity, times) => {
        expect(multiplyQuantity(quantity, times)).to.equal(addQuantities(...Array(times).fill(quantity)));
      }),
      seeded,
    );
  });
});

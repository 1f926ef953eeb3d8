import { expect } from 'chai';
import * as fc from 'fast-check';
import { clone, equalJson, getKey, getPath, isJsonObject, parseJson, setKey, setPath } from '../src/index.ts';

describe('JSON helpers', () => {
  it('lets a plugin compute with an integer above 2^53', () => {
    const [long] = parseJson('[-9007199254740993]');
    expect([long < 0, long * 2, `${long}`]).to.eql([true, -(2 ** 54), '-9007199254740993']);
  });

  it('carries integers above 2^53 through a parse, a copy and a write', () => {
    const text = '{"user":9007199254740993,"list":[-9223372036854775807,1.5],"text":":9007199254740993"}';
    expect(JSON.stringify(clone(parseJson(text)))).to.equal(text);
  });

  it('leaves a long but safe integer a number', () => {
    expect(parseJson('[9007199254740991]')).to.eql([Number.MAX_SAFE_INTEGER]);
  });

  it('takes only maps for objects', () => {
    expect([{}, [], null, 'a', parseJson('[9007199254740993]')[0]].filter(isJsonObject)).to.eql([{}]);
  });

  it('treats the keys of Object.prototype as data', () => {
    const map = {};
    expect(getKey(map, 'constructor')).to.equal(undefined);
    setKey(map, '__proto__', { polluted: true });
    expect(JSON.stringify(clone(map))).to.equal('{"__proto__":{"polluted":true}}');
    expect(map.polluted).to.equal(undefined);
    expect([equalJson(map, {}), equalJson({}, map)]).to.eql([false, false]);
  });

  it('copies deeply, thaws, and drops undefined values', () => {
    const original = Object.freeze({ list: Object.freeze([Object.freeze({ a: 1 })]), gone: undefined });
    const copy = clone(original);
    copy.list[0].a = 2;
    expect(copy).to.eql({ list: [{ a: 2 }] });
    expect(original.list[0].a).to.equal(1);
  });

  it('compares without regard to key order or undefined values', () => {
    expect(equalJson({ a: 1, b: [2], c: undefined }, { b: [2], a: 1, d: undefined })).to.equal(true);
  });

  it('tells apart whatever JSON tells apart', () => {
    const texts = [
      '{}',
      '[]',
      'null',
      '0',
      '"0"',
      '[1,2]',
      '[2,1]',
      '{"a":null}',
      '[9007199254740993]',
      '[9007199254740992]',
    ];
    for (const left of texts) {
      expect(texts.filter((right) => equalJson(parseJson(left), parseJson(right)))).to.eql([left]);
    }
  });

  it('finds any value equal to its copy', async () => {
    await fc.assert(
      fc.property(fc.jsonValue(), (value) => equalJson(value, clone(value))),
      { seed: 1 },
    );
  });

  it('reads a path through maps and lists, and nothing through other values', () => {
    const root = { a: [{ b: 'text' }], none: null };
    expect(getPath(root, ['a', 0, 'b'])).to.equal('text');
    expect(getPath(root, ['a', 0, 'b', 'length'])).to.equal(undefined);
    expect(getPath(root, ['none', 'b'])).to.equal(undefined);
  });

  it('makes missing maps to set a path, but not to remove one', () => {
    const root = { a: null, gone: 1 };
    setPath(root, ['a', 'b'], false);
    setPath(root, ['x', 'y'], undefined);
    setPath(root, ['gone'], undefined);
    expect(root).to.eql({ a: { b: false } });
  });
});

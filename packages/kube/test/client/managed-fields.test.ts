import { expect } from 'chai';
import * as fc from 'fast-check';
import { parseWithoutManagedFields } from '../../src/client/managed-fields.ts';

const entry = (fieldsV1) => ({ manager: 'kubectl', fieldsType: 'FieldsV1', fieldsV1 });
const parseList = (text) => parseWithoutManagedFields(text, (list) => list);
const without = ({ metadata: { managedFields, ...metadata }, ...rest }) => ({ ...rest, metadata });
const viaJson = (value) => JSON.parse(JSON.stringify(value));

const pieces = [
  '"managedFields":[',
  'managedFields',
  '"managedFields',
  ']',
  '],',
  '"',
  '\\',
  '}',
  ':',
  '0',
  'a',
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 3 }).map((parts) => parts.join(''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constant(0),
    fc.array(tie('value'), { maxLength: 2 }),
    tie('map'),
  ),
  map: fc.dictionary(text, tie('value'), { maxKeys: 3 }),
}));
const object = fc.record({
  data: value,
  metadata: fc.record({ name: text, managedFields: fc.array(value.map(entry)) }, { requiredKeys: ['name'] }),
  spec: value,
});

describe('parsing without managed fields', () => {
  it('leaves the field unparsed', () => {
    expect(parseList('[{"metadata":{"name":"a","managedFields":[no JSON],"uid":"1"}}]')).to.eql([
      { metadata: { name: 'a', uid: '1' } },
    ]);
  });

  for (const [name, kept] of Object.entries({
    'a key that holds a bracket': { metadata: { managedFields: [entry({ 'f:a],': {} })] } },
    "a field of the user's by that name": { metadata: { managedFields: [] }, spec: { managedFields: [1] } },
    'only such a field': { data: { managedFields: [1] }, metadata: {} },
  })) {
    it(`keeps all else in an object with ${name}`, () => {
      expect(parseList(JSON.stringify([kept]))).to.eql([without(kept)]);
    });
  }

  it('keeps the digits of a long integer', () => {
    const parsed = parseList('[{"metadata":{"managedFields":[]},"spec":9007199254740993}]');
    expect(JSON.stringify(parsed)).to.equal('[{"metadata":{},"spec":9007199254740993}]');
  });

  it('gives what parsing and then dropping would, whatever the strings and keys hold', async () => {
    await fc.assert(
      fc.property(fc.array(object, { maxLength: 3 }), (objects) => {
        expect(parseList(JSON.stringify(objects))).to.eql(viaJson(objects).map(without));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('refuses a document that is cut short', async () => {
    await fc.assert(
      fc.property(object, fc.nat(), (each, position) => {
        const whole = JSON.stringify([each]);
        expect(() => parseList(whole.slice(0, position % whole.length))).to.throw(SyntaxError);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

import { clone, equalJson, getPath, parseJson, setKey } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { jsonPatch } from '../../src/webhook/json-patch.ts';

/** The library's own `applyPatch` skips the keys that matter here. */
function applied(document, patch) {
  const root = { document: clone(document) };
  for (const { op, path, value } of patch) {
    const steps = `document${path}`
      .split('/')
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const key = steps.pop();
    const holder = getPath(root, steps);
    expect(op === 'add' || Object.hasOwn(holder, key), `${op} ${path}`).to.equal(true);
    if (op === 'remove') Reflect.deleteProperty(holder, key);
    else setKey(holder, key, value);
  }
  return root.document;
}

const key = fc.constantFrom('a', 'b', '', 'a/b', '~', '~1', '0', '__proto__', 'constructor', 'rawJSON');
const bigInteger = fc
  .constantFrom('[9007199254740993]', '[9007199254740995]')
  .map((text) => parseJson(text)[0]);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(fc.constantFrom(null, 0, 1, '', 'x', true), bigInteger),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('json')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

describe('the patch of a defaulting webhook', () => {
  it('turns any document into any other, whatever its keys', async () => {
    await fc.assert(
      fc.property(json, json, (before, after) => equalJson(applied(before, jsonPatch(before, after)), after)),
      {
        seed: 1,
        numRuns: 2000,
      },
    );
  });

  it('is empty when nothing changed', async () => {
    await fc.assert(
      fc.property(json, (value) => jsonPatch(value, clone(value)).length === 0),
      { seed: 2 },
    );
  });

  it('touches only the field that changed, however long the list around it', () => {
    const before = { jobs: Array.from({ length: 20_000 }, (_, index) => ({ index, labels: {} })) };
    const after = clone(before);
    after.jobs[19_999].labels['example.com/a~b'] = 'x';
    expect(jsonPatch(before, after)).to.deep.equal([
      { op: 'add', path: '/jobs/19999/labels/example.com~1a~0b', value: 'x' },
    ]);
  });

  it('reaches a field nested as deep as the API server allows', () => {
    const nested = (leaf) => JSON.parse('{"a":['.repeat(5000) + leaf + ']}'.repeat(5000));
    expect(jsonPatch(nested(1), nested(2))).to.deep.equal([
      { op: 'replace', path: '/a/0'.repeat(5000), value: 2 },
    ]);
  });

  it('writes an integer above 2^53 digit for digit', () => {
    const patch = jsonPatch(parseJson('{"n":9007199254740993}'), parseJson('{"n":9007199254740995}'));
    expect(JSON.stringify(patch)).to.equal('[{"op":"replace","path":"/n","value":9007199254740995}]');
  });
});

import { parseJson, stringifyJson, walkDepthFirst } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { Sharing } from '../../src/informer/sharing.ts';

const isNested = (value) => typeof value === 'object' && value !== null;

/** The distinct maps and lists that these hold on to. */
function partsOf(...objects) {
  const parts = new Set();
  walkDepthFirst(objects, (value) =>
    parts.has(value) ? [] : (parts.add(value), Object.values(value).filter(isNested)),
  );
  parts.delete(objects);
  return parts;
}

function cache() {
  const cached = new Map();
  const sharing = new Sharing((key) => cached.get(key));
  return (name, specText, owner = 'a') => {
    const metadata = { name, ownerReferences: [{ uid: owner, controller: true }] };
    const object = sharing.freeze(parseJson(`{"metadata":${JSON.stringify(metadata)},"spec":${specText}}`));
    cached.set(name, object);
    return object;
  };
}

describe('the objects of one cache', () => {
  const podText = (owner, rank) => {
    const env = Array.from({ length: 300 }, (_, index) => ({ name: `V${index}`, value: owner }));
    return JSON.stringify({
      containers: [{ env: [...env, { name: 'RANK', value: `${rank} of ${owner}` }] }],
    });
  };

  it('hold a template once for each owner, also when two owners take turns and a variable differs', () => {
    const put = cache();
    const children = Array.from({ length: 100 }, (_, rank) =>
      ['a', 'b'].map((owner) => put(`${owner}-${rank}`, podText(owner, rank), owner)),
    ).flat();
    // The object, its metadata and its spec, and the way down to its own variable.
    const ofEach = 7;
    const ofOwner = 300 + 2;
    expect(partsOf(...children).size).to.equal(200 * ofEach + 2 * ofOwner);
  });

  it('share nothing with those of another owner', () => {
    const put = cache();
    const [one, two] = ['a', 'b'].map((owner) => put(owner, podText('same', 0), owner));
    expect(partsOf(one, two).size).to.equal(2 * partsOf(one).size);
  });

  it('share with their own last version, and keep a metadata and a spec of their own', () => {
    const put = cache();
    const before = put('one', podText('a', 0));
    put('two', podText('b', 1));
    const after = put('one', podText('a', 0));
    expect(after.spec.containers).to.equal(before.spec.containers);
    expect(partsOf(before, after).size - partsOf(before).size).to.equal(3);
  });

  it('read as they were sent, key for key, and are frozen throughout', async () => {
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('null', '0', '1', '""', '"a"', 'false', '9007199254740993', '9007199254740995'),
        fc.array(tie('json'), { maxLength: 2 }).map((items) => `[${items}]`),
        fc
          .uniqueArray(
            fc.tuple(fc.constantFrom('a', 'b', '__proto__', 'constructor', 'length'), tie('json')),
            {
              maxLength: 3,
              selector: ([key]) => key,
            },
          )
          .map((entries) => `{${entries.map(([key, value]) => `"${key}":${value}`)}}`),
      ),
    }));
    const versions = fc.array(fc.tuple(fc.constantFrom('one', 'two'), json), { minLength: 2 });
    await fc.assert(
      fc.property(versions, (sent) => {
        const put = cache();
        const objects = sent.map(([name, text]) => put(name, `{"x":${text}}`));
        expect(objects.map(({ spec }) => stringifyJson(spec.x))).to.eql(sent.map(([, text]) => text));
        expect([...partsOf(...objects)].filter((part) => !Object.isFrozen(part))).to.eql([]);
      }),
      { seed: 21, numRuns: 500 },
    );
  });

  it('may be nested as deep as the API server allows', () => {
    const put = cache();
    const text = `${'['.repeat(9990)}${']'.repeat(9990)}`;
    put('one', text);
    expect(stringifyJson(put('two', text).spec)).to.equal(text);
  });

  it('may be frozen already', () => {
    const sharing = new Sharing(() => undefined);
    const make = () => ({ metadata: { name: 'one' }, spec: Object.freeze({ list: [1] }) });
    sharing.freeze(make());
    expect(sharing.freeze(make()).spec.list).to.eql([1]).and.be.frozen;
  });
});

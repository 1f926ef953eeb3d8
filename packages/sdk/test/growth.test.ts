import { expect } from 'chai';
import { schema } from '../src/index.ts';
import { isSuperLinear, many, workOf } from './support/growth.ts';
import { superLinearFields } from './support/schema-growth.ts';

describe('the count of work that other tests rely on', () => {
  const cases = [
    ['a search for each item', true, (list) => list.map((item) => list.find((other) => other === item))],
    ['includes for each item', true, (list) => list.filter((item) => list.includes(item))],
    ['a copy for each item', true, (list) => list.reduce((all, item) => [...all, item], [])],
    ['a set for each item', true, (list) => list.map(() => new Set(list))],
    ['a look-up for each item', false, (list) => list.filter(Set.prototype.has, new Set(list))],
    ['a sort', false, (list) => list.toSorted()],
    ['many passes', false, (list) => many(50, () => list.map(String))],
  ];
  for (const [what, isSlow, run] of cases) {
    it(`takes ${what} for ${isSlow ? 'super-linear' : 'linear'}`, () => {
      expect(isSuperLinear((size) => run.bind(null, many(size)))).to.equal(isSlow);
    });
  }

  it('puts the built-in functions back, also after a throw', () => {
    const { map } = Array.prototype;
    expect(() => workOf(() => JSON.parse('{'))).to.throw();
    expect(Array.prototype.map).to.equal(map);
  });

  it('names the field of a schema that is slow, or the two that multiply', () => {
    const words = schema.list(schema.string());
    const job = schema.object({ name: schema.string(), words });
    const root = schema.partial({ jobs: schema.list(job), labels: schema.map(schema.string()), words });
    const slowIn = (run) =>
      superLinearFields(root, { jobs: [], labels: {}, words: [] }, (it) => () => run(it));
    expect(slowIn(JSON.stringify)).to.eql([]);
    expect(slowIn(({ jobs: [first] }) => first?.words.map(() => [...first.words]))).to.eql(['jobs.*.words']);
    expect(slowIn(({ jobs, labels }) => jobs.map(() => Object.keys(labels)))).to.eql(['jobs × labels']);
  });
});

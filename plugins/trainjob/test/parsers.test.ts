import { WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { parsePath, pathOf } from '../src/progress/address.ts';
import { Refusal } from '../src/progress/refusal.ts';
import { parseReport } from '../src/progress/report.ts';
import { readSnapshot } from '../src/runtime/snapshot.ts';
import { CREATED, runtime, trainJob } from './support/fixtures.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units) });
const anything = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
const or = (arbitrary) => fc.oneof(anything, { weight: 4, arbitrary });

describe('given any input,', () => {
  it('the path of a progress report names one TrainJob, or none', async () => {
    const name = textOf(...'aaa1-./%\n');
    const property = fc.property(name, name, (namespace, name) => {
      const isPlain = /^[-a1]+ [-a1]+$/.test(`${namespace} ${name}`);
      expect(parsePath(pathOf({ namespace, name }))).to.eql(isPlain ? { namespace, name } : undefined);
    });
    await fc.assert(property, SEEDED);
  });

  it('a progress report is refused, or has a time that Go can read', async () => {
    const time = fc
      .tuple(
        fc.constantFrom('0000-01-01T00', '2026-02-28T12', '2026-13-01T25', '9999-12-31T23'),
        fc.constantFrom(':00:00', ':59:59.999999999', ':59:60'),
        fc.constantFrom('Z', '+01:00', '-01:00', '+99:99', ''),
      )
      .map((parts) => parts.join(''));
    const metrics = or(fc.array(or(fc.record({ name: anything, value: anything }))));
    const fields = { progressPercentage: anything, metrics, lastUpdatedTime: or(time) };
    const body = or(
      fc.record({ trainerStatus: or(fc.record(fields, { requiredKeys: ['lastUpdatedTime'] })) }),
    );
    const property = fc.property(
      fc.oneof(fc.string(), { weight: 9, arbitrary: body.map((each) => JSON.stringify(each)) }),
      (text) => {
        try {
          return /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(parseReport(text)?.lastUpdatedTime ?? CREATED);
        } catch (error) {
          return error instanceof Refusal && error.response.code === 422;
        }
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });

  describe('a runtime snapshot', () => {
    const read = (text) => readSnapshot({ metadata: { name: 's' }, data: { runtime: text } }, trainJob());
    const filled = (line: (index: number) => string) =>
      Array.from({ length: 2 ** 17 }, (_, index) => line(index)).join('');

    it('is the runtime that the TrainJob names, or the reason why it cannot go on', async () => {
      const edited = fc
        .tuple(fc.constantFrom('apiVersion', 'kind', 'metadata', 'spec'), anything)
        .map(([field, value]) => ({ ...runtime(), [field]: value }));
      const text = fc.oneof(
        edited.map((each) => JSON.stringify(each)),
        edited.map((each) => stringify(each)),
        textOf('\n', '- ', ': ', '&a ', '*a', '<<: ', '!!set ', ...'[]{}"a,'),
      );
      const property = fc.property(text, (each) => {
        try {
          return read(each).metadata.name === runtime().metadata.name;
        } catch (error) {
          return error instanceof WorkloadError;
        }
      });
      await fc.assert(property, SEEDED);
    });

    for (const [what, line] of Object.entries({
      keys: (index) => `k${index}:\n`,
      mistakes: () => ']]]]]]]]',
    })) {
      it(`is refused unread when it is a megabyte of ${what}`, () => {
        expect(() => read(filled(line))).to.throw(WorkloadError, 'holds too much YAML');
      });
    }

    it('may be YAML with 1,000 variables and a long script', () => {
      const env = Array.from({ length: 1000 }, (_, index) => ({ name: `A${index}`, value: 'a' }));
      const large = { ...runtime(), spec: { env, script: 'echo\n'.repeat(50_000) } };
      expect(read(stringify(large)).spec).to.eql(large.spec);
    });
  });
});

import plugin from '@coxswain/plugin-jobset';
import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { describedJobs, entry, job, jobSet, observed } from '../support/fixtures.ts';

const NEVER = 2 ** 31 - 1;
const withTemplateTtl = (ttlSecondsAfterFinished) =>
  jobSet([entry('a', 1, { job: { ttlSecondsAfterFinished } })]);
const withTtl = (state, ttlSecondsAfterFinished) => job('a-0', state, { spec: { ttlSecondsAfterFinished } });

describe("a Job's own time to live", () => {
  for (const [written, given] of [
    [undefined, undefined],
    [0, NEVER],
    [60, NEVER],
    [-1, -1],
  ]) {
    it(`is ${given} on a new Job whose template says ${written}`, () => {
      const made: any = renderChildren(plugin, withTemplateTtl(written)).at(-1);
      expect(made.spec.ttlSecondsAfterFinished).to.equal(given);
    });
  }

  it("is put off on a Job that has the template's, and left where another writer chose it", () => {
    const keptInStep = (template, stored) =>
      describedJobs(withTemplateTtl(template), [withTtl('ready', stored)])[0].keptInStep ?? [];
    expect(keptInStep(60, 60)).to.deep.equal(['spec.ttlSecondsAfterFinished']);
    expect([keptInStep(60, NEVER), keptInStep(60, 5), keptInStep(undefined, 5)].flat()).to.be.empty;
  });

  it('is given to a finished Job at the end, unless another writer chose one', () => {
    const workload = withTemplateTtl(60);
    const cleanup = (child) => plugin.cleanup(workload, child, observed(workload));
    expect(cleanup(withTtl('failed', NEVER))).to.deep.equal({ set: { 'spec.ttlSecondsAfterFinished': 60 } });
    expect(cleanup(withTtl('succeeded', 5))).to.equal(undefined);
    expect(cleanup(withTtl('ready', NEVER))).to.equal(undefined);
  });
});

import plugin, { jobSets, podSetsOfJobSet } from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { describedJobs, entry, job, jobSet, key, observed } from './support/fixtures.ts';

const INDEX = 'batch.kubernetes.io/job-completion-index';
const after = (name, status) => ({ dependsOn: [{ name, status }] });

describe("a JobSet's pod sets", () => {
  for (const [replicas, spec, count, indexLabel] of [
    [1, {}, 1, INDEX],
    [3, { parallelism: 4, completions: 4 }, 12, INDEX],
    [2, { parallelism: 4, completions: 3 }, 6, INDEX],
    [2, { parallelism: 4, completions: 100 }, 8, INDEX],
    [2, { parallelism: 4, completionMode: 'NonIndexed' }, 8, undefined],
    [0, { parallelism: 4 }, 0, INDEX],
  ]) {
    it(`count ${count} pods for ${replicas} Jobs with ${JSON.stringify(spec)}`, () => {
      const [set] = podSetsOfJobSet({ replicatedJobs: [entry('a', replicas, { job: spec })] });
      expect(set).to.include({ name: 'a', count, indexLabel, finished: 0 });
      expect(set.groups).to.eql({ label: key('job-index'), count: replicas });
    });
  }

  it('count as finished the succeeded Jobs of the current attempt alone', () => {
    const entries = [entry('a', 3, { job: { parallelism: 2 } }), entry('b')];
    const workload = jobSet(entries, {}, { status: { restarts: 1 } });
    const children = [job('a-0', 'succeeded', { attempt: 1 }), job('a-1', 'succeeded')];
    const sets = [...plugin.podSets(workload, observed(workload, children))];
    expect(sets.map(({ finished }) => finished)).to.eql([2, 0]);
  });

  it('are named by each Job', () => {
    const described = describedJobs(jobSet([entry('a', 2), entry('b')]));
    expect(described.map(({ podSet }) => podSet)).to.eql(['a', 'a', 'b']);
  });
});

describe('the pods of a JobSet that is a child', () => {
  const pair = [entry('a', 2, { job: { parallelism: 3 } }), entry('b')];
  const stages = [entry('a'), entry('b', 1, after('a', 'Complete')), entry('c', 1, after('b', 'Ready'))];
  const led = [entry('a'), entry('b', 1, after('a', 'Ready'))];
  const [ready, succeeded] = [{ ready: 1 }, { succeeded: 1 }];

  for (const [title, entries, counts, active, isReady] of [
    ['before it has a status', pair, {}, 7, false],
    ['while one Job is not ready', pair, { a: ready, b: ready }, 7, false],
    ['once each Job is ready or has succeeded', pair, { a: { ...ready, ...succeeded }, b: ready }, 4, true],
    ['while later Jobs wait for one to complete', stages, { a: ready }, 3, true],
    ['once those are due', stages, { a: succeeded, b: ready }, 2, false],
    ['while a Job that waited for a ready one starts', led, { a: ready }, 2, false],
  ]) {
    it(`are ${active}, and ${isReady ? 'ready' : 'not ready'}, ${title}`, () => {
      const replicatedJobsStatus = Object.entries(counts).map(([name, given]) => ({
        ...{ name, ready: 0, succeeded: 0 },
        ...given,
      }));
      const child = jobSet(entries, {}, { status: { replicatedJobsStatus } });
      expect(jobSets.countPods(child)).to.eql({ active, isReady });
    });
  }
});

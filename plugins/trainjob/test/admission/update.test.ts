import { expect } from 'chai';
import { counts, job, podPatch, runtime, trainJob } from '../support/fixtures.ts';
import { faultsIn, findings, jobSetOf, render, warningsIn } from '../support/table.ts';

const PATCHES = 'spec.runtimePatches';
const pool = (name, manager?) => podPatch({ nodeSelector: { pool: name } }, { manager });
const withCounts = (jobSet, some) => ({
  ...jobSet,
  status: { replicatedJobsStatus: [counts('node', some)] },
});
const update = (before, after, objects) => findings(trainJob(after), { previous: trainJob(before), objects });
const suspended = (...runtimePatches) => ({ suspend: true, runtimePatches });

describe('an update of a TrainJob', () => {
  describe('that edits its patches', () => {
    const jobSets = {
      none: [],
      idle: [withCounts(jobSetOf(), {})],
      active: [withCounts(jobSetOf(), { active: 1 })],
    };

    for (const [before, after, allowedWith] of [
      [false, false, []],
      [false, true, ['none', 'idle']],
      [true, true, ['none', 'idle']],
      [true, false, ['none', 'idle']],
    ]) {
      for (const [state, jobSet] of Object.entries(jobSets)) {
        const isAllowed = allowedWith.includes(state);
        it(`is ${isAllowed ? 'allowed' : 'denied'} from suspend ${before} to ${after}, JobSet ${state}`, () => {
          const to = (spec) =>
            faultsIn(
              update({ suspend: before, runtimePatches: [pool('a')] }, { suspend: after, ...spec }, [
                runtime(),
                ...jobSet,
              ]),
            );
          expect(to({ runtimePatches: [pool('b')] })).to.eql(isAllowed ? [] : [PATCHES]);
          expect(to({ runtimePatches: [pool('a')], activeDeadlineSeconds: 9 })).to.eql([]);
        });
      }
    }

    it('includes adding, removing and reordering, and not respelling', () => {
      const [a, b] = [pool('a', 'x.io/a'), pool('b', 'x.io/b')];
      const to = (...runtimePatches) =>
        faultsIn(update({ runtimePatches: [a, b] }, { runtimePatches }, [runtime()]));
      for (const edited of [to(a), to(b, a), to(a, b, pool('c'))]) expect(edited).to.eql([PATCHES]);
      expect(to(a, podPatch({ nodeSelector: { pool: 'b' }, tolerations: [] }, { manager: 'x.io/b' }))).to.eql(
        [],
      );
    });

    const affinity = {
      podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone' }] },
    };
    for (const [field, patch] of [
      ['spec.template.spec.affinity', podPatch({ affinity })],
      ['spec.template.spec.serviceAccountName', podPatch({ serviceAccountName: 'new' })],
      ['template.metadata.labels[a]', podPatch({}, { jobMetadata: { labels: { a: 'b' } } })],
    ]) {
      it(`may change ${field} only until the JobSet has run`, () => {
        const neverRun = jobSetOf({ suspend: true });
        const hasRun = { ...jobSetOf(), spec: neverRun.spec };
        const judged = (jobSet) => update(suspended(), suspended(patch), [runtime(), jobSet]);
        expect(judged(neverRun)).to.eql([]);
        expect(faultsIn(judged(withCounts(neverRun, { succeeded: 1 })))).to.eql([PATCHES]);
        expect(faultsIn(judged(hasRun))).to.eql([PATCHES]);
        expect(judged(hasRun)[0].message).to.contain(field);
      });
    }

    it('may move the pods of a JobSet that has run', () => {
      const placement = {
        nodeSelector: { a: 'b' },
        tolerations: [{ key: 'a' }],
        schedulingGates: [{ name: 'g' }],
      };
      const patch = podPatch(placement, { metadata: { labels: { a: 'b' }, annotations: { a: 'b' } } });
      expect(update(suspended(), suspended(patch), [runtime(), jobSetOf()])).to.eql([]);
    });
  });

  it('is checked against the snapshot, whether the runtime was edited or deleted', () => {
    const snapshot = render()['ConfigMap/tj-runtime-snapshot'];
    const edited = runtime({ jobs: [job('renamed')] });
    const judged = (...objects) => faultsIn(update(suspended(), suspended(pool('a')), objects));
    expect([judged(snapshot), judged(snapshot, edited), judged(edited)]).to.eql([[], [], [PATCHES]]);
  });

  it("is checked against the live runtime when the snapshot is unusable or another's", () => {
    const snapshot = render({}, runtime({ jobs: [job('renamed')] }))['ConfigMap/tj-runtime-snapshot'];
    for (const other of [
      { ...snapshot, data: {} },
      { ...snapshot, metadata: { name: snapshot.metadata.name } },
    ]) {
      expect(update(suspended(), suspended(pool('a')), [runtime(), other])).to.eql([]);
    }
  });

  it('needs no runtime to suspend, resume or change nothing', () => {
    for (const suspend of [true, false]) expect(update({ suspend: true }, { suspend }, [])).to.eql([]);
    expect(faultsIn(update({}, { activeDeadlineSeconds: 5 }, []))).to.eql(['spec.runtimeRef']);
  });

  for (const field of ['trainer', 'initializer']) {
    it(`may neither add nor remove ${field}`, () => {
      expect(faultsIn(update({}, { [field]: {} }, [runtime()]))).to.eql([`spec.${field}`]);
      expect(faultsIn(update({ [field]: {} }, {}, [runtime()]))).to.eql([`spec.${field}`]);
    });
  }

  it('is warned of a deprecated runtime, as its creation is', () => {
    const objects = [runtime({ metadata: { labels: { 'trainer.kubeflow.org/support': 'deprecated' } } })];
    for (const found of [findings(trainJob(), { objects }), update({}, { suspend: true }, objects)]) {
      expect(warningsIn(found).join()).to.contain('"base" is deprecated');
    }
  });
});

import { expect } from 'chai';
import {
  initializerJob,
  job,
  mpiJobs,
  podPatch,
  runtime,
  trainerJob,
  trainJob,
} from '../support/fixtures.ts';
import { denied, faultsIn, findings, warningsIn } from '../support/table.ts';

const [REF, PATCHES] = ['spec.runtimeRef', 'spec.runtimePatches'];
const env = [{ name: 'A', value: '1' }];
const patching = (...args) => ({ runtimePatches: [podPatch(...args)] });

describe('a new TrainJob', () => {
  const pod = { containers: [{ name: 'node' }, { name: 'side' }], initContainers: [{ name: 'setup' }] };
  const base = runtime({
    jobs: [
      initializerJob('dataset-initializer'),
      initializerJob('model-initializer', { volumeMounts: [] }),
      trainerJob({ pod }),
    ],
  });
  const modelMount = {
    containers: [{ name: 'model-initializer', volumeMounts: [{ name: 'initializer', mountPath: '/m' }] }],
  };

  for (const [what, spec, fields] of [
    ['only a runtime', {}, []],
    ['a runtime that does not exist', { runtimeRef: { name: 'other' } }, [REF]],
    [
      'a namespaced runtime that does not exist',
      { runtimeRef: { name: 'base', kind: 'TrainingRuntime' } },
      [REF],
    ],
    ['a runtime of another group', { runtimeRef: { name: 'base', apiGroup: 'other.org' } }, [REF]],
    [
      'a missing runtime under MultiKueue',
      { runtimeRef: { name: 'other' }, managedBy: 'kueue.x-k8s.io/multikueue' },
      [REF],
    ],
    ['a dataset for a mounted initializer', { initializer: { dataset: {} } }, []],
    [
      'a model for an initializer without the mount',
      { initializer: { model: { storageUri: 'hf://m' } } },
      [REF],
    ],
    [
      'a model whose mount a patch adds',
      { initializer: { model: {} }, ...patching(modelMount, { name: 'model-initializer' }) },
      [],
    ],
    ['a cache, which needs no mount', { initializer: { model: { storageUri: 'cache://a/b' } } }, []],
    ['a manager without a domain', patching({}, { manager: 'me' }), [`${PATCHES}.manager`]],
    ['a patch of an unknown job', patching({}, { name: 'typo' }), [PATCHES]],
    ['a patch of an unknown container', patching({ containers: [{ name: 'typo' }] }), [PATCHES]],
    ['an init container patched as a container', patching({ containers: [{ name: 'setup' }] }), [PATCHES]],
    ['a container patched as an init container', patching({ initContainers: [{ name: 'side' }] }), [PATCHES]],
    ["a patch of the trainer's variables", patching({ containers: [{ name: 'node', env }] }), [PATCHES]],
    [
      "a patch of an initializer's variables",
      patching({ containers: [{ name: 'dataset-initializer', env }] }, { name: 'dataset-initializer' }),
      [PATCHES],
    ],
    [
      "a patch of other containers' variables",
      patching({ containers: [{ name: 'side', env }], initContainers: [{ name: 'setup', env }] }),
      [],
    ],
    ['no nodes', { trainer: { numNodes: 0 } }, []],
    ['fewer than no nodes', { trainer: { numNodes: -1 } }, ['spec.trainer.numNodes']],
    ['more nodes than a Job can have', { trainer: { numNodes: 100_001 } }, ['spec.trainer.numNodes']],
    ['no processes', { trainer: { numProcPerNode: 0 } }, ['spec.trainer.numProcPerNode']],
  ]) {
    it(`is ${fields.length > 0 ? 'denied' : 'admitted'} with ${what}`, () => {
      expect(denied(spec, base)).to.eql(fields);
    });
  }

  it('is denied for every cause at once', () => {
    const spec = {
      trainer: { numNodes: -1 },
      initializer: { dataset: { storageUri: 'cache://a' } },
      ...patching({}, { manager: 'me', name: 'typo' }),
    };
    expect(denied(spec)).to.have.members(['spec.trainer.numNodes', `${PATCHES}.manager`, PATCHES, REF]);
  });

  it('is denied without a spec', () => {
    expect(faultsIn(findings({ ...trainJob(), spec: {} }, { objects: [base] }))).to.eql([REF]);
  });

  const claims = {
    volumeClaimPolicies: [{ templates: [{ metadata: { name: 'a-claim-with-a-long-name' } }] }],
  };
  for (const [limiter, limited, trainer, longest] of [
    ['pod names', runtime(), {}, 48],
    ['pod indexes', runtime(), { numNodes: 101 }, 46],
    ['the longest job name', base, {}, 33],
    [
      'Job names alone, without indexes',
      runtime({ jobs: [job('node', { spec: { completionMode: 'NonIndexed' } })] }),
      {},
      56,
    ],
    ['claim names', runtime({ jobSet: claims }), {}, 38],
    ["Flux's volume name", runtime({ mlPolicy: { flux: {} } }), {}, 47],
  ]) {
    it(`is admitted with a warning when its name is too long for ${limiter}`, () => {
      const named = (length) =>
        findings(trainJob({ trainer }, { name: 'a'.repeat(length) }), { objects: [limited] });
      expect(named(longest)).to.eql([]);
      expect(faultsIn(named(longest + 1))).to.eql([]);
      expect(warningsIn(named(longest + 1)).join()).to.contain(`at most ${longest} characters`);
    });
  }

  it('is warned of several MPI launchers', () => {
    const objects = [runtime({ mlPolicy: { numNodes: 2, mpi: {} }, jobs: mpiJobs() })];
    expect(warningsIn(findings(trainJob(), { objects })).join()).to.contain('2 MPI launchers');
  });
});

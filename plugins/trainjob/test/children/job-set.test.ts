import { expect } from 'chai';
import {
  containerIn,
  envOf,
  initializerJob,
  job,
  jobIn,
  runtime,
  trainerJob,
  trainJob,
} from '../support/fixtures.ts';
import { jobSetOf, render } from '../support/table.ts';
import { renderChildren } from '@coxswain/testkit';
import plugin from '../../src/index.ts';

const sizeOf = (jobSet, name?) => {
  const { parallelism, completions } = jobIn(jobSet, name).template.spec;
  expect(completions).to.equal(parallelism);
  return parallelism;
};

describe('the JobSet of a TrainJob', () => {
  it('comes after the snapshot, and both are controlled by the TrainJob', () => {
    const children = render();
    expect(Object.keys(children)).to.eql(['ConfigMap/tj-runtime-snapshot', 'JobSet/tj']);
    for (const { metadata } of Object.values(children)) {
      expect(metadata.namespace).to.equal('ns');
      expect(metadata.ownerReferences).to.have.length(1);
      expect(metadata.ownerReferences[0]).to.include({
        uid: 'tj-uid',
        controller: true,
        blockOwnerDeletion: true,
      });
    }
  });

  it('keeps what the build does not touch, and adds nothing without a policy', () => {
    const jobSet = { ttlSecondsAfterFinished: 5, volumeClaimPolicies: [{ templates: [] }] };
    const built = jobSetOf({ trainer: {} }, runtime({ jobSet, mlPolicy: { numNodes: 1 } }));
    const expected = trainerJob({ replicas: 1, spec: { parallelism: 1, completions: 1 } });
    expect(built.spec).to.eql({ ...jobSet, suspend: false, replicatedJobs: [expected] });
  });

  it("is suspended as the TrainJob is, whatever the runtime's template says", () => {
    expect(jobSetOf({ suspend: true }).spec.suspend).to.equal(true);
    expect(jobSetOf({}, runtime({ jobSet: { suspend: true } })).spec.suspend).to.equal(false);
  });

  it('takes its metadata from the template and the patches, never from the TrainJob or the runtime', () => {
    const patch = (manager, metadata) => ({ manager, trainingRuntimeSpec: { template: { metadata } } });
    const runtimePatches = [
      patch('a.io/first', { labels: { b: 'first', c: 'first' }, annotations: { note: 'first' } }),
      patch('a.io/second', { labels: { c: 'second' } }),
    ];
    const leak = { labels: { leaked: 'x' }, annotations: { leaked: 'x' } };
    const base = runtime({ metadata: leak, jobSetMetadata: { labels: { a: 'runtime', b: 'runtime' } } });
    const [, built] = renderChildren(plugin, trainJob({ runtimePatches }, leak), { objects: [base] });
    expect(built.metadata.labels).to.eql({ a: 'runtime', b: 'first', c: 'second' });
    expect(built.metadata.annotations).to.include({ note: 'first' });
    expect(JSON.stringify(built)).not.to.contain('leaked');
  });

  for (const [what, mlPolicy, parallelism, numNodes, expected] of [
    ['one pod by default', undefined, undefined, undefined, 1],
    ["the template's parallelism without an ML policy", undefined, 3, undefined, 3],
    ['at least one pod', { numNodes: 0 }, undefined, undefined, 1],
    ['one pod under an ML policy that gives no size', {}, 3, undefined, 1],
    ["the ML policy's size", { numNodes: 4 }, 3, undefined, 4],
    ["the TrainJob's size", { numNodes: 4 }, 3, 6, 6],
    ['no pod when the TrainJob asks for none', { numNodes: 4 }, 3, 0, 0],
  ]) {
    it(`gives the trainer job ${what}`, () => {
      const base = runtime({ mlPolicy, jobs: [trainerJob({ spec: { parallelism } })] });
      expect(sizeOf(jobSetOf({ trainer: { numNodes } }, base))).to.equal(expected);
    });
  }

  it('makes one Job of each known ancestor, and leaves other jobs their size', () => {
    const jobs = [
      trainerJob({ replicas: 2 }),
      job('other', { replicas: 3, spec: { parallelism: 2, completions: 9 } }),
    ];
    const built = jobSetOf({ trainer: { numNodes: 5 } }, runtime({ jobs, mlPolicy: { numNodes: 4 } }));
    expect([jobIn(built).replicas, jobIn(built, 'other').replicas, sizeOf(built, 'other')]).to.eql([1, 3, 2]);
  });

  it('merges resources key by key and claims by name, also without an ML policy', () => {
    const resources = { requests: { cpu: '1', memory: '1Gi' }, claims: [{ name: 'a' }, { name: 'b' }] };
    const resourcesPerNode = {
      requests: { cpu: 2 },
      limits: { cpu: '4000m' },
      claims: [{ name: 'a', request: 'x' }],
    };
    const jobs = [trainerJob({ container: { resources } }), job('other')];
    const built = jobSetOf({ trainer: { resourcesPerNode } }, runtime({ jobs }));
    expect(containerIn(built).resources).to.eql({
      requests: { cpu: '2', memory: '1Gi' },
      limits: { cpu: '4' },
      claims: [{ name: 'a', request: 'x' }, { name: 'b' }],
    });
    expect(containerIn(built, 'other')).not.to.have.property('resources');
  });

  it('spells the quantities of every container as a Go client would', () => {
    const jobs = [job('node', { container: { resources: { limits: { cpu: 2, memory: '0.5Gi' } } } })];
    expect(containerIn(jobSetOf({}, runtime({ jobs }))).resources).to.eql({
      limits: { cpu: '2', memory: '512Mi' },
    });
  });

  it("replaces the trainer's image, command and arguments each on its own", () => {
    const base = runtime({ jobs: [trainerJob({ container: { command: ['old'], args: ['--old'] } })] });
    const withTrainer = (trainer) => containerIn(jobSetOf({ trainer }, base));
    expect(withTrainer({ command: ['new'] })).to.deep.include({
      image: 'runtime',
      command: ['new'],
      args: ['--old'],
    });
    expect(withTrainer({ image: 'mine', args: [] })).to.deep.include({
      image: 'mine',
      command: ['old'],
      args: [],
    });
  });

  it("replaces the trainer's variables whole and in place", () => {
    const file = { fileKeyRef: { volumeName: 'v', path: 'p', key: 'k' } };
    const container = {
      env: [
        { name: 'A', value: 'old' },
        { name: 'B', value: 'kept' },
      ],
    };
    const env = [
      { name: 'C', value: 'new' },
      { name: 'A', valueFrom: file },
    ];
    const built = jobSetOf({ trainer: { env } }, runtime({ jobs: [trainerJob({ container })] }));
    expect(envOf(containerIn(built))).to.eql([
      ['A', file],
      ['B', 'kept'],
      ['C', 'new'],
    ]);
  });

  it('overrides nothing in an unvalidated runtime whose containers have other names', () => {
    const container = { name: 'other' };
    const jobs = [trainerJob({ container }), job('data', { ancestor: 'dataset-initializer', container })];
    const spec = { trainer: { image: 'mine' }, initializer: { dataset: { secretRef: { name: 'token' } } } };
    const built = jobSetOf(spec, runtime({ jobs }));
    for (const name of ['node', 'data'])
      expect(containerIn(built, name)).to.eql({ name: 'other', image: 'runtime' });
  });

  it('gives each initializer its URI, then its variables, then its Secret', () => {
    const container = {
      env: [{ name: 'STORAGE_URI', value: 'hf://old' }],
      envFrom: [{ configMapRef: { name: 'c' } }],
    };
    const jobs = [
      initializerJob('dataset-initializer', container),
      initializerJob('model-initializer'),
      trainerJob(),
    ];
    const initializer = {
      dataset: { storageUri: '', secretRef: { name: 'token' } },
      model: {
        storageUri: 'hf://uri',
        env: [
          { name: 'X', value: '1' },
          { name: 'STORAGE_URI', value: 'hf://env' },
        ],
      },
    };
    const built = jobSetOf({ initializer }, runtime({ jobs }));
    const dataset = containerIn(built, 'dataset-initializer');
    expect(envOf(dataset)).to.eql([['STORAGE_URI', '']]);
    expect(dataset.envFrom).to.eql([{ configMapRef: { name: 'c' } }, { secretRef: { name: 'token' } }]);
    expect(envOf(containerIn(built, 'model-initializer'))).to.eql([
      ['STORAGE_URI', 'hf://env'],
      ['X', '1'],
    ]);
    expect(containerIn(built)).not.to.have.property('env');
  });
});

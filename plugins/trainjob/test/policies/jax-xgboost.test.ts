import { expect } from 'chai';
import { containerIn, envOf, RANK, runtime, variable } from '../support/fixtures.ts';
import { denied, jobSetOf } from '../support/table.ts';

describe('the JAX policy', () => {
  const jax = runtime({ mlPolicy: { numNodes: 2, jax: {} } });

  it('sets its variables and port', () => {
    const container = containerIn(jobSetOf({}, jax));
    expect(envOf(container)).to.eql([
      ['JAX_NUM_PROCESSES', '2'],
      ['JAX_PROCESS_ID', RANK],
      ['JAX_COORDINATOR_ADDRESS', 'tj-node-0-0.tj:29500'],
    ]);
    expect(container.ports).to.eql([{ containerPort: 29500 }]);
  });

  it("lets the trainer's variables follow, and win", () => {
    const trainer = {
      env: [
        { name: 'MINE', value: 'x' },
        { name: 'JAX_NUM_PROCESSES', value: '9' },
      ],
    };
    const env = envOf(containerIn(jobSetOf({ trainer }, jax)));
    expect([env[0], env.at(-1)]).to.eql([
      ['JAX_NUM_PROCESSES', '9'],
      ['MINE', 'x'],
    ]);
    expect(denied({ trainer }, jax)).to.eql([]);
  });
});

describe('the XGBoost policy', () => {
  const xgboost = runtime({ mlPolicy: { numNodes: 3, xgboost: {} } });
  const DMLC = [
    ['DMLC_TRACKER_URI', 'tj-node-0-0.tj'],
    ['DMLC_TRACKER_PORT', '29500'],
    ['DMLC_TASK_ID', RANK],
    ['DMLC_NUM_WORKER', '3'],
  ];

  it("sets its variables after the trainer's, and its port", () => {
    const container = containerIn(jobSetOf({ trainer: { env: [{ name: 'MINE', value: 'x' }] } }, xgboost));
    expect(envOf(container)).to.eql([['MINE', 'x'], ...DMLC]);
    expect(container.ports).to.eql([{ containerPort: 29500 }]);
  });

  for (const [what, resourcesPerNode, workers] of [
    ['requests before limits', { requests: { 'a.io/gpu': 2 }, limits: { 'a.io/gpu': 4 } }, '6'],
    ['a name that ends in /gpu first', { limits: { 'a.io/gpumem': 4000, 'z.io/gpu': 2 } }, '6'],
    ['then the first name in order', { limits: { 'b.io/gpu-x': 5, 'a.io/gpu-y': 4 } }, '12'],
    ['past a vendor that is set to zero', { limits: { 'a.io/gpu': 0, 'b.io/gpu': 2 } }, '6'],
  ]) {
    it(`counts a worker for each GPU, taking ${what}`, () => {
      const container = containerIn(jobSetOf({ trainer: { resourcesPerNode } }, xgboost));
      expect(variable(container, 'DMLC_NUM_WORKER')).to.equal(workers);
    });
  }

  it('denies each of its variables in trainer.env', () => {
    for (const [name] of DMLC)
      expect(denied({ trainer: { env: [{ name }] } }, xgboost)).to.eql(['spec.trainer.env']);
  });
});

import { expect } from 'chai';
import { containerIn, envOf, runtime, trainerJob, variable } from '../support/fixtures.ts';
import { jobSetOf } from '../support/table.ts';

describe("a runtime's own value for a policy's variable", () => {
  for (const [policy, name, count] of [
    ['torch', 'PET_NPROC_PER_NODE', 5],
    ['torch', 'PET_MASTER_PORT', 5],
    ['jax', 'JAX_NUM_PROCESSES', 3],
    ['xgboost', 'DMLC_NUM_WORKER', 4],
  ]) {
    const jobs = [trainerJob({ container: { env: [{ name, value: '4' }] } })];
    const containerWith = (spec) =>
      containerIn(jobSetOf(spec, runtime({ mlPolicy: { [policy]: {} }, jobs })));

    it(`stays for ${name} when the TrainJob has no trainer, and the others are added`, () => {
      const env = envOf(containerWith({}));
      expect(env.filter(([each]) => each === name)).to.eql([[name, '4']]);
      expect(env).to.have.length(count);
    });

    it(`gives way for ${name} with any trainer, as in Kubeflow Trainer`, () => {
      expect(variable(containerWith({ trainer: {} }), name)).to.equal(name.endsWith('PORT') ? '29500' : '1');
    });
  }
});

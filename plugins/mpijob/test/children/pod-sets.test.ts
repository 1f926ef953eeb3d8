import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { mpiJob } from '../support/objects.ts';

const INDEX = 'training.kubeflow.org/replica-index';

describe("an MPIJob's pod sets", () => {
  for (const [shape, expected] of [
    [{}, ['launcher 1', `worker 2 ${INDEX}`]],
    [{ runLauncherAsWorker: true }, [`launcher 1 ${INDEX}`, `worker 2 ${INDEX}`]],
    [{ worker: null }, ['launcher 1']],
  ]) {
    it(`follow ${JSON.stringify(shape)}`, () => {
      const job = mpiJob(shape);
      const sets = [...plugin.podSets(job, observe(plugin, job))];
      const lines = sets.map(({ name, count, indexLabel = '' }) => `${name} ${count} ${indexLabel}`.trim());
      expect(lines).to.eql(expected);
    });
  }
});

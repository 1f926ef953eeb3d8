import { expect } from 'chai';
import { refusalOf } from '../support/scene.ts';

const worker = { type: 'ct4p-hightpu-4t', topology: '2x2x2', numSlices: 1 };

export const apiScenarios = {
  async 'gets defaults, but no suspend field and no finalizer'(scene) {
    await scene.submit();
    await scene.reaches('Pending');
    const { metadata, spec } = await scene.read();
    expect(spec.workers[0].maxSliceRestarts).to.equal(1);
    expect(spec.controller.mainContainerName).to.equal('main');
    expect(spec).not.to.have.property('suspend');
    expect(metadata).not.to.have.property('finalizers');
  },

  async 'is refused when its shape is wrong'(scene) {
    for (const [overrides, message] of [
      [{ workers: undefined }, /spec\.workers: Required/],
      [{ workers: [worker, { ...worker, type: 'ct5p-hightpu-4t' }] }, /spec\.workers: Too many/],
      [{ worker: { type: 'n2-standard-8' } }, /type: Unsupported value/],
      [{ worker: { topology: undefined } }, /topology: Required/],
      [{ controller: { deploymentMode: undefined } }, /deploymentMode: Required/],
      [{ customComponents: [{ componentType: 'head' }] }, /componentType: Unsupported value/],
      [{ customComponents: [{ componentType: 'worker' }, { componentType: 'worker' }] }, /Duplicate value/],
    ]) {
      expect((await refusalOf(scene.submit(overrides))).message).to.match(message);
    }
  },

  async 'refuses a changed value of each immutable field'(scene) {
    await scene.submit({
      suspend: true,
      maxRestarts: 1,
      pathwaysVersion: 'v1',
      customComponents: [{ componentType: 'worker' }],
      controller: { enableMetricsCollection: true },
    });
    for (const [field, spec] of Object.entries({
      maxRestarts: { maxRestarts: 2 },
      pathwaysDir: { pathwaysDir: 'gs://other' },
      pathwaysVersion: { pathwaysVersion: 'v2' },
      workers: { workers: [worker] },
      customComponents: { customComponents: [{ componentType: 'worker', image: 'mine:1' }] },
      deploymentMode: { controller: { deploymentMode: 'colocate_head_with_workers' } },
      enableMetricsCollection: { controller: { enableMetricsCollection: false } },
      template: { controller: { template: { spec: { hostname: 'other' } } } },
    })) {
      expect((await refusalOf(scene.edit({ spec }))).message).to.include(`${field} is immutable`);
    }
  },

  async 'shows its state and size in kubectl'(scene) {
    await scene.submit();
    await scene.reaches('Pending');
    const table = await scene.cluster.kubectl('get', 'pathwaysjobs', '-o=wide', `-n=${scene.namespace}`);
    expect(table).to.match(/^NAME +TERMINALSTATE +COMPLETED +FAILED +SUSPENDED +STATE +RESTARTS +AGE/);
    expect(table).to.match(/^train +Pending +0 +\w+ +ct4p-hightpu-4t +2x2x2 +1$/m);
  },
};

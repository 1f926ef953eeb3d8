import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { containerOf, QUEUE_NAME } from '../support/fixtures.ts';
import { V4_SLICE } from '../support/scene.ts';

const EXAMPLES = join(import.meta.dirname, '../../../../examples/pathwaysjob');

const SLICES = {
  'basic.yaml': { accelerator: 'tpu-v5-lite-podslice', topology: '2x2', vms: 1, chips: 4 },
  'colocated-python.yaml': V4_SLICE,
  'elastic.yaml': { accelerator: 'tpu-v5p-slice', topology: '2x2x2', vms: 2, chips: 4 },
  'headless.yaml': { accelerator: 'tpu-v6e-slice', topology: '2x4', vms: 1, chips: 8 },
};

async function runExample(scene, file) {
  const slice = SLICES[file];
  expect(slice, `the TPU nodes for ${file}`).to.be.an('object');
  [scene.job] = await scene.cluster.apply(join(EXAMPLES, file), { namespace: scene.namespace });
  const { metadata, spec } = scene.job;
  const slices = spec.workers[0].numSlices;
  await scene.addNodes({ slice, slices });
  if (metadata.labels?.[QUEUE_NAME]) await scene.cluster.kueue.admit(scene.job);

  await scene.reaches('Running');
  const pods = await scene.pods(1 + slices * slice.vms);
  const withSidecar = pods.filter((pod) => containerOf(pod, 'colocated-python-sidecar'));
  expect(withSidecar).to.have.length(file === 'colocated-python.yaml' ? slice.vms : 0);
  expect(await scene.warnings()).to.eql([]);
}

export const exampleScenarios = Object.fromEntries(
  readdirSync(EXAMPLES).map((file) => [`runs ${file}`, (scene) => runExample(scene, file)]),
);

import mpijob from '@coxswain/plugin-mpijob';
import { extend } from '@coxswain/sdk';
import { conformance } from '@coxswain/testkit/conformance';
import extensions from '../src/index.ts';

conformance({
  plugin: extend(mpijob, extensions),
  sample: new URL('../../../mpijob/basic.yaml', import.meta.url),
  endsWith: (pod) => pod.metadata.labels['training.kubeflow.org/job-role'] === 'launcher',
});

import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { conformance } from '@coxswain/testkit/conformance';
import { manifestOf } from './support/objects.ts';

conformance({
  plugin: pytorchjob,
  sample: manifestOf('pytorchjob', { Master: 1, Worker: 1, runPolicy: { cleanPodPolicy: 'Running' } }),
  endsWith: (pod) => pod.metadata.labels['training.kubeflow.org/replica-type'] === 'master',
});

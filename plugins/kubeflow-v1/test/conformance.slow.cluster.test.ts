import { conformance } from '@coxswain/testkit/conformance';
import { KINDS, manifestOf } from './support/objects.ts';

const SAMPLES = {
  tfjob: { shape: { PS: 1, Worker: 1 }, last: 'worker' },
  xgboostjob: { shape: { Master: 1, Worker: 1 }, last: 'master' },
  paddlejob: { shape: { Worker: 1 }, last: 'worker' },
  jaxjob: { shape: { Worker: 1 }, last: 'worker' },
};

for (const [name, { shape, last }] of Object.entries(SAMPLES)) {
  conformance({
    plugin: KINDS[name].plugin,
    sample: manifestOf(name, { ...shape, runPolicy: { cleanPodPolicy: 'Running' } }),
    endsWith: (pod) => pod.metadata.labels['training.kubeflow.org/replica-type'] === last,
  });
}

import plugin from '@coxswain/plugin-mpijob';
import { conformance } from '@coxswain/testkit/conformance';

const role = { replicas: 1, template: { spec: { containers: [{ name: 'main', image: 'example:1' }] } } };

conformance({
  plugin,
  sample: {
    apiVersion: 'kubeflow.org/v2beta1',
    kind: 'MPIJob',
    metadata: { name: 'sample' },
    spec: { runPolicy: { cleanPodPolicy: 'Running' }, mpiReplicaSpecs: { Launcher: role, Worker: role } },
  },
  endsWith: (pod) => pod.metadata.labels['training.kubeflow.org/job-role'] === 'launcher',
});

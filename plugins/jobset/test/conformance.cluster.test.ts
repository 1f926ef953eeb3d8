import plugin from '@coxswain/plugin-jobset';
import { conformance } from '@coxswain/testkit/conformance';

const job = (name) => ({
  name,
  template: { spec: { template: { spec: { containers: [{ name: 'main', image: 'example:1' }] } } } },
});

conformance({
  plugin,
  alsoLike: '1.36',
  sample: {
    apiVersion: 'jobset.x-k8s.io/v1alpha2',
    kind: 'JobSet',
    metadata: { name: 'sample' },
    spec: { failurePolicy: { maxRestarts: 1 }, replicatedJobs: [job('driver'), job('worker')] },
  },
});

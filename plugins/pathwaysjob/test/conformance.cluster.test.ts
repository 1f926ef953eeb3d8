import jobSetPlugin from '@coxswain/plugin-jobset';
import plugin from '@coxswain/plugin-pathwaysjob';
import { conformance } from '@coxswain/testkit/conformance';

conformance({
  plugin,
  beside: [jobSetPlugin],
  sample: {
    apiVersion: 'pathways-job.pathways.domain/v1',
    kind: 'PathwaysJob',
    metadata: { name: 'sample' },
    spec: {
      maxRestarts: 1,
      pathwaysDir: 'gs://example/scratch',
      workers: [{ type: 'ct5lp-hightpu-4t', topology: '2x2', numSlices: 1 }],
      controller: {
        deploymentMode: 'default',
        template: { spec: { containers: [{ name: 'main', image: 'example:1' }] } },
      },
    },
  },
  endsWith: (pod) => pod.spec.containers.some(({ name }) => name === 'main'),
});

import jobSetPlugin from '@coxswain/plugin-jobset';
import plugin from '@coxswain/plugin-trainjob';
import { conformance } from '@coxswain/testkit/conformance';

const apiVersion = 'trainer.kubeflow.org/v1alpha1';
const node = (template, metadata = undefined) => ({
  name: 'node',
  template: { metadata, spec: { template } },
});

const runtime = {
  apiVersion,
  kind: 'TrainingRuntime',
  metadata: { name: 'small' },
  spec: {
    mlPolicy: { numNodes: 1, torch: {} },
    template: {
      spec: {
        replicatedJobs: [
          node(
            { spec: { containers: [{ name: 'node', image: 'example:1' }] } },
            { labels: { 'trainer.kubeflow.org/trainjob-ancestor-step': 'trainer' } },
          ),
        ],
      },
    },
  },
};

conformance({
  plugin,
  beside: [jobSetPlugin],
  sample: [
    runtime,
    {
      apiVersion,
      kind: 'TrainJob',
      metadata: { name: 'sample' },
      spec: { runtimeRef: { kind: 'TrainingRuntime', name: 'small' } },
    },
  ],
  // A TrainJob has no pod template of its own: Kueue places it through a patch to the runtime.
  queuedTemplates({ spec }) {
    const template = {};
    const trainingRuntimeSpec = { template: { spec: { replicatedJobs: [node(template)] } } };
    spec.runtimePatches = [{ manager: 'kueue.x-k8s.io/manager', trainingRuntimeSpec }];
    return [template];
  },
});

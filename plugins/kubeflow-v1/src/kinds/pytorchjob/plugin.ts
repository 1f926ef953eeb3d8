import type { Finding, Plugin } from '@coxswain/sdk';
import { pluginFor } from '../../engine.ts';
import type { Job } from '../../framework.ts';
import { finding } from '../../spec/faults.ts';
import { oneMaster } from '../../spec/validate.ts';
import { autoscalerOf, autoscalers, boundsOf } from './elastic.ts';
import { env } from './env.ts';
import { initContainers, settings, validateSettings, type PyTorchSettings } from './init-containers.ts';
import { resource, type PyTorchJob } from './resource.ts';

function* validate(job: Job<PyTorchJob>): Generator<Finding> {
  const { workers, spec } = job;
  yield* oneMaster(job);
  if (workers?.count === 0) yield finding('Forbidden', `${workers.field}.replicas`, 'must be at least 1');
  if (spec.elasticPolicy && !workers)
    yield finding('Required', 'spec.pytorchReplicaSpecs[Worker]', 'an elastic policy needs workers');
  if (spec.elasticPolicy?.nProcPerNode === undefined) return;
  const type = spec.nprocPerNode === undefined ? 'Warning' : 'Forbidden';
  yield finding(
    type,
    'spec.elasticPolicy.nProcPerNode',
    type === 'Warning' ? 'is deprecated: use spec.nprocPerNode' : 'cannot stand beside spec.nprocPerNode',
  );
}

export const pytorchjob: Plugin<PyTorchJob, PyTorchSettings> = pluginFor<PyTorchJob, PyTorchSettings>({
  resource,
  name: 'pytorch',
  specsField: 'pytorchReplicaSpecs',
  types: ['Master', 'Worker'],
  container: 'pytorch',
  port: { name: 'pytorchjob-port', number: 23456 },
  restartPolicy: 'OnFailure',
  env,
  initContainers,
  succeedsWith: ({ spec }) => (spec.elasticPolicy ? 'any' : 'all'),
  leastWorkers: (job) => boundsOf(job).minReplicas,
  validate,
  extras: { kinds: [autoscalers], children: autoscalerOf },
  settings,
  validateSettings,
});

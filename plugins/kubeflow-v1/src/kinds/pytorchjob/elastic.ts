import { apiVersionOf, child, horizontalPodAutoscalers, type Child, type Observed } from '@coxswain/sdk';
import type { Job } from '../../framework.ts';
import { resource, type PyTorchJob } from './resource.ts';

/** A suspension deletes it, or it would resize a job that waits in a queue. */
export const autoscalers = { ...horizontalPodAutoscalers, lifecycle: { type: 'recreate' } as const };

export function boundsOf({ spec, workers }: Job<PyTorchJob>): { minReplicas: number; maxReplicas: number } {
  const { minReplicas, maxReplicas = minReplicas ?? workers?.count ?? 1 } = spec.elasticPolicy ?? {};
  return { minReplicas: minReplicas ?? maxReplicas, maxReplicas };
}

export function autoscalerOf(job: Job<PyTorchJob>, observed: Observed): Child[] {
  const { name } = job.metadata;
  const metrics = job.spec.elasticPolicy?.metrics;
  const stored = observed.child(autoscalers, name);
  // One whose metrics were removed is left as it is.
  if (!metrics)
    return stored ? [child(autoscalers, { name, held: true, build: () => ({ spec: stored.spec }) })] : [];
  const scaleTargetRef = { apiVersion: apiVersionOf(resource), kind: resource.kind, name };
  // The API server puts a default in the place of an empty list, which would then never be in step.
  const spec = { scaleTargetRef, ...boundsOf(job), metrics: metrics.length > 0 ? metrics : undefined };
  const keptInStep = ['spec.scaleTargetRef', 'spec.minReplicas', 'spec.maxReplicas', 'spec.metrics'] as const;
  return [child(autoscalers, { name, keptInStep, build: () => ({ spec }) })];
}

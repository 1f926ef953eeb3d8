import type { JobSetSpec, ReplicatedJob } from '@coxswain/plugin-jobset';
import { clone, type Metadata, type Toleration } from '@coxswain/sdk';
import { jobPatchesOf, type JobPatch, type RuntimePatch } from '../schema/patches.ts';
import { podOf } from './jobs.ts';
import { strategicMerge } from './strategic-merge.ts';

const KUEUE_MANAGER = 'kueue.x-k8s.io/manager';

export interface JobSetTemplate {
  metadata: Metadata;
  spec: JobSetSpec;
}

/** A copy of the runtime's template, which the caller may change, with the patches applied in order. */
export function applyPatches(
  template: Partial<JobSetTemplate> = {},
  patches: readonly RuntimePatch[] = [],
): JobSetTemplate {
  const spec = clone(template.spec ?? {});
  let metadata = overlay({}, template.metadata);
  for (const patch of patches) {
    metadata = overlay(metadata, patch.trainingRuntimeSpec?.template?.metadata);
    for (const jobPatch of jobPatchesOf(patch)) {
      const job = spec.replicatedJobs?.find(({ name }) => name === jobPatch.name);
      if (job) patchJob(job, jobPatch, patch.manager);
    }
  }
  return { metadata, spec };
}

export function overlay<Base extends Metadata>(base: Base, { labels, annotations }: Metadata = {}): Base {
  return {
    ...base,
    ...(labels && { labels: { ...base.labels, ...labels } }),
    ...(annotations && { annotations: { ...base.annotations, ...annotations } }),
  };
}

function patchJob(job: ReplicatedJob, patch: JobPatch, manager: string): void {
  const earlier = podOf(job)?.tolerations;
  job.template = strategicMerge(job.template, patch.template ?? {});

  // Kueue sends only a flavor's tolerations, and the pods still need the ones that they had.
  const pod = podOf(job);
  if (manager === KUEUE_MANAGER && earlier && pod?.tolerations) {
    const added = pod.tolerations.filter((next) => !earlier.some((kept) => toleratesTheSame(kept, next)));
    pod.tolerations = [...earlier, ...added];
  }
}

function toleratesTheSame(left: Toleration, right: Toleration): boolean {
  const fields = ['key', 'operator', 'value', 'effect'] as const;
  return fields.every((field) => (left[field] ?? '') === (right[field] ?? ''));
}

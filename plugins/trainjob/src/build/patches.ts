import type { JobSetSpec, ReplicatedJob } from '@coxswain/plugin-jobset';
import { clone, type Metadata, type Toleration } from '@coxswain/sdk';
import { jobPatchesOf, type JobPatch, type RuntimePatch } from '../schema/patches.ts';
import { byName, podOf } from './jobs.ts';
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
  const jobs = byName(spec.replicatedJobs);
  let metadata = overlay({}, template.metadata);
  for (const patch of patches) {
    metadata = overlay(metadata, patch.trainingRuntimeSpec?.template?.metadata);
    for (const jobPatch of jobPatchesOf(patch)) {
      const job = jobs.get(jobPatch.name);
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
    const kept = new Set(earlier.map(whatIsTolerated));
    const added = pod.tolerations.filter((next) => !kept.has(whatIsTolerated(next)));
    pod.tolerations = [...earlier, ...added];
  }
}

function whatIsTolerated({ key, operator, value, effect }: Toleration): string {
  return JSON.stringify([key, operator, value, effect].map((text) => text ?? ''));
}

import { jobSets } from '@coxswain/plugin-jobset';
import { renderChildren } from '@coxswain/testkit';
import plugin from '../../src/index.ts';

export const QUEUE_NAME = 'kueue.x-k8s.io/queue-name';
export const EXCLUSIVE_TOPOLOGY = 'alpha.jobset.sigs.k8s.io/exclusive-topology';

export const program = { name: 'main', image: 'program:1' };

/** A job with a program and two slices of two VMs. Pass `controller: { template: undefined }` for a headless one. */
export function manifest({ metadata = {}, worker = {}, controller = {}, ...spec } = {}) {
  return {
    apiVersion: 'pathways-job.pathways.domain/v1',
    kind: 'PathwaysJob',
    metadata: { name: 'train', ...metadata },
    spec: {
      pathwaysDir: 'gs://bucket/tmp',
      workers: [{ type: 'ct4p-hightpu-4t', topology: '2x2x2', numSlices: 2, ...worker }],
      controller: { deploymentMode: 'default', template: { spec: { containers: [program] } }, ...controller },
      ...spec,
    },
  };
}

/** The same, as the API server would have stored it. */
export function storedJob({ metadata = {}, status = undefined, ...rest } = {}) {
  const stored = { namespace: 'team', uid: 'job-uid', resourceVersion: '1', generation: 1, ...metadata };
  return { ...manifest({ metadata: stored, ...rest }), status };
}

/** The Job and pod templates of a JobSet. */
export function partsOf(jobSet) {
  const [headJob, workerJob] = jobSet.spec.replicatedJobs.map(({ template }) => template);
  return { jobSet, headJob, workerJob, head: headJob.spec.template, worker: workerJob.spec.template };
}

export function render(overrides = {}) {
  return partsOf(renderChildren(plugin, storedJob(overrides))[0]);
}

/** The JobSet of such a job, as the API server would have stored it. */
export function storedJobSet(overrides = {}, status = undefined) {
  const { jobSet } = render(overrides);
  return { ...jobSet, kind: jobSets.kind, metadata: { ...jobSet.metadata, uid: 'jobset-uid' }, status };
}

export function containerOf(template, name) {
  return [...(template.spec.initContainers ?? []), ...template.spec.containers].find(
    (container) => container.name === name,
  );
}

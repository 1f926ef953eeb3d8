import { jobSets, podSetsOfJobSet } from '@coxswain/plugin-jobset';
import type { JobSetSpec } from '@coxswain/plugin-jobset';
import { child, WorkloadError } from '@coxswain/sdk';
import type { Child, Inherited, Observed, PodSet } from '@coxswain/sdk';
import type { PathwaysJob } from '../resource.ts';
import type { PathwaysJobSettings } from '../settings.ts';
import { blueprintOf } from './blueprint.ts';
import type { Blueprint } from './blueprint.ts';
import { headJobTemplate } from './head.ts';
import { HEAD_JOB, WORKER_JOB } from './names.ts';
import { workerJobTemplate } from './workers.ts';

function jobSetSpec(blueprint: Blueprint, inherited: Inherited): JobSetSpec {
  const { maxRestarts, controller } = blueprint.spec;
  return {
    startupPolicy: { startupPolicyOrder: 'InOrder' },
    failurePolicy: maxRestarts ? { maxRestarts } : {},
    // Workers never exit, so the user's program alone decides when the job is done.
    successPolicy: controller.template && { operator: 'All', targetReplicatedJobs: [HEAD_JOB] },
    coordinator: { replicatedJob: HEAD_JOB },
    replicatedJobs: [
      { name: HEAD_JOB, replicas: 1, template: headJobTemplate(blueprint, inherited) },
      { name: WORKER_JOB, replicas: blueprint.worker.numSlices, template: workerJobTemplate(blueprint) },
    ],
  };
}

function validBlueprintOf(job: PathwaysJob, settings: PathwaysJobSettings): Blueprint {
  const blueprint = blueprintOf(job, settings);
  if (blueprint instanceof WorkloadError) throw blueprint;
  return blueprint;
}

export function podSets(job: PathwaysJob, observed: Observed<PathwaysJobSettings>): PodSet[] {
  const spec = jobSetSpec(validBlueprintOf(job, observed.settings), { pods: {}, podSet: {} });
  return podSetsOfJobSet(spec, observed.child(jobSets, job.metadata.name)?.status?.replicatedJobsStatus);
}

export function children(job: PathwaysJob, observed: Observed<PathwaysJobSettings>): Child[] {
  const blueprint = validBlueprintOf(job, observed.settings);
  return [
    child(jobSets, {
      name: job.metadata.name,
      // A new JobSet would lose its restart count and its place in the queue.
      whenEdited: 'keep',
      build: (inherited) => ({ spec: jobSetSpec(blueprint, inherited) }),
    }),
  ];
}

import type { JobSetSpec, ReplicatedJob } from '@coxswain/plugin-jobset';
import { child, type Child } from '@coxswain/sdk';
import {
  coschedulingPodGroups,
  effectivePodRequests,
  multiplyResources,
  sumResources,
  VOLCANO_QUEUE_ANNOTATION,
  volcanoPodGroups,
  type ResourceList,
} from '@coxswain/sdk/distributed';
import type { Draft } from '../build/draft.ts';
import { countOf, jobNamed, jobsOf, podOf, trainerJobOf } from '../build/jobs.ts';
import { overlay } from '../build/patches.ts';
import { NODE } from '../names.ts';
import type { RuntimeSpec } from '../runtime-spec.ts';

type PodGroupPolicy = RuntimeSpec['podGroupPolicy'];

export function joinPodGroups({ name, spec }: Draft, { coscheduling, volcano }: PodGroupPolicy = {}): void {
  const kinds = [coscheduling && coschedulingPodGroups, volcano && volcanoPodGroups];
  for (const job of gangOf(spec)) {
    const template = job.template.spec?.template;
    for (const kind of kinds) {
      if (kind && template) template.metadata = overlay(template.metadata ?? {}, kind.memberMetadata(name));
    }
  }
}

/** `mayChange` is false while pods run, since the scheduler has already acted on the group. */
export function* podGroups(
  { name, draft, mayChange }: { name: string; draft: () => Draft; mayChange: boolean },
  { coscheduling, volcano }: PodGroupPolicy = {},
): Iterable<Child> {
  if (coscheduling) {
    yield child(coschedulingPodGroups, {
      name,
      keptInStep: mayChange ? ['spec.minMember', 'spec.minResources', 'spec.scheduleTimeoutSeconds'] : [],
      build: () => ({ spec: { ...minimumsOf(draft().spec), ...coscheduling } }),
    });
  }
  if (volcano) {
    yield child(volcanoPodGroups, {
      name,
      keptInStep: mayChange
        ? [
            'spec.minMember',
            'spec.minResources',
            'spec.queue',
            'spec.priorityClassName',
            'spec.networkTopology',
          ]
        : [],
      build: () => ({
        spec: {
          ...minimumsOf(draft().spec),
          ...volcano,
          queue: draft().metadata.annotations?.[VOLCANO_QUEUE_ANNOTATION],
          priorityClassName: priorityClassesOf(draft().spec).at(-1),
        },
      }),
    });
  }
}

export function priorityClassesOf(spec: JobSetSpec): string[] {
  return jobsOf(spec)
    .map((job) => podOf(job)?.priorityClassName ?? '')
    .filter((name) => name !== '');
}

/** Jobs that start one after another never have their pods at once, so a gang of them all could not form. */
function gangOf(spec: JobSetSpec): ReplicatedJob[] {
  const jobs = jobsOf(spec);
  const isOrdered =
    spec.startupPolicy?.startupPolicyOrder === 'InOrder' ||
    jobs.some(({ dependsOn = [] }) => dependsOn.length > 0);
  if (!isOrdered) return jobs;
  const training = jobNamed(spec, NODE) ?? trainerJobOf(spec);
  return training ? [training] : [];
}

function minimumsOf(spec: JobSetSpec): { minMember?: number; minResources?: ResourceList } {
  const gang = gangOf(spec).map((job) => ({ pods: countOf(job) * (job.replicas ?? 1), pod: podOf(job) }));
  const minMember = gang.reduce((sum, { pods }) => sum + pods, 0);
  if (minMember === 0) return {};
  const needs = gang.map(({ pods, pod }) => multiplyResources(effectivePodRequests(pod), pods));
  return { minMember, minResources: sumResources(needs) };
}

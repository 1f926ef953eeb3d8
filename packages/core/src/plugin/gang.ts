// A gang for any plugin that has pod sets. It is one more child, so the core needs to know nothing else of it.
import { child, getKey, MAX_CHILDREN, withPods } from '@coxswain/sdk';
import type { Child, ChildKind, Configuration, Observed, Plugin } from '@coxswain/sdk';
import type { PodSet, PodTemplateSpec, Workload } from '@coxswain/sdk';
import {
  coschedulingPodGroups,
  effectivePodRequests,
  multiplyResources,
  podGroupKindFor,
  sumResources,
  VOLCANO_QUEUE_ANNOTATION,
  volcanoPodGroups,
} from '@coxswain/sdk/distributed';
import type { PodGroupKind, VolcanoPodGroup } from '@coxswain/sdk/distributed';
import { holdsPods, podsIn } from '@coxswain/sdk/internal';
import { isStarted } from './child-lifecycle.ts';
import { isSameKind } from './owned-children.ts';
import { podSetsOf } from './pod-sets.ts';

const POD_GROUP_KINDS = [volcanoPodGroups, coschedulingPodGroups];

/** It is a label's value too, and workloads of two kinds may share a name. */
function groupNameOf({ metadata: { name, uid } }: Workload): string {
  return `${name.slice(0, 54).replace(/[.-]+$/, '')}-${uid.slice(0, 8)}`;
}

function isMember(kind: Pick<PodGroupKind, 'memberMetadata'>, { metadata }: PodTemplateSpec): boolean {
  const { labels = {}, annotations = {} } = kind.memberMetadata('');
  return (
    Object.keys(labels).some((key) => getKey(metadata?.labels, key)) ||
    Object.keys(annotations).some((key) => getKey(metadata?.annotations, key))
  );
}

/** An owner that made a gang of its own, or a user who chose another scheduler, keeps that. */
function isScheduledOtherwise({ template }: PodSet, scheduler: string): boolean {
  return (
    POD_GROUP_KINDS.some((kind) => isMember(kind, template)) ||
    ![undefined, '', 'default-scheduler', scheduler].includes(template.spec?.schedulerName)
  );
}

/** Pods that wait for others cannot be among those that the others wait for. */
function startingTogether(sets: readonly PodSet[], children: readonly Child[]): readonly PodSet[] {
  const running = children.filter(({ kind }) => holdsPods(kind));
  const isNamed = running.every(({ podSet }) => podSet !== undefined);
  const held = new Set(running.filter(({ held }) => held).map(({ podSet }) => podSet));
  const listed = new Set(running.map(({ podSet }) => podSet));
  if (held.has(undefined)) return [];
  return sets.filter(({ name }) => !held.has(name) && (listed.has(name) || !isNamed));
}

function sizeOf(sets: readonly PodSet[], { admittedCounts }: Observed): VolcanoPodGroup['spec'] {
  const countOf = ({ name, count, finished = 0 }: PodSet): number =>
    (getKey(admittedCounts, name) ?? count) - finished;
  const members = sets.reduce((sum, set) => sum + countOf(set), 0);
  const resources = sumResources(
    sets.map((set) => multiplyResources(effectivePodRequests(set.template.spec), countOf(set))),
  );
  // The CRD of scheduler-plugins refuses a minMember of 0.
  return {
    minMember: Math.max(members, 1),
    minResources: Object.keys(resources).length > 0 ? resources : undefined,
  };
}

/** Why the core cannot make this plugin's gangs. */
export function gangRefusalOf({
  plugin,
  owns,
}: {
  plugin: Plugin;
  owns: readonly ChildKind[];
}): string | undefined {
  // That child may start its pods in turn, and a gang of them all would then never form.
  if (plugin.suspension.queuedThroughChild)
    return "the plugin leaves its pods to a child; give the gangScheduler to that child's plugin";
  if (!plugin.podSets) return 'the plugin declares no podSets, from which a gang is made';
  const makesOwn = owns.some((kind) => POD_GROUP_KINDS.some((each) => isSameKind(kind, each)));
  return makesOwn ? 'the plugin makes its own PodGroups' : undefined;
}

/** `scheduler` is `volcano`, or the name of a scheduler that runs the coscheduling plugin. */
export function withGang(plugin: Plugin, scheduler: string): Plugin {
  // The other kind has the two fields that it is given here, too.
  const kind = podGroupKindFor(scheduler) as PodGroupKind<VolcanoPodGroup>;
  const members = withPods(plugin, (pod, { workload }) => {
    const { labels, annotations } = kind.memberMetadata(groupNameOf(workload));
    Object.assign(pod.metadata.labels, labels);
    Object.assign(pod.metadata.annotations, annotations);
    pod.spec.schedulerName = scheduler;
  });
  const groupOf = (
    workload: Workload,
    sets: readonly PodSet[],
    size: () => VolcanoPodGroup['spec'],
  ): Child => {
    const name = groupNameOf(workload);
    const keptInStep = ['spec.minMember', 'spec.minResources'] as const;
    if (scheduler !== 'volcano') return child(kind, { name, keptInStep, build: () => ({ spec: size() }) });
    const queue = getKey(workload.metadata.annotations, VOLCANO_QUEUE_ANNOTATION) || undefined;
    const priorityClassName = sets.map(({ template }) => template.spec?.priorityClassName).find(Boolean);
    return child(kind, {
      name,
      keptInStep,
      build: () => ({ spec: { ...size(), queue, priorityClassName } }),
    });
  };
  const ownsOf = (configuration: Configuration): readonly ChildKind[] =>
    typeof plugin.owns === 'function' ? plugin.owns(configuration) : plugin.owns;
  // A pod that joined alone would wait for ever for those that run outside the gang.
  const startedWithout = (workload: Workload, observed: Observed): boolean =>
    observed.child(kind as ChildKind, groupNameOf(workload)) === undefined &&
    ownsOf(observed).some((owned) =>
      observed
        .children(owned)
        .some(
          (each) =>
            isStarted(owned, each) &&
            !owned.isFinished?.(each) &&
            podsIn(owned, each).some(({ pod }) => !isMember(kind, pod)),
        ),
    );
  return {
    ...plugin,
    owns: (configuration: Configuration) => [kind, ...ownsOf(configuration)],
    *children(workload, observed) {
      const sets = podSetsOf(plugin, workload, observed);
      if (sets.some((set) => isScheduledOtherwise(set, scheduler)) || startedWithout(workload, observed)) {
        yield* plugin.children(workload, observed);
        return;
      }
      const children = Iterator.from(members.children(workload, observed)).take(MAX_CHILDREN).toArray();
      yield groupOf(workload, sets, () => sizeOf(startingTogether(sets, children), observed));
      yield* children;
    },
  };
}

// What a workload asks of Kueue: its queue, its pod sets, its time limit and its priority.
import { controllerUidOf, defineLookup, priorityClasses, WorkloadError } from '@coxswain/sdk';
import type { Container, Lookup, PodSet, PodTemplateSpec } from '@coxswain/sdk';
import type { PriorityClass, Workload } from '@coxswain/sdk';
import { digestOf } from '../../plan/digest.ts';
import type { PlanInput } from '../../plan/input.ts';
import { matchesSelector } from '../../plugin/label-selector.ts';
import { podSetsOf } from '../../plugin/pod-sets.ts';
import { admissionMarks, KUEUE_GROUP, kueueKind } from '../kueue.ts';
import { checkGroups, topologyRequestOf } from './topology.ts';
import { needsDigestOf, type KeptWorkload, type KueuePodSet } from './workload.ts';

export const DEFAULT_QUEUE = 'default';
export const PRIORITY_CLASS = `${KUEUE_GROUP}/priority-class`;
const TIME_LIMIT = `${KUEUE_GROUP}/max-exec-time-seconds`;
const MAX_POD_SETS = 18;
const MAX_INT32 = 2 ** 31 - 1;
const UNMANAGED_NAMESPACES = ['kube-system', 'kueue-system'];

const localQueues = defineLookup({ kind: kueueKind('LocalQueue', 'localqueues'), trim: () => ({}) });
export const namespaces = defineLookup({
  kind: { group: '', version: 'v1', kind: 'Namespace', plural: 'namespaces', clusterScoped: true },
  trim: ({ metadata: { labels } }) => ({ metadata: { labels } }),
});
const workloadPriorities = defineLookup<PriorityClass>({
  kind: { ...kueueKind('WorkloadPriorityClass', 'workloadpriorityclasses'), clusterScoped: true },
  trim: ({ value }) => ({ value }),
});
const podPriorities = defineLookup<PriorityClass>({
  kind: priorityClasses,
  groupBy: ({ globalDefault }) => (globalDefault ? 'default' : undefined),
  trim: ({ value, globalDefault }) => ({ value, globalDefault }),
});
export const requestLookups: readonly Lookup[] = [localQueues, workloadPriorities, podPriorities];

export interface Request {
  readonly sets: readonly PodSet[];
  readonly podSets: KueuePodSet[];
  readonly maximumExecutionTimeSeconds: number | undefined;
  readonly needs: string;
}

/** Its own templates carry the marks of an admission: its owner's, or those of a workload that it was copied from. */
export function looksAdmitted({ parent: { active, workload } }: Pick<PlanInput, 'parent'>): boolean {
  return Object.values(active.plugin.suspension.podTemplates?.(workload) ?? []).some(
    admissionMarks.isAdmitted,
  );
}

/** The queue of a workload that names none. An empty name has it wait until it does. */
export function defaultQueueOf({ parent, snapshot: { reader } }: PlanInput): string | undefined {
  const { active, workload } = parent;
  const { manageJobsWithoutQueueName, managedJobsNamespaceSelector: selector } = active.kueue;
  // Its owner was admitted for these same pods.
  if (controllerUidOf(workload) && looksAdmitted({ parent })) return undefined;
  const { namespace } = workload.metadata;
  const isManaged =
    selector === undefined
      ? !UNMANAGED_NAMESPACES.includes(namespace)
      : matchesSelector(selector, reader.get(namespaces, namespace)?.metadata.labels);
  if (!isManaged) return undefined;
  if (reader.get(localQueues, DEFAULT_QUEUE)) return DEFAULT_QUEUE;
  return manageJobsWithoutQueueName ? '' : undefined;
}

/** Throws a `WorkloadError` for what the workload's owner must correct. */
export function requestOf({ parent: { active, workload }, observed }: PlanInput): Request {
  // A request must not depend on the answer to it.
  const sets = podSetsOf(active.plugin, workload, { ...observed, admittedCounts: undefined });
  if (sets.length === 0 || sets.length > MAX_POD_SETS) {
    const message = `Kueue takes 1 to ${MAX_POD_SETS} pod sets, and this workload has ${sets.length}.`;
    throw new WorkloadError('InvalidPodSets', message);
  }
  const podSets = sets.map((set) => {
    const { name, count, minCount } = set;
    return { name, count, minCount, template: templateOf(set), topologyRequest: topologyRequestOf(set) };
  });
  if (sets.filter(({ minCount }) => minCount !== undefined).length > 1)
    throw new WorkloadError('InvalidPodSets', 'Kueue takes a minCount on one pod set at most.');
  checkGroups(podSets);
  return { sets, podSets, maximumExecutionTimeSeconds: timeLimitOf(workload), needs: needsDigestOf(podSets) };
}

export function specDigestOf({ podSets }: Request): string {
  return digestOf({ podSets }, 2);
}

/** A pod may repeat a variable, and the last one counts. The Workload's schema refuses that. */
function templateOf({ template: { metadata, spec } }: PodSet): PodTemplateSpec {
  const withDistinctEnv = (container: Container): Container => ({
    ...container,
    env: container.env && [...new Map(container.env.map((each) => [each.name, each])).values()],
  });
  return {
    metadata: { labels: metadata?.labels, annotations: metadata?.annotations },
    spec: {
      ...spec,
      containers: (spec?.containers ?? []).map(withDistinctEnv),
      initContainers: spec?.initContainers?.map(withDistinctEnv),
    },
  };
}

function timeLimitOf({ metadata }: Workload): number | undefined {
  const text = metadata.labels?.[TIME_LIMIT];
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_INT32) return Number(text);
  const message = `The label ${TIME_LIMIT} must be a whole number from 1 to ${MAX_INT32}, not ${text}.`;
  throw new WorkloadError('InvalidTimeLimit', message);
}

type Priority = Pick<KeptWorkload['spec'], 'priority' | 'priorityClassRef'>;

/** Kueue does not work a priority out. Without one, any other workload could preempt this one. */
export function priorityOf({ parent, snapshot: { reader } }: PlanInput, { sets }: Request): Priority {
  const labelled = parent.workload.metadata.labels?.[PRIORITY_CLASS];
  const name = labelled || sets.map(({ template }) => template.spec?.priorityClassName).find(Boolean);
  const lookup = labelled ? workloadPriorities : podPriorities;
  const { group, kind } = lookup.kind;
  const found = name
    ? reader.get(lookup, name)
    : reader.list(lookup, 'default').toSorted((left, right) => (left.value ?? 0) - (right.value ?? 0))[0];
  if (found) return { priority: found.value, priorityClassRef: { group, kind, name: found.metadata.name } };
  if (!name) return { priority: 0 };
  throw new WorkloadError('PriorityClassNotFound', `It asks for the ${kind} ${name}, which does not exist.`);
}

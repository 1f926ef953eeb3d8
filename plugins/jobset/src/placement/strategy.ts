// Exclusive placement gives each Job a topology domain, such as a rack, to itself. Either the user reserves
// nodes for each Job beforehand, or the scheduler places the Job's leader and the other pods follow it.
import type { PodSpec, StringMap } from '@coxswain/sdk';
import { KEYS, pickKeys } from '../keys.ts';
import type { JobSet, ReplicatedJob } from '../resource.ts';

export const EXCLUSIVE_KEYS = [KEYS.exclusiveTopology, KEYS.nodeSelectorStrategy];

/** What the entry's Jobs and pods get. The strategy flag travels only beside a topology. */
export function exclusiveAnnotations(jobSet: JobSet, entry: ReplicatedJob): StringMap {
  const from = (annotations: StringMap | undefined): StringMap =>
    annotations?.[KEYS.exclusiveTopology] === undefined ? {} : pickKeys(annotations, EXCLUSIVE_KEYS);
  return { ...from(jobSet.metadata.annotations), ...from(entry.template.metadata?.annotations) };
}

/** The node label that pods with these annotations share with their leader, if they follow one. */
export function leaderTopology(annotations: StringMap | undefined): string | undefined {
  return annotations?.[KEYS.nodeSelectorStrategy] === undefined
    ? annotations?.[KEYS.exclusiveTopology]
    : undefined;
}

/** Sends the pods to the nodes that are labelled and tainted for their Job, if its annotations ask for that. */
export function withReservedNodes(spec: PodSpec, jobAnnotations: StringMap, namespacedJob: string): PodSpec {
  if (!EXCLUSIVE_KEYS.every((key) => key in jobAnnotations)) return spec;
  return {
    ...spec,
    nodeSelector: { ...spec.nodeSelector, [KEYS.namespacedJob]: namespacedJob },
    tolerations: [
      ...(spec.tolerations ?? []),
      { key: KEYS.noScheduleTaint, operator: 'Exists', effect: 'NoSchedule' },
    ],
  };
}

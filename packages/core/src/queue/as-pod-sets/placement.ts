// What an admission adds to the pods of each set.
import { defineLookup, dns1123LabelFault, setKey, WorkloadError } from '@coxswain/sdk';
import type { Child, KubeObject, PodTemplateSpec, Reader, StringMap, Toleration } from '@coxswain/sdk';
import { podSetNameOf, podsIn } from '@coxswain/sdk/internal';
import { digestOf } from '../../plan/digest.ts';
import { KUEUE_GROUP, kueueKind, POD_SET_LABEL, QUEUE_NAME, WORKLOAD_ANNOTATION } from '../kueue.ts';
import { UNCONSTRAINED } from './topology.ts';
import { assignmentOf, type KeptWorkload, type KueuePodSet, type PodSetUpdate } from './workload.ts';

const TOPOLOGY_GATE = `${KUEUE_GROUP}/topology`;
const MAPS = ['labels', 'annotations', 'nodeSelector'] as const;

export const flavors = defineLookup<
  KubeObject & { spec?: { nodeLabels?: StringMap; tolerations?: Toleration[] } }
>({
  kind: { ...kueueKind('ResourceFlavor', 'resourceflavors'), clusterScoped: true },
  trim: ({ spec }) => ({ spec }),
});

/** One source's part of a placement. `name` says which source, for a conflict. */
type Part = PodSetUpdate & { isGated?: boolean };

/** A flavor's content is left out, so that an edit of one restarts no pod. */
export function admissionDigestOf({ status }: KeptWorkload): string {
  const { clusterQueue, podSetAssignments = [] } = status?.admission ?? {};
  return digestOf(
    { clusterQueue, sets: podSetAssignments.map(({ name, flavors }) => ({ name, flavors })) },
    2,
  );
}

function kueuesOwnPart(workload: KeptWorkload, podSet: string): Part {
  const { metadata, spec, status } = workload;
  const clusterQueue = status?.admission?.clusterQueue ?? '';
  const isGated = assignmentOf(workload, podSet)?.topologyAssignment !== undefined;
  const { required, preferred, unconstrained } =
    spec.podSets.find(({ name }) => name === podSet)?.topologyRequest ?? {};
  return {
    name: 'Kueue',
    isGated,
    labels: {
      [POD_SET_LABEL]: podSet,
      [`${KUEUE_GROUP}/local-queue-name`]: spec.queueName ?? '',
      ...(!dns1123LabelFault(clusterQueue) && { [`${KUEUE_GROUP}/cluster-queue-name`]: clusterQueue }),
    },
    annotations: {
      [WORKLOAD_ANNOTATION]: metadata.name,
      // Kueue ungates only pods that ask for a topology.
      ...(isGated && (required ?? preferred ?? unconstrained) === undefined && { [UNCONSTRAINED]: 'true' }),
    },
  };
}

/** From the flavors, and then from the admission checks. */
function assignedParts(workload: KeptWorkload, podSet: string, reader: Reader): Part[] {
  const ofFlavors = [...new Set(Object.values(assignmentOf(workload, podSet)?.flavors ?? {}))].map((name) => {
    const flavor = reader.get(flavors, name);
    if (!flavor) throw new WorkloadError('FlavorNotFound', `Its ResourceFlavor ${name} does not exist.`);
    const { nodeLabels: nodeSelector, tolerations } = flavor.spec ?? {};
    return { name: `the ResourceFlavor ${name}`, nodeSelector, tolerations };
  });
  const ofChecks = (workload.status?.admissionChecks ?? []).flatMap((check) =>
    (check.podSetUpdates ?? [])
      .filter(({ name }) => name === podSet)
      .map((update) => ({ ...update, name: `the admission check ${check.name}` })),
  );
  return [...ofFlavors, ...ofChecks];
}

/** Why the admission cannot be carried out, if it cannot. */
export function conflictOf(
  workload: KeptWorkload,
  podSets: readonly KueuePodSet[],
  reader: Reader,
): string | undefined {
  for (const { name, template: { metadata, spec } = {} } of podSets) {
    if (!assignmentOf(workload, name)) return `the admission has nothing for pod set ${name}`;
    const own: Part = { ...metadata, name: `pod set ${name}`, nodeSelector: spec?.nodeSelector };
    const parts = [own, ...assignedParts(workload, name, reader)];
    for (const map of MAPS) {
      const seen = new Map<string, { value: string; by: string }>();
      for (const part of parts) {
        for (const [key, value] of Object.entries(part[map] ?? {})) {
          const first = seen.get(key) ?? { value, by: part.name };
          if (first.value !== value)
            return `${first.by} has ${key}=${first.value} in ${map}, and ${part.name} has ${key}=${value}`;
          seen.set(key, first);
        }
      }
    }
  }
  return undefined;
}

const identityOf = ({ key = '', operator, value = '', effect = '' }: Toleration): string =>
  JSON.stringify([key, operator || 'Equal', value, effect]);

function addTo(pod: PodTemplateSpec, part: Part): void {
  const [metadata, spec] = [(pod.metadata ??= {}), (pod.spec ??= { containers: [] })];
  const holders = { labels: metadata, annotations: metadata, nodeSelector: spec };
  for (const map of MAPS) {
    const holder = holders[map] as Partial<Record<typeof map, StringMap>>;
    for (const [key, value] of Object.entries(part[map] ?? {})) setKey((holder[map] ??= {}), key, value);
  }
  const tolerated = new Set(spec.tolerations?.map(identityOf));
  for (const toleration of part.tolerations ?? [])
    if (!tolerated.has(identityOf(toleration))) (spec.tolerations ??= []).push({ ...toleration });
  if (part.isGated && !spec.schedulingGates?.some(({ name }) => name === TOPOLOGY_GATE))
    (spec.schedulingGates ??= []).push({ name: TOPOLOGY_GATE });
}

/**
 * With a queue name Kueue would queue a child or a pod a second time. And its webhooks hold a slice size to each
 * child's own pods, although the request is about the whole set.
 */
export function removeRequests({ kind }: Child, body: KubeObject): void {
  for (const { metadata } of [body, ...podsIn(kind, body).map(({ pod }) => pod)]) {
    delete metadata?.labels?.[QUEUE_NAME];
    for (const key of Object.keys(metadata?.annotations ?? {}))
      if (key.startsWith(`${KUEUE_GROUP}/podset-slice-`)) delete metadata?.annotations?.[key];
  }
}

export function place(workload: KeptWorkload, reader: Reader, child: Child, body: KubeObject): void {
  const names = workload.spec.podSets.map(({ name }) => name);
  for (const { pod, template } of podsIn(child.kind, body)) {
    const podSet = podSetNameOf(child, template, names);
    if (podSet === undefined)
      throw new Error(`${child.kind.kind} ${child.name} needs a podSet, one of ${names.join(', ')}`);
    for (const part of [...assignedParts(workload, podSet, reader), kueuesOwnPart(workload, podSet)])
      addTo(pod, part);
  }
}

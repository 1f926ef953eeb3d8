// Kueue reads a pod set's topology from a field, and users ask for it in annotations.
import { getKey, isJsonObject, WorkloadError, type PodSet } from '@coxswain/sdk';
import { KUEUE_GROUP } from '../kueue.ts';

interface SliceLayer {
  topology: string;
  size: number;
}

export interface TopologyRequest {
  required?: string | undefined;
  preferred?: string | undefined;
  unconstrained?: boolean | undefined;
  podSetGroupName?: string | undefined;
  podSetSliceRequiredTopology?: string | undefined;
  podSetSliceSize?: number | undefined;
  podsetSliceRequiredTopologyConstraints?: SliceLayer[] | undefined;
  podIndexLabel?: string | undefined;
  subGroupIndexLabel?: string | undefined;
  subGroupCount?: number | undefined;
}

const PREFIX = `${KUEUE_GROUP}/podset-`;
export const UNCONSTRAINED = `${PREFIX}unconstrained-topology`;

function layersIn(text: string): SliceLayer[] | undefined {
  try {
    const layers: unknown = JSON.parse(text);
    const isLayer = (layer: unknown): layer is SliceLayer =>
      isJsonObject(layer) && typeof layer.topology === 'string' && Number.isInteger(layer.size);
    return Array.isArray(layers) && layers.length > 0 && layers.length <= 3 && layers.every(isLayer)
      ? layers
      : undefined;
  } catch {
    return undefined;
  }
}

/** Throws a `WorkloadError` for what Kueue's webhook would refuse in a kind that it knows. */
export function topologyRequestOf({
  name,
  count,
  template,
  indexLabel,
  groups,
}: PodSet): TopologyRequest | undefined {
  const read = (key: string): string | undefined => getKey(template.metadata?.annotations, PREFIX + key);
  const refuse = (key: string, cause: string): never => {
    throw new WorkloadError('InvalidTopology', `The annotation ${PREFIX}${key} of pod set ${name} ${cause}.`);
  };
  const modes = ['required', 'preferred', 'unconstrained'].map((mode) => `${mode}-topology`);
  const [mode, rival] = modes.filter((key) => read(key) !== undefined);
  if (rival) refuse(rival, `cannot stand beside ${PREFIX}${mode}`);
  const [required, preferred, unconstrained] = modes.map(read);
  if (unconstrained !== undefined && !/^(true|false)$/i.test(unconstrained))
    refuse('unconstrained-topology', 'must be true or false');

  const [slice, size, layered] = ['required-topology', 'size', 'required-topology-constraints'].map((key) =>
    read(`slice-${key}`),
  );
  if ((slice === undefined) !== (size === undefined))
    refuse('slice-size', `and ${PREFIX}slice-required-topology need each other`);
  if (size !== undefined && !(/^[1-9]\d*$/.test(size) && Number(size) <= count))
    refuse('slice-size', `must be a whole number from 1 to ${count}`);
  const layers = layered === undefined ? undefined : layersIn(layered);
  const divides = ({ size }: SliceLayer, index: number): boolean =>
    size >= 1 && size <= count && (layers?.[index - 1]?.size ?? size) % size === 0;
  if (layered !== undefined && (slice !== undefined || !layers?.every(divides)))
    refuse(
      'slice-required-topology-constraints',
      'must be a JSON list of 1 to 3 {topology, size}, in which each size divides the one before, with no other slice annotation',
    );

  const group = read('group-name');
  if (group !== undefined && (/^\d+$/.test(group) || (slice ?? layers) || !(required ?? preferred)))
    refuse('group-name', 'must not be a number, needs a required or preferred topology, and excludes slices');
  if (!mode && !(slice ?? layers) && indexLabel === undefined) return undefined;
  return {
    required,
    preferred,
    unconstrained: unconstrained === undefined ? undefined : unconstrained.toLowerCase() === 'true',
    podSetGroupName: group,
    podSetSliceRequiredTopology: slice,
    podSetSliceSize: size === undefined ? undefined : Number(size),
    podsetSliceRequiredTopologyConstraints: layers,
    podIndexLabel: indexLabel,
    subGroupIndexLabel: groups?.label,
    subGroupCount: groups?.count,
  };
}

/** A group is a leader and its workers, which Kueue places together. */
export function checkGroups(
  podSets: readonly { count: number; topologyRequest?: TopologyRequest | undefined }[],
): void {
  for (const [name, group] of Map.groupBy(
    podSets,
    ({ topologyRequest }) => topologyRequest?.podSetGroupName,
  )) {
    const topologies = new Set(
      group.map(({ topologyRequest: asked }) => `${asked?.required} ${asked?.preferred}`),
    );
    const isPair = group.length === 2 && topologies.size === 1 && group.some(({ count }) => count === 1);
    if (name === undefined || isPair) continue;
    const message = `The annotation ${PREFIX}group-name: ${name} must stand on two pod sets with the same topology, one of which has one pod.`;
    throw new WorkloadError('InvalidTopology', message);
  }
}

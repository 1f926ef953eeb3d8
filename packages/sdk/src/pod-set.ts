import type { ChildKind } from './child-kind.ts';
import type { Child } from './child.ts';
import { getPath, isJsonObject } from './json.ts';
import type { KubeObject, PodTemplateSpec } from './wire.ts';

/** Pods of one workload that ask for the same resources and nodes. */
export interface PodSet {
  /** A DNS label. */
  name: string;
  /** How many of its pods run at the same time, at most. */
  count: number;
  /** The pod as it will run, with every container, and with nothing from an admission. */
  template: PodTemplateSpec;
  /** The pod label that holds the pod's index, from 0. */
  indexLabel?: string | undefined;
  /** For a set of equal groups, in each of which the index starts again: the label of the group's index, and how many. */
  groups?: { label: string; count: number } | undefined;
  /** How many of `count` have succeeded and are not due to run again. Their quota is given back. */
  finished?: number | undefined;
  /** Lets a queue admit fewer pods, down to this many. `observed.admittedCounts` then says how many to run. */
  minCount?: number | undefined;
}

/** A bare Pod, or a pod template in a child with the name that its kind gives it. */
export interface PodInChild {
  pod: PodTemplateSpec;
  template?: string;
}

function isBarePod({ group, kind }: ChildKind): boolean {
  return group === '' && kind === 'Pod';
}

export function holdsPods(kind: ChildKind): boolean {
  return isBarePod(kind) || kind.templates !== undefined;
}

/** For a stored child and for a body alike. */
export function podsIn(kind: ChildKind, object: KubeObject): PodInChild[] {
  if (isBarePod(kind)) return [{ pod: object }];
  return (kind.templates?.(object) ?? []).flatMap(({ name, path, of }) => {
    const pod = getPath(object, path);
    return of === 'pod' && isJsonObject(pod) ? { pod, template: name } : [];
  });
}

/** The set that a child's pods belong to: the one that it names, the only one, or the one named like its template. */
export function podSetNameOf(
  child: Child,
  template: string | undefined,
  names: readonly string[],
): string | undefined {
  const name = child.podSet ?? (names.length === 1 ? names[0] : template?.split('/')[0]);
  return name !== undefined && names.includes(name) ? name : undefined;
}

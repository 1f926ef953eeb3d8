import { reachOfKey, setKey, type Metadata, type Reach, type Workload } from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import { digestOf } from './digest.ts';

/** A workload's own labels and annotations, sorted by where they may go. */
export interface Inheritance {
  children: Metadata;
  pods: Metadata;
  podSet: Metadata;
  /** Only for a child that is queued in the workload's place. */
  queued: Metadata;
  /** Absent when nothing is inherited. */
  digest: string | undefined;
}

export const METADATA_MAPS = ['labels', 'annotations'] as const;

export function inheritanceOf(
  { plugin, notInherited }: ActivePlugin,
  workload: Workload,
  { queuesChild }: { queuesChild: boolean },
): Inheritance {
  const sorted: Omit<Inheritance, 'digest'> = { children: {}, pods: {}, podSet: {}, queued: {} };
  for (const map of METADATA_MAPS) {
    const reaches = plugin.propagation?.[map] ?? [];
    for (const [key, value] of Object.entries(workload.metadata[map] ?? {})) {
      const targets = targetsOf(reachOfKey(map, key, notInherited), reaches);
      for (const target of targets) {
        if (target === 'queued' && !queuesChild) continue;
        setKey((sorted[target][map] ??= {}), key, value);
      }
    }
  }
  const isEmpty = Object.values(sorted).every((metadata) => Object.keys(metadata).length === 0);
  // Maps of text mean the same in every version of the record, so one digest serves them all.
  return { ...sorted, digest: isEmpty ? undefined : digestOf(sorted, 1) };
}

function targetsOf(
  reach: ReturnType<typeof reachOfKey>,
  declared: readonly Reach[],
): readonly Exclude<keyof Inheritance, 'digest'>[] {
  switch (reach) {
    case 'ordinary':
      return declared;
    case 'queue':
      return ['queued'];
    case 'pod-set':
      return declared.includes('pods') ? ['queued', 'podSet'] : ['queued'];
    case 'none':
      return [];
  }
}

/** Adds inherited keys beneath those that `metadata` already has. */
export function inheritInto(metadata: Metadata, inherited: Metadata): void {
  for (const map of METADATA_MAPS) {
    if (inherited[map]) metadata[map] = { ...inherited[map], ...metadata[map] };
  }
}

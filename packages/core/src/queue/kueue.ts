import {
  controllerUidOf,
  defineLookup,
  isQueuePlacementKey,
  type ApiKind,
  type KubeObject,
  type Lookup,
} from '@coxswain/sdk';
import type { Queueing, Snapshot } from '../plan/input.ts';
import { LookupFailure } from '../plugin/lookups.ts';

const GROUP = 'kueue.x-k8s.io';
export const QUEUE_NAME = `${GROUP}/queue-name`;

export interface KueueWorkload extends KubeObject {
  spec?: { active?: boolean };
}

/** Kueue's Workloads, by the object that each queues, in each version that we speak. The newest comes first. */
export const kueueWorkloads: readonly Lookup<KueueWorkload>[] = ['v1beta2', 'v1beta1'].map((version) =>
  defineLookup<KueueWorkload>({
    kind: { group: GROUP, version, kind: 'Workload', plural: 'workloads' },
    optional: true,
    groupBy: controllerUidOf,
    trim: ({ metadata, spec }) => ({
      metadata: { annotations: metadata.annotations },
      spec: { active: spec?.active },
    }),
  }),
);

export interface FoundWorkload {
  kind: ApiKind;
  object: KueueWorkload;
}

/** The Workloads that queue an object, in the newest version that the cluster serves. */
export function workloadsOf({ metadata }: KubeObject, snapshot: Snapshot): FoundWorkload[] | LookupFailure {
  for (const lookup of kueueWorkloads) {
    const listed = snapshot.tryList(lookup, metadata.uid);
    if (listed instanceof LookupFailure) return listed;
    if (listed !== 'not-installed') return listed.map((object) => ({ kind: lookup.kind, object }));
  }
  return [];
}

/** What Kueue leaves in the pod templates of whatever it admits. */
export const admissionMarks: Pick<Queueing, 'isPlacementKey' | 'isAdmitted'> = {
  isPlacementKey: isQueuePlacementKey,
  isAdmitted: (template) =>
    (template?.metadata?.annotations?.[`${GROUP}/workload`] ??
      template?.metadata?.labels?.[`${GROUP}/podset`]) !== undefined,
};

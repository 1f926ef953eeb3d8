import type { ChildKind } from '../child-kind.ts';
import type { KubeObject, Metadata } from '../wire.ts';
import type { ResourceList } from './resource-sums.ts';

/** The annotation by which a workload asks for a Volcano queue. */
export const VOLCANO_QUEUE_ANNOTATION = 'scheduling.volcano.sh/queue-name';

/** A gang as Volcano stores it. */
export interface VolcanoPodGroup extends KubeObject {
  spec: {
    minMember?: number;
    minResources?: ResourceList;
    /** The API server stores `default` when this is absent. */
    queue?: string;
    priorityClassName?: string;
    networkTopology?: { mode?: string; highestTierAllowed?: number; highestTierName?: string };
  };
  /** Its phase is absent or `Pending` until its queue has room for it. */
  status?: { phase?: string };
}

/** A gang as the coscheduling plugin of scheduler-plugins stores it. */
export interface CoschedulingPodGroup extends KubeObject {
  spec: {
    /** The API server refuses 0, so leave it out instead. */
    minMember?: number;
    minResources?: ResourceList;
    scheduleTimeoutSeconds?: number;
  };
}

/** A gang scheduler's PodGroup as a child kind. */
export interface PodGroupKind<Group extends KubeObject = KubeObject> extends ChildKind<Group> {
  /** What a pod carries to belong to the group of this name. */
  memberMetadata(groupName: string): Metadata;
}

/** Volcano's PodGroups, as a child kind whose CRD may be absent. A pod joins by an annotation. */
export const volcanoPodGroups: PodGroupKind<VolcanoPodGroup> = {
  group: 'scheduling.volcano.sh',
  version: 'v1beta1',
  kind: 'PodGroup',
  plural: 'podgroups',
  optional: true,
  memberMetadata: (groupName) => ({ annotations: { 'scheduling.k8s.io/group-name': groupName } }),
};

/** The PodGroup of the coscheduling plugin in scheduler-plugins. */
export const coschedulingPodGroups: PodGroupKind<CoschedulingPodGroup> = {
  group: 'scheduling.x-k8s.io',
  version: 'v1alpha1',
  kind: 'PodGroup',
  plural: 'podgroups',
  optional: true,
  memberMetadata: (groupName) => ({ labels: { 'scheduling.x-k8s.io/pod-group': groupName } }),
};

import { controllerOfKind } from './api-kind.ts';
import type { ChildKind, TemplateSlot } from './child-kind.ts';
import { isConditionTrue } from './conditions.ts';
import type { Deployment, Pod, StatefulSet } from './wire.ts';

const templates = (): TemplateSlot[] => [{ name: 'pod', path: ['spec', 'template'], of: 'pod' }];

function countPods({ spec: { replicas = 1 }, status }: Deployment | StatefulSet): {
  active: number;
  isReady: boolean;
} {
  return {
    active: Math.max(replicas, status?.replicas ?? 0),
    isReady: (status?.readyReplicas ?? 0) >= replicas,
  };
}

/** Deployments, as a child kind. One is stopped by scaling it to zero, and an edit rolls through it in place. */
export const deployments: ChildKind<Deployment> = {
  group: 'apps',
  version: 'v1',
  kind: 'Deployment',
  plural: 'deployments',
  lifecycle: {
    type: 'scale',
    field: 'spec.replicas',
    // Only a cluster with the gate DeploymentReplicaSetTerminatingReplicas counts the pods that are ending.
    isIdle: ({ status }) => !status?.replicas && !status?.terminatingReplicas,
    isRolledOut: ({ spec: { replicas = 1 }, status = {} }) =>
      [status.replicas, status.updatedReplicas, status.availableReplicas].every(
        (count = 0) => count === replicas,
      ),
    isDisrupted: ({ status: { replicas = 0, updatedReplicas = 0, readyReplicas = 0 } = {} }) =>
      readyReplicas === 0 || updatedReplicas < replicas,
    immutable: ['spec.selector'],
  },
  templates,
  pods: {
    labelSelector: 'pod-template-hash',
    childOf(pod) {
      // A ReplicaSet is named after its Deployment and this hash.
      const suffix = `-${pod.metadata.labels?.['pod-template-hash'] ?? ''}`;
      const { name } = controllerOfKind(pod, 'ReplicaSet') ?? {};
      return name?.endsWith(suffix) ? { name: name.slice(0, -suffix.length) } : undefined;
    },
  },
  countPods,
  // A replacement must not start while the pods of its predecessor still run.
  deletion: 'Foreground',
};

/** StatefulSets, as a child kind. One is stopped by scaling it to zero, and an edit rolls through it in place. */
export const statefulSets: ChildKind<StatefulSet> = {
  group: 'apps',
  version: 'v1',
  kind: 'StatefulSet',
  plural: 'statefulsets',
  lifecycle: {
    type: 'scale',
    field: 'spec.replicas',
    isIdle: ({ status }) => !status?.replicas,
    isRolledOut,
    isDisrupted: (set) =>
      !set.status?.readyReplicas ||
      (!isRolledOut(set) && set.status.currentRevision !== set.status.updateRevision),
    immutable: ['spec.selector', 'spec.serviceName', 'spec.podManagementPolicy', 'spec.volumeClaimTemplates'],
    // With either policy at Delete, a suspend or a replacement would take the claims with it.
    stopsWith: ({ spec }) =>
      spec.persistentVolumeClaimRetentionPolicy?.whenScaled === 'Delete'
        ? { 'spec.persistentVolumeClaimRetentionPolicy.whenScaled': 'Retain' }
        : {},
    isReplaceable: ({ spec }) => spec.persistentVolumeClaimRetentionPolicy?.whenDeleted !== 'Delete',
    stuckPods: { labelSelector: 'statefulset.kubernetes.io/pod-name', find: stuckPodsOf },
  },
  templates,
  pods: {
    labelSelector: 'statefulset.kubernetes.io/pod-name',
    childOf: (pod) => controllerOfKind(pod, 'StatefulSet'),
  },
  countPods,
  deletion: 'Foreground',
};

/** How many pods, from the first, the controller leaves at an earlier revision on purpose. */
function heldBackBy({ spec: { replicas = 1, updateStrategy } }: StatefulSet): number {
  return updateStrategy?.type === 'OnDelete' ? replicas : (updateStrategy?.rollingUpdate?.partition ?? 0);
}

function isRolledOut(set: StatefulSet): boolean {
  const { replicas: wanted = 1 } = set.spec;
  const { replicas = 0, updatedReplicas = 0, availableReplicas = 0 } = set.status ?? {};
  return replicas === wanted && availableReplicas === wanted && updatedReplicas >= wanted - heldBackBy(set);
}

/**
 * The controller waits for a pod to be ready before it goes on to another, also when that pod is itself due to be
 * replaced or removed (kubernetes/kubernetes#67250). So a broken pod can block the edit that mends it, and a stop.
 */
function stuckPodsOf(set: StatefulSet, listPods: () => readonly Pod[], isStopped: boolean): readonly Pod[] {
  const { replicas = 0, readyReplicas = 0, updatedReplicas = 0, currentReplicas = 0 } = set.status ?? {};
  const { currentRevision, updateRevision } = set.status ?? {};
  const { podManagementPolicy, updateStrategy, ordinals } = set.spec;
  const isOrdered = podManagementPolicy !== 'Parallel';
  const unready = (): Pod[] =>
    listPods().filter(({ status }) => !isConditionTrue(status?.conditions, 'Ready'));
  // It ends ordered pods one at a time, so one on a dead node would keep all the others running through a suspend.
  if (isStopped && isOrdered && replicas > 1) return listPods();
  // It does remove a lone unready pod when that pod's turn comes.
  if (set.spec.replicas === 0) return isOrdered && replicas - readyReplicas > 1 ? unready() : [];
  if (readyReplicas >= replicas || updatedReplicas >= replicas) return [];

  // While others serve and the roll has begun, a pod of the last good revision may yet recover.
  const hasBegun = updatedReplicas > 0 || listPods().length < (set.spec.replicas ?? 1);
  const isHopeless = readyReplicas === 0 || (isOrdered && !hasBegun);
  // Below this a pod would come back as it was. Without `rollingUpdate` the controller goes by its own count.
  const firstRenewed = Math.max(heldBackBy(set), updateStrategy?.rollingUpdate ? 0 : currentReplicas - 1);
  return unready().filter(({ metadata: { name, labels } }) => {
    const revision = labels?.['controller-revision-hash'];
    const index = Number(name.slice(name.lastIndexOf('-') + 1)) - (ordinals?.start ?? 0);
    return (
      index >= firstRenewed && revision !== updateRevision && (isHopeless || revision !== currentRevision)
    );
  });
}

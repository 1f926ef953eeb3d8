// What `why` reads of a child that is stopped by scaling, such as a Deployment.
import { getPath } from '@coxswain/sdk';
import type { TreeNode } from './tree.ts';

export interface Replicas {
  wanted: number;
  existing: number;
  ready: number;
}

/** A Deployment's ReplicaSets have them too, and get the Events about its pods. */
export function replicasOf({ kind, object }: TreeNode): Replicas | undefined {
  const isReplicaSet = kind.group === 'apps' && kind.kind === 'ReplicaSet';
  const field = kind.lifecycle?.type === 'scale' ? kind.lifecycle.field : isReplicaSet && 'spec.replicas';
  if (!field) return undefined;
  const countAt = (path: string): number => Number(getPath(object, path.split('.')) ?? 0);
  return {
    wanted: countAt(field),
    existing: countAt('status.replicas'),
    ready: countAt('status.readyReplicas'),
  };
}

export function isScaled({ kind }: TreeNode): boolean {
  return kind.lifecycle?.type === 'scale';
}

export function isRollingOut({ kind: { lifecycle }, object }: TreeNode): boolean {
  return lifecycle?.type === 'scale' && !lifecycle.isRolledOut(object);
}

/** The workload's own count is zero, or that of each child that runs pods. `nodes` starts with the workload. */
export function isScaledToZero([root, ...below]: readonly TreeNode[]): boolean {
  const ownCount = root?.plugin?.resource.scale?.specReplicasPath.split('.').slice(1);
  if (ownCount && getPath(root?.object, ownCount) === 0) return true;
  const running = below.filter(({ kind }) => kind.lifecycle);
  return running.length > 0 && running.every((node) => replicasOf(node)?.wanted === 0);
}

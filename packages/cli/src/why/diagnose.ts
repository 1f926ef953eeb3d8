import { getPath, pods, qualifiedPluralOf } from '@coxswain/sdk';
import type { ApiKind, Condition, KubeObject } from '@coxswain/sdk';
import { withDetail, type Cause } from './cause.ts';
import { queueEntryVersions, type Lease } from './kinds.ts';
import { dueAction, idleOperator, invalidSpec, refusedChild, startupOrder } from './operator-causes.ts';
import { podCause, progressOf, refusedPods } from './pod-causes.ts';
import { queueCause, queueObstacle } from './queue-cause.ts';
import { nodesOf, titleOf, type TreeNode } from './tree.ts';

export interface Evidence {
  root: TreeNode;
  leases: readonly Lease[];
  /** The kinds that could not be listed, such as `jobs.batch`. */
  forbidden: readonly string[];
  now: Date;
}

const OUTCOMES = ['Failed', 'Complete', 'Completed', 'Succeeded'];

/** A plugin may mark the end in a way of its own, so even a finished object need not have one. */
export function outcomeOf(object: KubeObject): Condition | undefined {
  const conditions = getPath(object, ['status', 'conditions']);
  if (!Array.isArray(conditions)) return undefined;
  return (conditions as Condition[]).find(({ type, status }) => OUTCOMES.includes(type) && status === 'True');
}

function ending({ object, outlook, warnings }: TreeNode): Cause | undefined {
  const { deletionTimestamp, finalizers = [] } = object.metadata;
  const failure = warnings.find(({ reason }) => reason === 'FinalizeFailed')?.message ?? '';
  if (deletionTimestamp)
    return {
      name: 'deleting',
      predicate: withDetail(
        'is being deleted, and waits for finalizers',
        [finalizers.join(', '), failure].filter(Boolean).join('. '),
      ),
    };
  if (outlook?.state !== 'finished') return undefined;
  const outcome = outcomeOf(object);
  const text = outcome ? `has finished (${outcome.type})` : 'has finished';
  return { name: 'finished', predicate: withDetail(text, outcome?.message) };
}

function standstill(node: TreeNode, root: TreeNode): Cause | undefined {
  const through = node === root ? '' : ` through its ${titleOf(node.object)}`;
  if (node.outlook?.state === 'managed-elsewhere')
    return { name: 'managed-elsewhere', predicate: `is managed by another controller${through}` };
  if (node.outlook?.state !== 'suspended') return undefined;
  return {
    name: 'suspended',
    predicate: `is suspended${through}, until ${node.plugin?.suspension.field ?? ''} is set to false`,
  };
}

/** The one cause to act on first. A pod that cannot start comes before the children that wait for it. */
export function diagnose({ root, leases, forbidden, now }: Evidence): Cause {
  const nodes = [...nodesOf(root)];
  const mayList = (kind: ApiKind): boolean => !forbidden.includes(qualifiedPluralOf(kind));
  const first = (causeAt: (node: TreeNode) => Cause | undefined): Cause | undefined =>
    nodes.values().map(causeAt).find(Boolean);
  const cause =
    ending(root) ??
    first((node) => invalidSpec(node, root)) ??
    first(refusedChild) ??
    first((node) => queueObstacle(node, forbidden)) ??
    first((node) => idleOperator(node, leases, now)) ??
    first((node) => queueCause(node, queueEntryVersions.every(mayList)) ?? standstill(node, root)) ??
    first(refusedPods) ??
    podCause(nodes, ['image', 'container', 'no-matching-node', 'gate']) ??
    first(dueAction) ??
    first(startupOrder) ??
    podCause(nodes, ['starting']);
  if (cause) return cause;
  const progress = progressOf(nodes, mayList(pods));
  if (progress.name === 'running' || forbidden.length === 0) return progress;
  return {
    name: 'unknown',
    predicate: 'is not known to be running, and the cause may be among what you may not list',
  };
}

import { failureConditionOf, isConditionTrue } from '@coxswain/sdk';
import { outcomeOf } from './diagnose.ts';
import { jobOf, obstacleOf, podOf, podsWantedBy } from './pod-causes.ts';
import { isScaled, replicasOf } from './replicas.ts';
import { isPaused, type TreeNode } from './tree.ts';

/** One line of the tree: an object, or siblings that are alike. */
export interface Branch {
  kind: string;
  names: string[];
  /** Empty for an object that runs nothing. */
  state: string;
  children: Branch[];
}

const PENDING_STATES = { held: 'Held back', create: 'Missing', taken: 'Name taken' } as const;
const byName = new Intl.Collator('en', { numeric: true }).compare;

function stateOf(node: TreeNode, lostNodes: ReadonlySet<string>): string {
  const { object, kind, outlook } = node;
  const pod = podOf(node);
  const isLost = lostNodes.has(pod?.spec.nodeName ?? '') && !kind.isFinished?.(object);
  if (object.metadata.deletionTimestamp) return isLost ? 'Terminating, node lost' : 'Terminating';
  if (isLost) return 'Node lost';
  if (pod) {
    const { phase = 'Pending', conditions } = pod.status ?? {};
    const isUnready = phase === 'Running' && !isConditionTrue(conditions, 'Ready');
    return obstacleOf(node)?.state ?? (isUnready ? 'Running, not ready' : phase);
  }
  if (outlook?.state === 'finished' || kind.isFinished?.(object))
    return outcomeOf(object)?.type ?? 'Finished';
  if (outlook?.state === 'managed-elsewhere') return 'Managed elsewhere';
  if (outlook?.state === 'suspended' || isPaused(node)) return 'Suspended';
  if (outlook?.queue?.heldBecause !== undefined) return 'Not admitted';
  const replicas = isScaled(node) ? replicasOf(node) : undefined;
  if (replicas)
    return replicas.wanted === 0 ? 'Scaled to zero' : `${replicas.ready}/${replicas.wanted} ready`;
  const job = jobOf(node);
  if (!job) return '';
  if (failureConditionOf(job)) return 'Failing';
  const { ready = 0, active = 0 } = job.status ?? {};
  return `${ready}/${Math.max(podsWantedBy(job), active)} ready`;
}

/** Siblings fold if their names differ only in numbers, and they and all below them are in the same states. */
function likenessOf({ kind, names: [name = ''], state, children }: Branch): string {
  // A pod that has an index differs from its siblings in that index and in a random suffix.
  const stem = kind === 'Pod' ? '' : name.replace(/\d+/g, '#');
  return JSON.stringify([kind, stem, state, children.map(likenessOf).sort()]);
}

function fold(branches: readonly Branch[]): Branch[] {
  return [...Map.groupBy(branches, likenessOf).values()].map((alike) => ({
    ...(alike[0] as Branch),
    names: alike.flatMap(({ names }) => names).sort(byName),
    children: fold(alike.flatMap(({ children }) => children)),
  }));
}

/** Children that do not exist yet are drawn too. */
export function branchOf(node: TreeNode, lostNodes: ReadonlySet<string>): Branch {
  const existing = new Set(node.children.map(({ object }) => `${object.kind} ${object.metadata.name}`));
  const absent = (node.outlook?.pending ?? []).flatMap(({ kind: { kind }, name, step }): Branch[] =>
    step === 'resume' || step === 'stop' || existing.has(`${kind} ${name}`)
      ? []
      : [{ kind, names: [name], state: PENDING_STATES[step], children: [] }],
  );
  const children = fold([...node.children.map((child) => branchOf(child, lostNodes)), ...absent]);
  return {
    kind: node.object.kind,
    names: [node.object.metadata.name],
    state: stateOf(node, lostNodes),
    children,
  };
}

import type { ChildKind, KubeObject, PodSpec } from '@coxswain/sdk';
import { podsIn } from '@coxswain/sdk/internal';

/** Behind this gate a queue gives each pod the nodes of its topology assignment. */
const TOPOLOGY_GATE = 'kueue.x-k8s.io/topology';

function isPinned({ nodeName, nodeSelector, schedulingGates = [] }: PodSpec): boolean {
  return (
    Boolean(nodeName) ||
    nodeSelector?.['kubernetes.io/hostname'] !== undefined ||
    schedulingGates.some(({ name }) => name === TOPOLOGY_GATE)
  );
}

/** Keeps the pods of a new child off these nodes. It comes after the record, so that it never reads as an edit. */
export function avoidNodes(kind: ChildKind, body: KubeObject, nodes: readonly string[]): void {
  if (nodes.length === 0) return;
  for (const { pod } of podsIn(kind, body)) {
    if (!pod.spec || isPinned(pod.spec)) continue;
    const affinity = ((pod.spec.affinity ??= {}).nodeAffinity ??= {});
    const terms = affinity.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [{}];
    // Terms are alternatives, so each needs all the names. A requirement on a field takes one value.
    const nodeSelectorTerms = terms.map((term) => ({
      ...term,
      matchFields: [
        ...(term.matchFields ?? []),
        ...nodes.map((node) => ({ key: 'metadata.name', operator: 'NotIn', values: [node] })),
      ],
    }));
    affinity.requiredDuringSchedulingIgnoredDuringExecution = { nodeSelectorTerms };
  }
}

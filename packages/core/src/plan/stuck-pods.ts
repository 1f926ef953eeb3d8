import { controllerUidOf, defineLookup, findCondition, pods, timestamp } from '@coxswain/sdk';
import type { ChildKind, KubeObject, Lookup, Pod } from '@coxswain/sdk';
import { LookupFailure } from '../plugin/lookups.ts';
import { isObserved, isPaused, isTerminating, scaleLifecycleOf } from './child-state.ts';
import type { PlanInput } from './input.ts';
import { targetOf, type EvictWrite } from './writes.ts';

/** By label selector. Each look-up has a watch, which starts when a child first may have a stuck pod. */
const lookups = new Map<string, Lookup<Pod>>();

function lookupOf(labelSelector: string): Lookup<Pod> {
  const lookup =
    lookups.get(labelSelector) ??
    defineLookup<Pod>({
      kind: pods,
      labelSelector,
      groupBy: controllerUidOf,
      trim: ({ metadata: { labels }, status }) => {
        const ready = findCondition(status?.conditions, 'Ready');
        return {
          metadata: { labels },
          status: { conditions: ready && [{ type: 'Ready', status: ready.status }] },
        };
      },
    });
  lookups.set(labelSelector, lookup);
  return lookup;
}

/** Ends the pods that a child's controller would wait for without end, although they are due to go. */
export function stuckPodEvictions(
  kind: ChildKind,
  stored: KubeObject,
  { snapshot }: PlanInput,
): EvictWrite[] {
  const { stuckPods } = scaleLifecycleOf(kind) ?? {};
  if (!stuckPods || isTerminating(stored) || !isObserved(kind, stored)) return [];
  const listPods = (): readonly Pod[] => {
    const listed = snapshot.tryList(lookupOf(stuckPods.labelSelector), stored.metadata.uid);
    // The child is then reported as one that does not stop or roll out.
    if (listed === 'not-installed' || listed instanceof LookupFailure) return [];
    return listed.filter((pod) => !isTerminating(pod));
  };
  const stuck = stuckPods.find(stored, listPods, isPaused(kind, stored));
  if (stuck.length === 0) return [];

  const title = `${kind.kind} ${stored.metadata.name}`;
  const event = {
    reason: 'StuckPodDeleted',
    message: `Pods of ${title} are deleted, because they are due to go and its controller would wait.`,
  };
  const condition = {
    type: 'DisruptionTarget',
    status: 'True',
    ...event,
    lastTransitionTime: timestamp(snapshot.now),
  };
  const reason = `it is due to go, and holds up ${title}`;
  return stuck.map((pod) => ({ action: 'evict', ...targetOf(pods, pod, reason), condition, event }));
}

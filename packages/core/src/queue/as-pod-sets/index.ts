// For a kind that Kueue does not know: the core keeps its Workload, and never edits the user's object.
import type { ChildKind, KubeObject, Problem, Workload } from '@coxswain/sdk';
import { podsIn } from '@coxswain/sdk/internal';
import { isPaused } from '../../plan/child-state.ts';
import type { Keeper, LiveEdits, Queueing } from '../../plan/input.ts';
import { editsParent } from '../edits-parent.ts';
import { externalFrameworkOf, KUEUE_GROUP, QUEUE_NAME } from '../kueue.ts';
import { nextStepOf } from './next-step.ts';
import { flavors } from './placement.ts';
import { namespaces, requestLookups } from './request.ts';
import { standingOf, type KueueStanding } from './standing.ts';
import { has, keptWorkloads, objectionOf, workloadNameOf, type KeptWorkload } from './workload.ts';

/** Kueue's webhooks label a child for a default queue, or hold it back when Kueue manages jobs that name none. */
function objectionToChild(kind: ChildKind, child: KubeObject, owner: Workload): Problem | undefined {
  const isTaken =
    isPaused(kind, child) ||
    [QUEUE_NAME, `${KUEUE_GROUP}/managed`].some((key) => child.metadata.labels?.[key] !== undefined) ||
    podsIn(kind, child).some(
      ({ pod }) => pod.metadata?.annotations?.[`${KUEUE_GROUP}/pod-suspending-parent`],
    );
  if (!isTaken) return undefined;
  const message =
    `Kueue would queue each ${kind.kind} of it on its own, so none is created. Add ${externalFrameworkOf(owner)} to ` +
    "integrations.externalFrameworks in Kueue's configuration, and restart Kueue. `coxswain manifests --kueue` prints that setting and the role that Kueue needs.";
  return { type: 'blocked', reason: 'NotListedInKueue', message };
}

const keeper: Keeper = {
  lookup: keptWorkloads,
  readsOf: ({ kueue }) => [
    flavors,
    ...requestLookups,
    ...(kueue.managedJobsNamespaceSelector === undefined ? [] : [namespaces]),
  ],
  nameOf: workloadNameOf,
  admits: (stored) => objectionOf(stored as KeptWorkload) === undefined,
  holdsQuota: (stored) =>
    has(stored as KeptWorkload, 'QuotaReserved') && !has(stored as KeptWorkload, 'Finished'),
  standingOf,
  nextStepOf: (input) => nextStepOf(input, input.parent.standing as KueueStanding),
  objectionToChild,
};

export function asPodSets(liveEdits: LiveEdits): Queueing {
  return { ...editsParent(liveEdits), reads: [keptWorkloads], keeper };
}

import { isConditionTrue, podWarning, type Effect, type Observed } from '@coxswain/sdk';
import { volcanoGroupOf, waitsForGroup } from '../children/pod-group.ts';
import type { Job, Settings } from '../framework.ts';
import { inState, observedPods } from '../observed-pods.ts';
import { hasEnded } from './conditions.ts';
import { deadlineOf } from './outcome.ts';

/** Every PodGroup is pending for a moment. */
const GROUP_PATIENCE_MS = 30_000;
const LEFT_RUNNING = 'Its other pods run on, outside any quota. Set spec.runPolicy.cleanPodPolicy to Running';

const warning = (reason: string, message: string): Effect => ({ type: 'warning', reason, message });

export function* effects(job: Job, observed: Observed<Settings>): Generator<Effect> {
  const live = inState(observedPods(job, observed), 'pending', 'active').map(({ pod }) => pod);
  const isKept = live.length > 0 && (job.policy.cleanPodPolicy ?? 'None') === 'None' && !observed.suspended;
  if (isKept && isConditionTrue(job.status.conditions, 'Failed'))
    yield warning('PodsLeftRunning', LEFT_RUNNING);
  if (observed.suspended || hasEnded(job.status.conditions)) return;

  // A deadline that is too far off for a Date is never reached.
  const deadline = new Date(deadlineOf(job, job.status.startTime));
  if (!Number.isNaN(deadline.getTime())) yield { type: 'wake', at: deadline };
  yield* [podWarning(live) ?? []].flat();

  const group = volcanoGroupOf(job, observed);
  if (group && waitsForGroup(job, observed)) {
    const at = new Date(Date.parse(group.metadata.creationTimestamp) + GROUP_PATIENCE_MS);
    const message = `No pod is made until Volcano lets the PodGroup ${group.metadata.name} into its queue`;
    yield at > observed.now ? { type: 'wake', at } : warning('WaitingForPodGroup', message);
  }
  const { gangScheduling: gang } = observed.settings;
  for (const { field, template } of job.roles) {
    const { restartPolicy, schedulerName } = template.spec ?? {};
    if (restartPolicy)
      yield warning('SetPodTemplateRestartPolicy', `${field}.restartPolicy overrides that of its template`);
    if (gang && schedulerName && schedulerName !== gang)
      yield warning('SetPodTemplateSchedulerName', `${field} keeps its own scheduler, and not ${gang}`);
  }
}

import { findCondition, isConditionTrue } from '@coxswain/sdk';
import type { Effect, Observed, Pod } from '@coxswain/sdk';
import { volcano, waitsForGroup } from '../children/pod-group.ts';
import type { Job, Settings } from '../framework.ts';
import { inState, observedPods } from '../observed-pods.ts';
import { hasEnded } from './conditions.ts';
import { deadlineOf } from './outcome.ts';

/** Every PodGroup is pending for a moment. */
const GROUP_PATIENCE_MS = 30_000;

const warning = (reason: string, message: string): Effect => ({ type: 'warning', reason, message });

export function* effects(job: Job, observed: Observed<Settings>): Generator<Effect> {
  if (observed.suspended) return;
  const live = inState(observedPods(job, observed), 'pending', 'active');
  if (hasEnded(job.status.conditions)) {
    const message =
      'The job has failed, and its other pods run on with no quota. Set spec.runPolicy.cleanPodPolicy to Running.';
    const isKept = (job.policy.cleanPodPolicy ?? 'None') === 'None';
    if (isKept && live.length > 0 && isConditionTrue(job.status.conditions, 'Failed'))
      yield warning('PodsLeftRunning', message);
    return;
  }
  // A deadline too far off for a Date is never reached.
  const deadline = new Date(deadlineOf(job, job.status.startTime));
  if (!Number.isNaN(deadline.getTime())) yield { type: 'wake', at: deadline };
  yield* live
    .values()
    .flatMap(({ pod }) => obstaclesOf(pod))
    .take(1);

  const group = waitsForGroup(job, observed) && observed.child(volcano, job.metadata.name);
  if (group) {
    const at = new Date(Date.parse(group.metadata.creationTimestamp) + GROUP_PATIENCE_MS);
    const message = `No pod is made until Volcano lets the PodGroup ${group.metadata.name} into its queue`;
    yield at > observed.now ? { type: 'wake', at } : warning('WaitingForPodGroup', message);
  }
  const { gangScheduling } = observed.settings;
  for (const {
    field,
    template: { spec },
  } of job.roles) {
    if (spec?.restartPolicy)
      yield warning('SetPodTemplateRestartPolicy', `${field}.restartPolicy overrides that of its template`);
    if (gangScheduling && spec?.schedulerName && spec.schedulerName !== gangScheduling)
      yield warning(
        'SetPodTemplateSchedulerName',
        `${field} keeps its own scheduler, and not ${gangScheduling}`,
      );
  }
}

function* obstaclesOf({ metadata: { name }, status = {} }: Pod): Generator<Effect, undefined> {
  const scheduled = findCondition(status.conditions, 'PodScheduled');
  if (scheduled?.reason === 'Unschedulable')
    yield warning(scheduled.reason, `Pod ${name}: ${scheduled.message}`);
  for (const { state } of [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])]) {
    const { reason, message } = state?.waiting ?? {};
    if (reason && message) yield warning(reason, `Pod ${name}: ${message}`);
  }
}

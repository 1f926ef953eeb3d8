import { findCondition, type Announcement, type Observed } from '@coxswain/sdk';
import type { Job } from '../framework.ts';
import { exitOf, inState, observedPods } from '../observed-pods.ts';
import type { JobStatus } from '../schema/status.ts';
import { count } from './metrics.ts';

const EXITS_NAMED = 3;

/** One Event, and one count where there is a counter, for each step that the stored status has taken. */
export function* announce(before: JobStatus, job: Job, observed: Observed): Generator<Announcement> {
  yield* exits(before, job, observed);
  const replacesMore = (job.status.replacedPods?.count ?? 0) > (before.replacedPods?.count ?? 0);
  for (const { type, status, reason = '', message = '' } of job.status.conditions ?? []) {
    const isNew = findCondition(before.conditions, type)?.status !== status;
    const isStep = isNew ? status === 'True' || type === 'Suspended' : type === 'Restarting' && replacesMore;
    if (!isStep) continue;
    const severity = type === 'Failed' || type === 'Restarting' ? 'Warning' : 'Normal';
    // A job that keeps restarting must have an Event left for its end.
    const isRoutine = type === 'Restarting' || type === 'Running';
    yield { type: 'event', severity, reason, message, isRoutine };
    if (type === 'Created') yield count('created', job);
    if (type === 'Restarting') yield count('restarted', job);
    if (type === 'Succeeded' || type === 'Failed')
      yield count(type === 'Failed' ? 'failed' : 'successful', job);
  }
}

function endedIn({ replicaStatuses = {} }: JobStatus): number {
  return Object.values(replicaStatuses).reduce((sum, of) => sum + (of.succeeded ?? 0) + (of.failed ?? 0), 0);
}

/** The status does not say which pods it has counted, so a rise is put down to those that ended last. */
function* exits(before: JobStatus, job: Job, observed: Observed): Generator<Announcement> {
  const rise = Math.min(endedIn(job.status) - endedIn(before), EXITS_NAMED);
  if (rise <= 0) return;
  const ended = inState(observedPods(job, observed), 'succeeded', 'replaced', 'ignored', 'fatal')
    .map((each) => ({ name: each.pod.metadata.name, finishedAt: '', ...exitOf(each) }))
    .sort((left, right) => right.finishedAt.localeCompare(left.finishedAt));
  for (const { name, exitCode } of ended.slice(0, rise).filter((each) => each.exitCode !== undefined)) {
    const message = `Pod ${name} exited with code ${exitCode}`;
    yield { type: 'event', severity: 'Normal', reason: 'ExitedWithCode', message, isRoutine: true };
  }
}

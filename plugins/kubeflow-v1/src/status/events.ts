import { findCondition } from '@coxswain/sdk';
import type { Announcement, Observed, Problem, Written } from '@coxswain/sdk';
import type { Job } from '../framework.ts';
import { exitOf, observedPods } from '../observed-pods.ts';
import type { JobStatus } from '../schema/status.ts';
import { count } from './metrics.ts';
import type { Counter } from './metrics.ts';

const COUNTERS: Record<string, Counter> = {
  Created: 'created',
  Restarting: 'restarted',
  Succeeded: 'successful',
  Failed: 'failed',
};
const PODS_NAMED = 3;

function routine(reason: string, message: string): Announcement {
  return { type: 'event', severity: 'Normal', reason, message, isRoutine: true };
}

/** One Event, and one count where there is a counter, for each step that the stored status has taken. */
export function* announce(before: JobStatus, job: Job, observed: Observed): Generator<Announcement> {
  yield* exits(before, job, observed);
  const replacesMore = (job.status.replacedPods?.count ?? 0) > (before.replacedPods?.count ?? 0);
  for (const { type, status, reason = '', message = '' } of job.status.conditions ?? []) {
    const isChanged = findCondition(before.conditions, type)?.status !== status;
    if (
      !(isChanged || (type === 'Restarting' && replacesMore)) ||
      (status !== 'True' && type !== 'Suspended')
    )
      continue;
    const severity = type === 'Failed' || type === 'Restarting' ? 'Warning' : 'Normal';
    // A job that keeps restarting must have an Event left for its end.
    yield {
      type: 'event',
      severity,
      reason,
      message,
      isRoutine: type === 'Restarting' || type === 'Running',
    };
    if (COUNTERS[type]) yield count(COUNTERS[type], job.framework, job.metadata);
  }
}

/** The status does not say which pods it has counted, so a rise is put down to those that ended last. */
function exits(before: JobStatus, job: Job, observed: Observed): Announcement[] {
  const endedIn = ({ replicaStatuses = {} }: JobStatus): number =>
    Object.values(replicaStatuses).reduce(
      (sum, { succeeded = 0, failed = 0 }) => sum + succeeded + failed,
      0,
    );
  const rise = Math.min(endedIn(job.status) - endedIn(before), PODS_NAMED);
  return (rise > 0 ? observedPods(job, observed) : [])
    .flatMap((each) => {
      const exit = each.state !== 'lost' && each.state !== 'active' && exitOf(each);
      return exit
        ? {
            at: exit.finishedAt ?? '',
            text: `Pod ${each.pod.metadata.name} exited with code ${exit.exitCode}`,
          }
        : [];
    })
    .sort((left, right) => right.at.localeCompare(left.at))
    .slice(0, rise)
    .map(({ text }) => routine('ExitedWithCode', text));
}

function actOf(action: string, kind: string): string | undefined {
  const isNamed = action !== 'update' && (kind === 'Pod' || kind === 'Service');
  return isNamed ? `${action === 'create' ? 'Create' : 'Delete'}${kind}` : undefined;
}

export function* announceWrites(job: Job, writes: readonly Written[]): Generator<Announcement> {
  if (writes.some(({ kind }) => kind === job.framework.resource.kind))
    yield count('deleted', job.framework, job.metadata);
  for (const [act, all] of Map.groupBy(writes, ({ action, kind }) => actOf(action, kind))) {
    const names = all
      .slice(0, PODS_NAMED)
      .map(({ name }) => name)
      .join(', ');
    const more = all.length > PODS_NAMED ? ` and ${all.length - PODS_NAMED} more` : '';
    if (act) yield routine(`Successful${act}`, `${act.replace(/^(Create|Delete)/, '$1d ')} ${names}${more}`);
  }
}

export function reasonFor({ type, child }: Problem): string | undefined {
  const act = type === 'refused' && child && actOf(child.action, child.kind);
  return act ? `Failed${act}` : undefined;
}

import { findCondition, getKey, isInvalidChild, jobs, pods } from '@coxswain/sdk';
import type { Announcement, Observed, Problem } from '@coxswain/sdk';
import type { MPIJob } from '../resource.ts';
import type { JobCondition } from '../schema/status.ts';
import { replicaSpecOf } from '../spec/read.ts';
import { counterByCondition } from './metrics.ts';

/** One Event, and one count where there is a counter, for each step that the stored status has taken. */
export function* announce(before: MPIJob, after: MPIJob, observed: Observed): Generator<Announcement> {
  const steps = (after.status?.conditions ?? []).filter((condition) => isStep(before, condition));
  for (const { type, reason = '', message = '' } of steps) {
    // The core has already warned of a refused child, under the same reason.
    const toldAlready = reason === 'MPIJobFailed' && observed.problems.some(isInvalidChild);
    if (!toldAlready)
      yield { type: 'event', severity: type === 'Failed' ? 'Warning' : 'Normal', reason, message };
    const metric = getKey(counterByCondition, type);
    if (metric) yield { type: 'count', metric };
  }

  const buildsLauncher = steps.some(({ reason }) => reason === 'MPIJobCreated' || reason === 'MPIJobResumed');
  if (buildsLauncher && replicaSpecOf(after, 'Launcher')?.template?.spec?.restartPolicy) {
    yield {
      type: 'event',
      severity: 'Warning',
      reason: 'SetPodTemplateRestartPolicy',
      message: 'spec.mpiReplicaSpecs[Launcher].restartPolicy overrides the restartPolicy of its template',
    };
  }
}

/** A condition that turned true, or the `Suspended` of a resume. */
function isStep(before: MPIJob, { type, status }: JobCondition): boolean {
  const changed = findCondition(before.status?.conditions, type)?.status !== status;
  return changed && (status === 'True' || type === 'Suspended');
}

export function reasonFor(problem: Problem): string | undefined {
  if (problem.type === 'taken') return 'ErrResourceExists';
  const { action, kind } = problem.child ?? {};
  const failsToStart = action === 'create' && (kind === pods.kind || kind === jobs.kind);
  return failsToStart || isInvalidChild(problem) ? 'MPIJobFailed' : undefined;
}

import type { JobSet } from '@coxswain/plugin-jobset';
import type { Metadata } from '@coxswain/sdk';

/**
 * Nothing in a suspended JobSet's status tells whether it ran before. So it carries this from a suspended
 * creation, and the write that resumes it takes it off.
 */
const NEVER_RUN = 'coxswain.dev/never-run';

/** Whether the JobSet can be replaced without losing any work. */
export function hasNeverRun({ metadata, spec, status }: JobSet): boolean {
  // Another operator may have run it and left the mark on.
  const hasResults = status?.replicatedJobsStatus?.some(({ succeeded, failed }) => succeeded + failed > 0);
  return metadata.annotations?.[NEVER_RUN] === 'true' && spec.suspend === true && !hasResults;
}

/** What the JobSet of a suspended TrainJob is marked with. */
export function neverRunMark(existing: JobSet | undefined): Metadata {
  const isUntouched = existing?.metadata.generation === 1 && existing.spec.suspend === true;
  return !existing || isUntouched || hasNeverRun(existing) ? { annotations: { [NEVER_RUN]: 'true' } } : {};
}

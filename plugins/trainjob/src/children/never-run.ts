import type { JobSet } from '@coxswain/plugin-jobset';
import type { Metadata } from '@coxswain/sdk';

/**
 * Nothing in a suspended JobSet's status tells whether it ran before. So it carries this from a suspended
 * creation, and the write that resumes it takes it off.
 */
const NEVER_RUN = 'coxswain.dev/never-run';

export const NEVER_RUN_MARK: Metadata = { annotations: { [NEVER_RUN]: 'true' } };

/** Whether the JobSet can be replaced without losing any work. */
export function hasNeverRun({ metadata, spec, status }: JobSet): boolean {
  // Another operator may have run it and left the mark on.
  const hasResults = status?.replicatedJobsStatus?.some(({ succeeded, failed }) => succeeded + failed > 0);
  return metadata.annotations?.[NEVER_RUN] === 'true' && spec.suspend === true && !hasResults;
}

/** Whether a JobSet should have the mark: also one still to be made, or made by Kubeflow Trainer and never edited. */
export function isUnused(jobSet: JobSet | undefined): boolean {
  return !jobSet || hasNeverRun(jobSet) || (jobSet.metadata.generation === 1 && jobSet.spec.suspend === true);
}

import type { Observed } from '@coxswain/sdk';
import { entriesOf, filterOf, totalReplicas } from './entries.ts';
import type { JobSet, JobSetStatus } from './resource.ts';
import { decideOnFailure } from './restarts/failure-policy.ts';
import { decideInPlace } from './restarts/in-place.ts';
import { takeCensus } from './status/census.ts';
import type { Census } from './status/census.ts';
import { completed } from './status/finish.ts';

/** A failed Job outranks a satisfied success policy, and both outrank what the pods' agents report. */
export function decide(jobSet: JobSet, observed: Observed): JobSetStatus | undefined {
  const census = takeCensus(jobSet, observed);
  if (census.failed.length > 0) return decideOnFailure(jobSet, census, observed);
  if (meetsSuccessPolicy(jobSet, census)) return completed(jobSet, observed.now);
  return decideInPlace(jobSet, observed);
}

function meetsSuccessPolicy(jobSet: JobSet, { tallies }: Census): boolean {
  if (!tallies.values().some(({ counts }) => counts.succeeded > 0)) return false;
  const { operator = 'All', targetReplicatedJobs } = jobSet.spec.successPolicy ?? {};
  const isTarget = filterOf(targetReplicatedJobs);
  const targets = entriesOf(jobSet).filter(({ name }) => isTarget(name));
  const succeeded = targets.reduce((sum, { name }) => sum + (tallies.get(name)?.counts.succeeded ?? 0), 0);
  return succeeded >= (operator === 'Any' ? 1 : totalReplicas(targets));
}

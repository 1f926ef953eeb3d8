// An agent in each pod announces the attempt that it is on, and waits on the two numbers decided here.
import { defineLookup, pods } from '@coxswain/sdk';
import type { Effect, Observed, Pod } from '@coxswain/sdk';
import { entriesOf, replicasOf } from '../entries.ts';
import { KEYS, pickKeys } from '../keys.ts';
import type { JobSet, JobSetStatus } from '../resource.ts';
import { failed } from '../status/finish.ts';

/** Grouped by uid, so that the pods of a deleted JobSet of the same name do not count. */
export const agentPods = defineLookup<Pod>({
  kind: pods,
  labelSelector: KEYS.jobSetName,
  groupBy: (pod) => pod.metadata.labels?.[KEYS.jobSetUid],
  trim: (pod) => ({
    metadata: {
      labels: pickKeys(pod.metadata.labels, [KEYS.jobSetUid]),
      annotations: pickKeys(pod.metadata.annotations, [KEYS.inPlaceRestartAttempt]),
    },
    status: { phase: pod.status?.phase, containerStatuses: [{ restartCount: mostRestarts(pod) }] },
  }),
});

export function restartsInPlace(jobSet: JobSet): boolean {
  return jobSet.spec.failurePolicy?.restartStrategy === 'InPlaceRestart';
}

export function decideInPlace(jobSet: JobSet, observed: Observed): JobSetStatus | undefined {
  if (!restartsInPlace(jobSet) || !observed.gates.InPlaceRestart) return undefined;
  const all = observed.list(agentPods, jobSet.metadata.uid);
  const { attempts, garbled } = readAttempts(all);
  const highest = attempts.reduce((most, attempt) => Math.max(most, attempt), 0);
  const { maxRestarts = 0 } = jobSet.spec.failurePolicy ?? {};
  const status = jobSet.status ?? {};
  const uncounted = (status.restarts ?? 0) - (status.restartsCountTowardsMax ?? 0);

  if (all.some((pod) => mostRestarts(pod) > maxRestarts) || highest - uncounted > maxRestarts) {
    const message = `The pods restarted in place more often than maxRestarts (${maxRestarts}) allows`;
    return failed(jobSet, 'ReachedMaxRestarts', message, observed.now);
  }
  if (garbled || attempts.length === 0) return undefined;
  if (attempts.length === expectedPods(jobSet) && attempts.every((attempt) => attempt === highest)) {
    return status.currentInPlaceRestartAttempt === highest
      ? undefined
      : { currentInPlaceRestartAttempt: highest };
  }
  const givenUp = highest - 1;
  return givenUp > (status.previousInPlaceRestartAttempt ?? -1)
    ? { previousInPlaceRestartAttempt: givenUp }
    : undefined;
}

/** Says why the agents are kept waiting. */
export function* warnOfStalledAgents(jobSet: JobSet, observed: Observed): Iterable<Effect> {
  if (!restartsInPlace(jobSet)) return;
  if (!observed.gates.InPlaceRestart) {
    const message = "The pods' agents get no answer until the feature gate InPlaceRestart is on";
    yield { type: 'warning', reason: 'FeatureGateDisabled', message };
    return;
  }
  const { garbled } = readAttempts(observed.list(agentPods, jobSet.metadata.uid));
  if (!garbled) return;
  const message = `Annotation ${KEYS.inPlaceRestartAttempt} of pod ${garbled.metadata.name} must be a non-negative integer`;
  yield { type: 'warning', reason: 'InvalidInPlaceRestartAttempt', message };
}

function readAttempts(all: readonly Pod[]): { attempts: number[]; garbled?: Pod } {
  const attempts: number[] = [];
  let garbled: Pod | undefined;
  for (const pod of all) {
    const text = pod.metadata.annotations?.[KEYS.inPlaceRestartAttempt];
    if (text === undefined || pod.status?.phase === 'Failed') continue;
    if (/^\d+$/.test(text)) attempts.push(Number(text));
    else garbled ??= pod;
  }
  return { attempts, garbled };
}

function mostRestarts({ status }: Pod): number {
  const containers = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return Math.max(0, ...containers.map(({ restartCount }) => restartCount));
}

function expectedPods(jobSet: JobSet): number {
  return entriesOf(jobSet).reduce(
    (sum, entry) => sum + replicasOf(entry) * (entry.template.spec?.parallelism ?? 1),
    0,
  );
}

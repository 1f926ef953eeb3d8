// What Kueue does to a Workload, each step once it would. Stopping, releasing and finishing are left to the operator.
import { findCondition, setCondition } from '@coxswain/sdk';
import { effectivePodRequests, multiplyResources } from '@coxswain/sdk/distributed';
import { withLatest } from '../../ensure.ts';
import type { Pool } from '../admissions.ts';
import type { Trial } from '../trial.ts';
import { has, kueueWorkloads, podsAskedFor, type Assignment, type KueueWorkload } from './kueue-api.ts';

export const QUEUE = 'conformance';
const CHECK = 'conformance';

/** Yields the ways in which a Workload is not yet as it should be. */
export type Expectation = (workload: KueueWorkload) => Iterable<string>;

export function* complaintsOfKueue({ rig, namespace }: Trial, expectation: Expectation): Iterable<string> {
  const [workload] = rig.mirror.list(kueueWorkloads, namespace);
  yield* workload ? expectation(workload) : ['it has no Workload'];
}

export function* isReleased(workload: KueueWorkload): Iterable<string> {
  if (has(workload, 'QuotaReserved') || workload.status?.admission) yield 'its Workload still holds quota';
  if (has(workload, 'Admitted')) yield 'its Workload is still admitted';
}

/** Kueue's scheduler would consider it. */
export function* isInLine(workload: KueueWorkload): Iterable<string> {
  yield* isReleased(workload);
  if (!workload.spec.active) yield 'its Workload is not active';
  if (has(workload, 'Finished')) yield 'its Workload has finished';
  if (findCondition(workload.status?.conditions, 'Requeued')?.status === 'False')
    yield 'its Workload has the condition Requeued False, so Kueue would not schedule it';
}

type Status = NonNullable<KueueWorkload['status']>;

async function write(
  trial: Trial,
  step: string,
  isDue: Expectation,
  change: (status: Status, workload: KueueWorkload) => void,
): Promise<void> {
  const { cluster, mirror } = trial.rig;
  await trial.until(() => complaintsOfKueue(trial, isDue));
  trial.note(`Kueue ${step}`);
  for (const { metadata } of mirror.list(kueueWorkloads, trial.namespace)) {
    const written = await withLatest(cluster.client, kueueWorkloads, metadata, (draft) => {
      change((draft.status ??= {}), draft);
      return cluster.client.replace(kueueWorkloads, draft, { subresource: 'status', fieldManager: 'kueue' });
    });
    mirror.of(kueueWorkloads).recordWrite(written);
    trial.witness.quota?.noteOwn(written);
  }
}

function set(status: Status, type: string, isTrue: boolean, reason: string): void {
  const condition = { type, status: isTrue, reason, message: 'The conformance suite plays Kueue' };
  status.conditions = setCondition(status.conditions, condition, new Date());
}

/** The queue counts pods too, so a set that requests nothing still gets a flavor. */
function assignmentsOf(workload: KueueWorkload, pool: Pool): Assignment[] {
  return workload.spec.podSets.map(({ name, template }) => {
    const count = podsAskedFor(workload, name);
    const resourceUsage = { ...multiplyResources(effectivePodRequests(template.spec), count), pods: count };
    const flavors = Object.fromEntries(Object.keys(resourceUsage).map((resource) => [resource, pool]));
    return { name, count, flavors, resourceUsage };
  });
}

/** An admission check is still pending, so no pod may start. */
export function reserve(trial: Trial, pool: Pool): Promise<void> {
  return write(trial, `reserves quota of the flavor ${pool}`, isInLine, (status, workload) => {
    status.admission = { clusterQueue: QUEUE, podSetAssignments: assignmentsOf(workload, pool) };
    status.admissionChecks = [{ name: CHECK, state: 'Pending' }];
    set(status, 'QuotaReserved', true, 'QuotaReserved');
    if (has(workload, 'Evicted')) set(status, 'Evicted', false, 'QuotaReserved');
  });
}

export function* isReserved(workload: KueueWorkload): Iterable<string> {
  if (!has(workload, 'QuotaReserved')) yield 'its Workload has lost its reservation';
}

export function admit(trial: Trial): Promise<void> {
  return write(trial, 'admits it', isReserved, (status) => {
    status.admissionChecks = [{ name: CHECK, state: 'Ready' }];
    set(status, 'Admitted', true, 'Admitted');
  });
}

export function preempt(trial: Trial): Promise<void> {
  return write(trial, 'preempts it', isReserved, (status) => set(status, 'Evicted', true, 'Preempted'));
}

export function evictOnceInactive(trial: Trial): Promise<void> {
  return write(
    trial,
    'evicts it, because it is not active',
    ({ spec }) => (spec.active ? ['its Workload is still active'] : []),
    (status) => set(status, 'Evicted', true, 'Deactivated'),
  );
}

export function requeueOnceActive(trial: Trial): Promise<void> {
  return write(
    trial,
    'requeues it, because it is active again',
    ({ spec }) => (spec.active ? [] : ['its Workload is not active']),
    (status) => {
      // Kueue goes by the reason that the release gave, and leaves any other waiting.
      if (findCondition(status.conditions, 'Requeued')?.reason === 'Deactivated')
        set(status, 'Requeued', true, 'Reactivated');
    },
  );
}

// Whether the quota of one moment covers the pods of that moment.
import { parseQuantity, type Pod } from '@coxswain/sdk';
import { effectivePodRequests } from '@coxswain/sdk/distributed';
import { describeMarks, isOnFlavor, type Pool } from '../admissions.ts';
import { has, podsAskedFor, type Assignment, type KueueWorkload } from './kueue-api.ts';

const POD_SET = 'kueue.x-k8s.io/podset';

/** An evicted Workload still holds its quota, until the operator releases it. */
function lackOfQuota(workload: KueueWorkload): string | undefined {
  if (!has(workload, 'Admitted') || !has(workload, 'QuotaReserved')) return 'is not admitted';
  if (has(workload, 'Finished')) return 'has finished';
  // Kueue gives the quota of an inactive Workload away at once, whatever its status says.
  return workload.spec.active ? undefined : 'is not active';
}

function* excessOf(pod: Pod, { name, count, flavors, resourceUsage }: Assignment): Iterable<string> {
  const title = `pod ${pod.metadata.name}`;
  const nanosOf = (quantity: unknown): bigint => parseQuantity(quantity)?.nanos ?? 0n;
  // Kueue itself adds the overhead of a RuntimeClass.
  const requests = effectivePodRequests({ ...pod.spec, overhead: undefined });
  for (const [resource, requested] of Object.entries(requests)) {
    const admitted = resourceUsage[resource] ?? 0;
    if (nanosOf(requested) * BigInt(count) > nanosOf(admitted))
      yield `${title} requests ${requested} of ${resource}, and its set ${name} was admitted with ${admitted} for a count of ${count}`;
  }
  const pool = flavors.pods as Pool;
  if (!isOnFlavor(pod, pool))
    yield `${title} lacks the placement of its flavor ${pool}, or has another's: ${describeMarks(pod)}`;
}

export function* overdrafts(workloads: readonly KueueWorkload[], active: readonly Pod[]): Iterable<string> {
  const [workload, second] = workloads;
  if (second) yield `it is queued twice, as ${workloads.map(({ metadata }) => metadata.name).join(' and ')}`;
  const lack = workload ? lackOfQuota(workload) : 'does not exist';
  for (const pod of active) {
    const { name, labels } = pod.metadata;
    const podSet = labels?.[POD_SET];
    const assignment = workload?.status?.admission?.podSetAssignments.find((set) => set.name === podSet);
    if (lack) {
      yield `pod ${name} is active while its Workload ${lack}`;
    } else if (!workload || !assignment) {
      yield `pod ${name} names no admitted pod set in its label ${POD_SET}`;
    } else {
      const quota = Math.min(assignment.count, podsAskedFor(workload, assignment.name));
      const { length } = active.filter(({ metadata }) => metadata.labels?.[POD_SET] === podSet);
      if (length > quota) yield `the set ${podSet} has ${length} active pods, and quota for ${quota}`;
      yield* excessOf(pod, assignment);
    }
  }
}

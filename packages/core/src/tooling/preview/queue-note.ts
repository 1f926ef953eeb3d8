import type { PodSet } from '@coxswain/sdk';
import type { PlanInput } from '../../plan/input.ts';
import { requestOf } from '../../queue/as-pod-sets/request.ts';
import { queueOf } from '../../queue/as-pod-sets/standing.ts';

function titleOf({ name, count, minCount }: PodSet): string {
  return `${name} (${minCount === undefined ? '' : `${minCount} to `}${count} ${count === 1 ? 'pod' : 'pods'})`;
}

/** What the core would ask of Kueue for a new workload. Throws for a request that it could not make. */
export function describeQueueing(input: PlanInput): string[] {
  const queue = input.parent.queueing.keeper && queueOf(input, undefined);
  if (queue === undefined) return [];
  const sets = requestOf(input).sets.map(titleOf).join(', ');
  const where = queue === '' ? 'until it names a queue, and then' : `in the queue ${queue}`;
  return [`it waits ${where} for Kueue to admit ${sets}; the children lack the placement that this adds`];
}

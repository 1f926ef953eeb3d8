import { findCondition, isConditionTrue } from '@coxswain/sdk';
import { withDetail, type Cause } from './cause.ts';
import type { QueueEntry } from './kinds.ts';
import type { TreeNode } from './tree.ts';

const QUEUE_NAME = 'kueue.x-k8s.io/queue-name';

function causeOfEntry({ metadata, spec, status }: QueueEntry): Cause {
  const queue = `queue ${spec?.queueName || '(none)'}`;
  if (spec?.active === false) {
    const text = `is suspended, because its Kueue Workload ${metadata.name} is deactivated`;
    return {
      name: 'suspended',
      predicate: withDetail(text, findCondition(status?.conditions, 'Evicted')?.message),
    };
  }
  if (isConditionTrue(status?.conditions, 'Admitted'))
    return { name: 'starting', predicate: `is admitted to ${queue}, and waits for Kueue to resume it` };
  const reserved = findCondition(status?.conditions, 'QuotaReserved');
  if (reserved?.status !== 'True')
    return {
      name: 'quota',
      predicate: withDetail(`waits for quota in Kueue, in ${queue}`, reserved?.message),
    };
  const checks = (status?.admissionChecks ?? []).filter(({ state }) => state !== 'Ready');
  const text = `has quota in Kueue, in ${queue}, and waits for admission checks`;
  return { name: 'quota', predicate: withDetail(text, checks.map(({ name }) => name).join(', ')) };
}

/** Why a workload at some level of the tree is stopped, if Kueue has a say in it. */
export function queueCause(
  { object, plugin, outlook, queueEntry }: TreeNode,
  mayListEntries: boolean,
): Cause | undefined {
  // Kueue never sees a workload that is queued through its child, so only its owner suspends it.
  if (plugin?.suspension.queuedThroughChild) return undefined;
  const isUnadmitted = queueEntry && !isConditionTrue(queueEntry.status?.conditions, 'Admitted');
  if (outlook?.state !== 'suspended' && !(outlook?.state === 'managed-elsewhere' && isUnadmitted))
    return undefined;
  if (queueEntry) return causeOfEntry(queueEntry);
  const queue = object.metadata.labels?.[QUEUE_NAME];
  if (queue === undefined) return undefined;
  const detail = mayListEntries ? 'Kueue has made no Workload for it yet' : undefined;
  return { name: 'quota', predicate: withDetail(`waits for quota in Kueue, in queue ${queue}`, detail) };
}

import { schema, type Infer } from '@coxswain/sdk';

const condition = schema.object({
  type: schema.string({ description: 'Created, Running, Restarting, Suspended, Succeeded or Failed.' }),
  status: schema.string({ description: 'True or False.' }),
  reason: schema.optional(schema.string({ description: 'The cause, as one word for programs.' })),
  message: schema.optional(schema.string({ description: 'The cause, for people.' })),
  lastUpdateTime: schema.optional(schema.time({ description: 'When the status or reason last changed.' })),
  lastTransitionTime: schema.optional(schema.time({ description: 'When the status last changed.' })),
});

const replicaStatus = schema.partial({
  active: schema.int32({ description: 'Pods that are running.' }),
  succeeded: schema.int32({ description: 'Pods that succeeded.' }),
  failed: schema.int32({ description: 'Pods that failed.' }),
  labelSelector: schema.kubernetes('LabelSelector', { description: 'Never set.' }),
  selector: schema.string({ description: 'Selects these pods, in a kind that can be scaled.' }),
});

export const statusSchema = schema.partial({
  conditions: schema.list(condition, { description: 'The last one is the state of the job.' }),
  replicaStatuses: schema.map(replicaStatus, { description: 'Pod counts, by type.' }),
  replacedPods: schema.partial(
    {
      count: schema.int32({ description: 'They count against backoffLimit.' }),
      last: schema.list(schema.string(), { description: 'The ends of the UIDs that were last counted.' }),
    },
    { description: 'Failed pods that were replaced since the job last started.' },
  ),
  startTime: schema.time({ description: 'When the job started, or was last resumed.' }),
  completionTime: schema.time({ description: 'When the job succeeded or failed.' }),
  lastReconcileTime: schema.time({ description: 'Never set.' }),
});

export type JobCondition = Infer<typeof condition>;
export type ReplicaStatus = Infer<typeof replicaStatus>;
export type JobStatus = Infer<typeof statusSchema>;

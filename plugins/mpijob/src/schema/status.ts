import { schema } from '@coxswain/sdk';
import type { Infer } from '@coxswain/sdk';

const condition = schema.object({
  type: schema.string({ description: 'Created, Suspended, Running, Succeeded or Failed.' }),
  status: schema.oneOf(['True', 'False', 'Unknown']),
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
  selector: schema.string({ description: 'Never set.' }),
});

export const statusSchema = schema.partial({
  conditions: schema.keyedList('type', condition, { description: 'The most recently changed comes last.' }),
  replicaStatuses: schema.map(replicaStatus, { description: 'Pod counts for Launcher and Worker.' }),
  startTime: schema.time({ description: 'When the job started, or was last resumed.' }),
  completionTime: schema.time({ description: 'When the job succeeded or failed.' }),
  lastReconcileTime: schema.time({ description: 'Never set.' }),
});

export type JobCondition = Infer<typeof condition>;
export type ReplicaStatus = Infer<typeof replicaStatus>;
export type JobStatus = Infer<typeof statusSchema>;

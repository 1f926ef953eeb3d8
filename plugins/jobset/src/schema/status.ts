import { schema } from '@coxswain/sdk';
import type { Keywords } from '@coxswain/sdk';

/** The most Jobs of one replicated job whose restarts the status can count one by one. */
export const MAX_JOB_COUNTERS = 1024;

const PER_JOB: Keywords = { maxItems: MAX_JOB_COUNTERS, 'x-kubernetes-list-type': 'atomic' };

export const replicatedJobStatus = schema.object({
  name: schema.string({ description: 'The replicated job.' }),
  ready: schema.int32({ description: 'Unfinished Jobs whose pods are all ready or have succeeded.' }),
  active: schema.int32({ description: 'Unfinished Jobs with a pending or running pod.' }),
  suspended: schema.int32({ description: 'Unfinished Jobs that are suspended.' }),
  succeeded: schema.int32({ description: 'Jobs that have completed.' }),
  failed: schema.int32({ description: 'Jobs that have failed.' }),
  jobRestarts: schema.optional(
    schema.list(schema.int32(), {
      description: 'How often each Job was restarted alone, by index.',
      ...PER_JOB,
    }),
  ),
  jobRestartsCountTowardsMax: schema.optional(
    schema.list(schema.int32(), {
      description: 'The part of jobRestarts that uses up maxRestarts.',
      ...PER_JOB,
    }),
  ),
});

export const jobSetStatusSchema = schema.partial(
  {
    conditions: schema.keyedList('type', schema.kubernetes('Condition'), {
      description: 'Suspension, restarts, start-up order and the outcome.',
    }),
    replicatedJobsStatus: schema.keyedList('name', replicatedJobStatus, {
      description: 'Counts of the Jobs of the current attempt.',
    }),
    restarts: schema.int32({ description: 'How often the whole JobSet was restarted.' }),
    restartsCountTowardsMax: schema.int32({ description: 'The part of restarts that uses up maxRestarts.' }),
    terminalState: schema.string({ description: 'Completed or Failed, once the JobSet has finished.' }),
    currentInPlaceRestartAttempt: schema.int32({
      description: 'The in-place attempt that all pods have reached. Their agents may start its workers.',
      minimum: 0,
    }),
    previousInPlaceRestartAttempt: schema.int32({
      description: 'The latest in-place attempt that was given up. Agents at or below it restart.',
      minimum: 0,
    }),
  },
  { description: 'What the JobSet is doing now.' },
);

import { schema } from '@coxswain/sdk';

const jobStatus = schema.object({
  name: schema.string({ description: 'The replicated job.', minLength: 1, maxLength: 253 }),
  ready: schema.int32({ description: 'Jobs whose pods are all ready or have succeeded.', minimum: 0 }),
  succeeded: schema.int32({ description: 'Jobs that have completed.', minimum: 0 }),
  failed: schema.int32({ description: 'Jobs that have failed.', minimum: 0 }),
  active: schema.int32({ description: 'Jobs with a pending or running pod.', minimum: 0 }),
  suspended: schema.int32({ description: 'Jobs that are suspended.', minimum: 0 }),
});

const shortText = schema.string({ minLength: 1, maxLength: 64 });

const trainerStatus = schema.partial(
  {
    progressPercentage: schema.int32({ description: 'How much is done.', minimum: 0, maximum: 100 }),
    estimatedRemainingSeconds: schema.int32({ description: 'How long the rest may take.', minimum: 0 }),
    metrics: schema.list(schema.object({ name: shortText, value: shortText }), {
      description: 'The latest figures, such as the loss.',
      maxItems: 256,
      'x-kubernetes-list-type': 'atomic',
    }),
    lastUpdatedTime: schema.time({ description: 'When the trainer made this report.' }),
  },
  {
    description: "The trainer's latest report. Needs the feature gate TrainJobStatus.",
    'x-kubernetes-validations': [
      { rule: 'has(self.lastUpdatedTime)', message: 'lastUpdatedTime is required' },
    ],
  },
);

export const trainJobStatus = schema.partial(
  {
    conditions: schema.keyedList('type', schema.kubernetes('Condition'), {
      description: 'Suspended, Complete and Failed.',
      maxItems: 8,
    }),
    jobsStatus: schema.keyedList('name', jobStatus, {
      description: 'Counts of Jobs, as the JobSet reports them.',
      maxItems: 100,
    }),
    trainerStatus,
  },
  { description: 'What the TrainJob is doing now.', minProperties: 1 },
);

import { schema, type Infer } from '@coxswain/sdk';

const replicaSpec = schema.partial({
  replicas: schema.int32({ description: 'How many pods. Defaults to 1.' }),
  restartPolicy: schema.string({
    description: 'Never, OnFailure, Always, or ExitCode to retry from code 128.',
  }),
  template: schema.kubernetes('PodTemplateSpec', { description: 'The pods of this type.' }),
});

const schedulingPolicy = schema.partial(
  {
    minAvailable: schema.int32({ description: 'How many pods must fit before any starts. Defaults to all.' }),
    minResources: schema.map(schema.kubernetes('Quantity'), { description: 'Defaults to their requests.' }),
    priorityClass: schema.string({ description: "The PodGroup's PriorityClass. Volcano only." }),
    queue: schema.string({
      description: "The PodGroup's queue. Volcano only.",
      'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'cannot be changed' }],
    }),
    scheduleTimeoutSeconds: schema.int32({ description: 'The wait for the gang. scheduler-plugins only.' }),
  },
  { description: 'Shapes the PodGroup, if the operator has gang scheduling turned on.' },
);

export const runPolicy = schema.optional(
  schema.partial(
    {
      activeDeadlineSeconds: schema.int64({ description: 'How long it may run, counted from each resume.' }),
      backoffLimit: schema.int32({ description: 'Limits restarts and replaced pods. Unlimited by default.' }),
      cleanPodPolicy: schema.string({
        description: 'Pods to delete at the end: None (default), Running or All.',
      }),
      managedBy: schema.string({ description: 'kueue.x-k8s.io/multikueue leaves the job to MultiKueue.' }),
      schedulingPolicy,
      suspend: schema.boolean({ default: false, description: 'Deletes the pods, until it is false again.' }),
      ttlSecondsAfterFinished: schema.int32({ description: 'How long the job is kept after it has ended.' }),
    },
    { description: 'Suspension, limits, clean-up and gang scheduling.' },
  ),
);

export const replicaSpecs = schema.map(replicaSpec, { description: 'The pods, by type.' });

/** PaddleJob has these fields too, and does nothing with them. */
export const elasticBounds = {
  minReplicas: schema.int32({ description: 'The fewest workers. Defaults to the most.' }),
  maxReplicas: schema.int32({ description: 'The most workers. Defaults to the fewest, or to their count.' }),
  maxRestarts: schema.int32({ description: 'How often the launcher in each pod restarts its processes.' }),
  metrics: schema.list(schema.kubernetes('MetricSpec'), { description: 'What an autoscaler follows.' }),
};

export type ReplicaSpec = Infer<typeof replicaSpec>;
export type RunPolicy = Infer<typeof runPolicy>;

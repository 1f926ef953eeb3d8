import { schema } from '@coxswain/sdk';
import type { Infer } from '@coxswain/sdk';

export const DEFAULT_SSH_PATH = '/root/.ssh';

const replicaSpec = schema.partial({
  replicas: schema.int32({ description: 'How many pods: exactly 1 launcher, and at least 1 worker.' }),
  restartPolicy: schema.string({
    description: 'Never or OnFailure. Defaults to OnFailure for the launcher and to Never for workers.',
  }),
  template: schema.kubernetes('PodTemplateSpec', {
    description: 'The pods of this role. The first container gets the SSH keys and the MPI variables.',
  }),
});

const schedulingPolicy = schema.partial(
  {
    minAvailable: schema.int32({
      description: 'How many pods must fit before any is scheduled. Defaults to all that start together.',
    }),
    minResources: schema.map(schema.kubernetes('Quantity'), {
      description: 'What those pods need together. Defaults to the sum of their requests.',
    }),
    priorityClass: schema.string({ description: "The PodGroup's PriorityClass. Volcano only." }),
    queue: schema.string({ description: "The PodGroup's queue. Volcano only." }),
    scheduleTimeoutSeconds: schema.int32({
      description: 'How long placed pods wait for the rest of the gang. scheduler-plugins only.',
    }),
  },
  { description: 'Shapes the PodGroup. Ignored unless the operator has gang scheduling turned on.' },
);

const runPolicy = schema.partial(
  {
    activeDeadlineSeconds: schema.int64({
      description: 'How long the launcher may run, counted again from each resume.',
    }),
    backoffLimit: schema.int32({ description: 'How often the launcher is retried. Defaults to 6.' }),
    cleanPodPolicy: schema.string({
      description: 'Which workers are deleted when the job ends: None (the default), Running or All.',
    }),
    managedBy: schema.string({
      description: 'The controller that runs this job. Any but kubeflow.org/mpi-operator is left to do so.',
    }),
    schedulingPolicy,
    suspend: schema.boolean({
      default: false,
      description: 'Stops the launcher and deletes the workers. They start from the current spec on resume.',
    }),
    ttlSecondsAfterFinished: schema.int32({
      description: 'How long a finished launcher Job and its pods are kept. The MPIJob itself stays.',
    }),
  },
  { description: 'Suspension, limits, clean-up and gang scheduling.' },
);

export const specSchema = schema.object({
  launcherCreationPolicy: schema.optional(
    schema.string({
      default: 'AtStartup',
      description: 'AtStartup, or WaitForWorkersReady to hold the launcher until every worker is ready.',
    }),
  ),
  mpiImplementation: schema.optional(
    schema.oneOf(['OpenMPI', 'Intel', 'MPICH'], {
      default: 'OpenMPI',
      description: "Selects the hostfile's format and the launcher's variables.",
    }),
  ),
  mpiReplicaSpecs: schema.map(replicaSpec, {
    description: 'The roles: Launcher, which is required, and Worker. Other keys are ignored.',
  }),
  runLauncherAsWorker: schema.optional(
    schema.boolean({
      default: false,
      description: 'Lists the launcher as the first host, so it runs ranks.',
    }),
  ),
  runPolicy: schema.optional(runPolicy),
  slotsPerWorker: schema.optional(schema.int32({ default: 1, description: 'How many ranks fit on a host.' })),
  sshAuthMountPath: schema.optional(
    schema.string({
      default: DEFAULT_SSH_PATH,
      description: "Where the SSH keys are mounted: the .ssh directory of the image's user.",
    }),
  ),
});

export type ReplicaSpec = Infer<typeof replicaSpec>;
export type RunPolicy = Infer<typeof runPolicy>;
export type MpiImplementation = NonNullable<Infer<typeof specSchema>['mpiImplementation']>;

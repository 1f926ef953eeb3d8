import type { Child, ChildKind, EnvVar, Finding, KubeObject, Observed, Plugin } from '@coxswain/sdk';
import type { Container, PodTemplateSpec, Resource } from '@coxswain/sdk';
import type { RunPolicy } from './schema/spec.ts';
import type { JobStatus } from './schema/status.ts';

export interface TrainingJob extends KubeObject {
  spec: { runPolicy?: RunPolicy };
  status?: JobStatus;
}

export interface Settings {
  /** Empty for none, `volcano`, or the name of a scheduler that runs the coscheduling plugin of scheduler-plugins. */
  gangScheduling: string;
}

/** One entry of the replica specs, with its defaults. */
export interface Role {
  /** As in status: `Worker`. */
  type: string;
  /** As in names and labels: `worker`. */
  id: string;
  /** Its path, for messages. */
  field: string;
  count: number;
  restartPolicy: string;
  template: PodTemplateSpec;
  main: Container | undefined;
  /** The port on which its pods meet. */
  port: number;
}

/** A workload with its defaults, which are never stored. It need not be valid. */
export interface Job<T extends TrainingJob = TrainingJob> extends Pick<T, 'metadata' | 'spec'> {
  framework: Framework;
  status: JobStatus;
  policy: RunPolicy;
  roles: Role[];
  /** The role whose success is the job's. Without one, the workers decide. */
  leader: Role | undefined;
  workers: Role | undefined;
  total: number;
}

export interface Replica {
  role: Role;
  index: number;
}

/** What sets one kind apart from the others. The engine does the rest. */
export interface Framework<T extends TrainingJob = TrainingJob, S extends Settings = Settings> {
  resource: Resource<T>;
  /** The label `framework` of the metrics. */
  name: string;
  /** The field of the spec that holds the replica specs. */
  specsField: string;
  /** In the order of Kueue's pod sets. `Chief` and `Master` lead. */
  types: readonly string[];
  acceptsOtherTypes?: boolean;
  container: string;
  port: { name: string; number: number };
  restartPolicy: 'Never' | 'OnFailure';
  /** Whether worker 0 gets the label of the master when no role leads. Default: true. */
  promotesFirstWorker?: boolean;
  /** Whether only the main container gets the variables. Default: every container does. */
  limitsEnvToMain?: boolean;
  env(job: Job<T>, replica: Replica, settings: S): EnvVar[];
  initContainers?(job: Job<T>, replica: Replica, settings: S): Container[];
  /** The workers whose success ends a job that has no leader. Default: `all`. */
  succeedsWith?(job: Job<T>): 'all' | 'any' | 'first';
  /** What a pod that failed for good leads to, where that differs from what its policy says. */
  onFailure?(job: Job<T>, role: Role): 'fail' | 'ignore' | undefined;
  /** How many workers the job needs in order to run. Default: all. */
  leastWorkers?(job: Job<T>): number | undefined;
  /** What admission finds, beyond the faults that every kind can have. */
  validate?(job: Job<T>): Iterable<Finding>;
  extras?: { kinds: readonly ChildKind[]; children(job: Job<T>, observed: Observed<S>): Child[] };
  settings?: Omit<S, keyof Settings>;
  validateSettings?(settings: S): ReturnType<NonNullable<Plugin['validateSettings']>>;
}

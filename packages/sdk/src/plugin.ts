import type { Admission } from './admission.ts';
import type { ApiKind } from './api-kind.ts';
import type { ChildKind } from './child-kind.ts';
import type { Child, Cleanup } from './child.ts';
import type { Announcement, Effect, MetricDeclaration } from './effects.ts';
import type { Failures } from './failures.ts';
import type { HttpService } from './http-service.ts';
import type { FieldPath } from './json.ts';
import type { Lookup } from './lookup.ts';
import type { Configuration, Observed, Problem } from './observed.ts';
import type { Action, Finalize, Probe } from './outside-calls.ts';
import type { PodSet } from './pod-set.ts';
import type { Resource } from './resource.ts';
import type { Permission, UserAccess } from './user-access.ts';
import type { KubeObject, Manifest, Metadata, Pod, PodSpec } from './wire.ts';

/** The version of this contract. An operator refuses a plugin that was written for a newer one. */
export const CONTRACT_VERSION = 1;

/** An object of the kind that a plugin reconciles. */
export interface Workload extends KubeObject {
  spec: object;
  status?: object;
}

type StatusOf<T extends Workload> = NonNullable<T['status']>;

/** A value, or a function that derives it from the plugin's settings and gates. */
export type Configured<Value, Settings> = Value | ((configuration: Configuration<Settings>) => Value);

/** As much of a pod template as says where its pods may run. */
export interface PlacedTemplate {
  metadata?: Metadata;
  spec?: Pick<PodSpec, 'nodeSelector' | 'tolerations' | 'schedulingGates' | 'affinity'>;
}

/** How a workload is suspended, and where a queue writes its placement. */
export interface Suspension<T extends Workload> {
  /** The boolean that suspends the workload. */
  field: FieldPath<Pick<T, 'spec'>, boolean>;
  /**
   * The templates in the workload that a queue edits, as a list or by role. When their placement changes,
   * running children are stopped and started again. Default: none.
   */
  podTemplates?(
    workload: T,
  ): readonly (PlacedTemplate | undefined)[] | Record<string, PlacedTemplate | undefined>;
  /**
   * What one edit of those templates does to a workload that stays unsuspended: `restart` its pods (default),
   * or `defer` to the next resume. Deferred pods restart only on evidence of a missed suspension.
   */
  liveEdits?: 'restart' | 'defer';
  /**
   * For a kind that Kueue does not know and queues through its child. The queue name reaches the child, whose
   * placement and suspend field are then Kueue's. Suspending the workload deactivates the child's Kueue
   * Workload, or suspends a child that has no queue; a child that does not exist yet is not created.
   */
  queuedThroughChild?: boolean;
  /**
   * For any other kind that Kueue does not know. The core keeps a Kueue Workload made of the plugin's `podSets`, and
   * runs the children while that is admitted, with the admission's placement. It never edits the workload.
   */
  queuedAsPodSets?: boolean;
}

/** `children` is the children's own metadata and the Job templates in them; `pods` is every pod. */
export type Reach = 'children' | 'pods';

/** How far the workload's own metadata travels. Keys of queues, controllers and deployers never do. */
export interface Propagation {
  labels?: readonly Reach[];
  annotations?: readonly Reach[];
}

/** How a plugin's Events are written, so that they can match those of an operator that it replaces. */
export interface EventStyle {
  /** Default: `coxswain`. */
  component?: string;
  /** Default: `v1`, which also sets `firstTimestamp`. */
  api?: 'v1' | 'events.k8s.io/v1';
  action?: string;
  /**
   * Whether creates and deletes of children get Events that are named after the kind, such as `SuccessfulCreatePod`
   * and `FailedDeleteService`. One Event tells of a whole batch. Default: false.
   */
  reportsWrites?: boolean;
  /** The reason of the Warning Event for a problem. Default, and on `undefined`: the problem's own. */
  reasonFor?(problem: Problem): string | undefined;
}

/** Another kind that the plugin looks after without reconciling it. A `Resource` gets its CRD shipped. */
export interface Companion<T extends KubeObject = KubeObject, Settings = unknown> {
  kind: ApiKind<T>;
  admission?: Admission<T, Settings>;
  /** Finalizers that an earlier operator set. They are removed wherever they are found. */
  retiredFinalizers?: readonly string[];
}

/** Another operator for the same resource, whose workloads the plugin can take over. */
export interface Predecessor {
  /** As it reads in a sentence: `the Sweep operator`. */
  name: string;
  /** The release whose children the plugin is known to adopt. */
  version: string;
  /** The name of its Lease. While that is held in one of `namespaces`, the plugin reconciles nothing. */
  lease: string;
  /**
   * Where its stock installations keep the Lease. An administrator adds others with `upstreamNamespaces`. Any
   * tenant can make a Lease, so one in another namespace holds back that namespace alone.
   */
  namespaces?: readonly string[];
  /**
   * For one that may run without its Lease, or serve only some of its kinds. A pod that has not ended and `serves`
   * holds the plugin back as a Lease in its namespace does. Where such pods exist, they outrank the Lease.
   */
  pods?: {
    labelSelector: string;
    /** Whether it reconciles this plugin's kind. Default, and on a throw: true. */
    serves?(pod: Pick<Pod, 'spec'>): boolean;
  };
  /** The last part of its image's name, by which its Deployment is found. */
  image: string;
  /** The names of its webhooks. A configuration that has no others is taken to be its own. */
  webhooks?: readonly string[];
}

/**
 * A workload kind, as data and pure functions. In one reconcile the core calls `decide` and `status`, stores a
 * decision or an outcome, reconciles `children` (`cleanup` once finished), and stores `status`.
 */
export interface PluginDeclaration<T extends Workload, Settings> {
  resource: Resource<T>;
  /** Used in flags, logs and metrics. Default: the kind in lower case. */
  name?: string;
  /** The kinds of its children. Watches and permissions come from them. */
  owns: Configured<readonly ChildKind[], Settings>;
  /** Every look-up that its functions use, admission included. */
  reads?: Configured<readonly Lookup[], Settings>;
  /** More rules for the operator's account, such as those that a child Role grants. */
  permissions?: Configured<readonly Permission[], Settings>;
  admission?: Admission<T, Settings>;
  suspension: Suspension<T>;
  /** Default: nothing is inherited. */
  propagation?: Propagation;

  /**
   * What should exist now, as if the workload ran: the core suspends what it must. A child that is
   * not listed is deleted. A run of children of one kind is written in parallel, and only after the runs
   * before it succeeded. Not called once the workload has finished.
   */
  children(workload: T, observed: Observed<Settings>): Iterable<Child>;
  /** The pods of its children, in a fixed order. The core derives a Kueue Workload and a gang from them. */
  podSets?(workload: T, observed: Observed<Settings>): Iterable<PodSet>;
  /**
   * A label selector that every pod of its Jobs and other such children matches, also those of a predecessor. It
   * keeps other pods out of the operator's watch. Default: they are sent, and dropped on arrival.
   */
  podSelector?: string;
  /**
   * What is true now. A top-level field that it leaves out keeps its stored value; `undefined` removes one.
   * Also called while suspended, blocked or finished, so it must not rely on a valid spec.
   */
  status(workload: T, observed: Observed<Settings>): Partial<StatusOf<T>>;
  /**
   * Status fields that cannot be derived again, such as a restart count, or `undefined` when there is nothing
   * to decide. They are stored, with `status`, before anything acts on them. Not called once finished.
   */
  decide?(workload: T, observed: Observed<Settings>): Partial<StatusOf<T>> | undefined;
  /** Default: one of the conditions `Complete`, `Completed`, `Succeeded` and `Failed` is true. */
  isFinished?(workload: T): boolean;
  failures?: Failures<T, Settings>;
  /** Default, and on `undefined`: a child that can still run pods is deleted, and any other is kept. */
  cleanup?(workload: T, child: KubeObject, observed: Observed<Settings>): Cleanup | undefined;
  /** When the workload itself is deleted. This holds even while it is managed elsewhere. */
  expiresAt?(workload: T): Date | undefined;
  /** True when another controller runs this workload. It then gets no child, status or Event. */
  isManagedElsewhere?(workload: T): boolean;
  /**
   * Whether this plugin, or the operator that it replaces, could have made this object, such as a surplus worker.
   * Asked about an object that names the workload as its controller, has no record or label of ours, and is not
   * listed by `children`. Unless this is true, the core never deletes it, labels it or shows it to the plugin.
   * It must not rely on a valid spec. Default: false.
   */
  recognizes?(workload: T, child: KubeObject): boolean;

  /** Events and counts for one stored change of status. `observed` is what the change was derived from. */
  announce?(before: T, after: T, observed: Observed<Settings>): Iterable<Announcement>;
  /** Events and counts for a workload that has just been deleted because of `expiresAt`. */
  announceExpiry?(workload: T): Iterable<Announcement>;
  /** Called at the end of each reconcile. */
  effects?(workload: T, observed: Observed<Settings>): Iterable<Effect>;
  /** Whether `effects` may evict pods, which needs permissions of its own. */
  evictsPods?: boolean;
  events?: EventStyle;
  metrics?: Record<string, MetricDeclaration>;

  /** Every probe that its functions ask for. */
  probes?: readonly Probe<unknown, Settings>[];
  /** Writes outside the cluster, by name. A workload does not expire while one is due. */
  actions?: Record<string, Action<T, Settings>>;
  /** Runs when a workload is deleted. Only with this do the plugin's workloads get a finalizer. */
  finalize?: Finalize<T, Settings>;

  /** The settings that an operator's configuration may change, with their defaults. */
  settings?: Settings;
  /** Faults in the settings. The operator does not start with one, and reports the first. */
  validateSettings?(configuration: Configuration<Settings>): Iterable<{ field: string; message: string }>;
  /** The resource under these settings, such as with more values in an enum. Its CRD is made from the result. */
  configureResource?(resource: Resource<T>, configuration: Configuration<Settings>): Resource<T>;
  /**
   * What an extension may add, by name. Each function gives the plugin with one addition. An extension calls it
   * on the plugin that it is handed, and so needs no copy of the plugin's code.
   */
  extensionPoints?: Record<string, (plugin: AnyPlugin, addition: never) => AnyPlugin>;
  /** Gates by name, with their defaults. */
  featureGates?: Record<string, boolean>;
  companions?: readonly Companion<KubeObject, Settings>[];
  services?: Configured<readonly HttpService<T, Settings>[], Settings>;
  userAccess?: UserAccess;
  replaces?: Predecessor;
  /** Ready-made objects for users, such as runtimes. An install holds them only on request. */
  stock?(): Manifest[];
}

/** What `definePlugin` gives and an operator runs: a declaration with its name and contract version. */
export interface Plugin<T extends Workload = Workload, Settings = unknown> extends PluginDeclaration<
  T,
  Settings
> {
  name: string;
  contractVersion: number;
}

/** A plugin of any kind, as an operator holds it. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a plugin both takes and gives its types, so no other type holds them all
export type AnyPlugin = Plugin<any, any>;

/** Released code reads `plugin.suspension.field`, so a kind that has no such field still has a `suspension`. */
const NO_SUSPENSION = Object.freeze({ field: '' as never });

/** Whether the plugin declared a `suspension`. */
export function isSuspendable({ suspension }: AnyPlugin): boolean {
  return suspension.field !== NO_SUSPENSION.field;
}

/**
 * Makes a plugin of a declaration, and infers its types from `resource` and `settings`. A kind that leaves
 * `suspension` out always runs, and cannot be queued.
 */
export function definePlugin<T extends Workload, Settings = Record<string, never>>(
  declaration: { resource: Resource<T>; settings?: Settings; suspension?: Suspension<NoInfer<T>> } & Omit<
    PluginDeclaration<NoInfer<T>, NoInfer<Settings>>,
    'suspension'
  >,
): Plugin<T, Settings> {
  // Node checks no types. What is missing is left to the operator, which names the field and the fix.
  const name = declaration.name ?? declaration.resource?.kind?.toLowerCase();
  const { suspension = NO_SUSPENSION } = declaration;
  return { contractVersion: CONTRACT_VERSION, ...declaration, name, suspension };
}

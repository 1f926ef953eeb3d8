import type { ApiKind } from './api-kind.ts';
import type { JsonPath } from './json.ts';
import type { KubeObject, Pod } from './wire.ts';

/** A template inside a child, through which inherited metadata and placement reach pods. */
export interface TemplateSlot {
  /** Stays the same between the described child and the stored one. */
  name: string;
  /** Leads to the object that holds the template's `metadata` and `spec`. */
  path: JsonPath;
  /** `pod` for a pod template; `object` for the template of something between, such as a Job. */
  of: 'pod' | 'object';
}

/** The child has a field that stops its pods, and takes new placement while they are stopped. */
export interface SuspendLifecycle<C> {
  type: 'suspend';
  /** Dotted path of the boolean. */
  field: string;
  /** Whether a suspended child has no active pod left, so that it may take new placement. */
  isIdle(child: C): boolean;
  /**
   * Whether the child's own controller has shown that it saw the suspension. Until it has, pods from the
   * old template may exist uncounted, so a resume with other placement waits a moment. Default: true.
   */
  isStopConfirmed?(child: C): boolean;
  /**
   * Whether the child's status says that it is suspended. When this turns true after the core has suspended the
   * child, that confirms the stop too. Default: only `isStopConfirmed` does.
   */
  reportsSuspended?(child: C): boolean;
  /**
   * How long after a suspend the child's controller may still start a pod from the old template. A stop that is
   * not confirmed is trusted after this long. Default: 2,500, as for a Job.
   */
  controllerLagMs?: number;
  /** How long after a child has gone its controller may confuse a namesake with it. Default: 0 for a
   * plugin's resource, and otherwise 2,500, as for a Job. */
  nameReuseDelayMs?: number;
  /** Status fields that must be removed, in a write of their own, before each resume. */
  clearedStatus?: readonly string[];
  /** Whether `affinity.nodeAffinity` can change in place, as selector, tolerations and gates can. */
  movesNodeAffinity?: boolean;
  /** Whether edits reach the child while it stays suspended. Default: only with the resume. */
  followsWhileSuspended?: boolean;
}

/** The child has a count of replicas. It is stopped at zero, and its controller rolls an edit through its pods. */
export interface ScaleLifecycle<C> {
  type: 'scale';
  /** Dotted path of the count. A body that leaves it unset leaves it to an autoscaler. */
  field: string;
  /** Whether a child at zero has no pod left, so that it may take a new template and start. */
  isIdle(child: C): boolean;
  /** Whether all its pods exist, have its current template and are ready, so that the next child may take an edit. */
  isRolledOut(child: C): boolean;
  /** Whether it is down, or partway through a roll, so that it takes an edit out of turn. Default: never. */
  isDisrupted?(child: C): boolean;
  /**
   * Whether its status is about its current spec. Until it is, the other functions that read the status are not
   * asked. Default: `status.observedGeneration` has reached `metadata.generation`.
   */
  isObserved?(child: C): boolean;
  /** Dotted paths of the fields that cannot change. An edit of one is reported, and the next resume replaces the child. */
  immutable?: readonly string[];
  /** Whether it may be deleted for such an edit. Default: true. */
  isReplaceable?(child: C): boolean;
  /** Other fields that a stop sets, by dotted path. The resume puts back those that the body has. */
  stopsWith?(child: C): Record<string, unknown>;
  /** For a controller that can wait for ever on a broken pod that is due to go. The core deletes such pods. */
  stuckPods?: {
    /** Selects the pods of every child of this kind. */
    labelSelector: string;
    /**
     * `listPods` gives the live pods that the child controls, with only their labels and `Ready` condition. A child
     * `isStopped` when the core has scaled it to zero, and not its plugin or an autoscaler.
     */
    find(child: C, listPods: () => readonly Pod[], isStopped: boolean): readonly Pod[];
  };
}

/** The child cannot pause: it is deleted to stop, and made again to start. */
export interface RecreateLifecycle {
  type: 'recreate';
}

/** Tells the core how one kind of child is found, stopped and started. */
export interface ChildKind<C extends KubeObject = KubeObject> extends ApiKind<C> {
  /** Absent for a kind that runs nothing, such as a Service. */
  readonly lifecycle?: SuspendLifecycle<C> | ScaleLifecycle<C> | RecreateLifecycle;
  /** Called with stored children and with described ones. */
  templates?(child: C): TemplateSlot[];
  /**
   * For a queue: how many pods it runs or may start, and whether all are ready or have succeeded. Default: it is ready
   * once it exists, and no quota is given back when its pod set shrinks.
   */
  countPods?(child: C): { active: number; isReady: boolean };
  /** How the pods that its controller makes are recognised. Without this, a history names the child and no pod. */
  readonly pods?: {
    /** Selects the pods of every child of this kind. */
    readonly labelSelector: string;
    /** The child that a pod belongs to. A `uid` tells it from an earlier namesake. */
    childOf(pod: Pod): { name: string; uid?: string | undefined } | undefined;
  };
  /** A finished child is not suspended, resumed or kept in step. Default: never. */
  isFinished?(child: C): boolean;
  /** Its CRD may be absent. Then only a workload that asks for one has a problem. Default: the plugin waits. */
  readonly optional?: boolean;
  /** Default: `Background`. */
  readonly deletion?: 'Foreground' | 'Background';
}

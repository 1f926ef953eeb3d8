// What the planner is given, and the three strategies through which kinds differ.
import type {
  Child,
  ChildKind,
  KubeObject,
  Lookup,
  Observed,
  PlacedTemplate,
  Problem,
  Workload,
} from '@coxswain/sdk';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { LookupFailure } from '../plugin/lookups.ts';
import type { WorkloadEnvironment } from '../plugin/observed.ts';
import type { OwnedChildren } from '../plugin/owned-children.ts';
import type { RecordVersion } from './digest.ts';
import type { Inheritance } from './inheritance.ts';
import type { ChildRecord } from './record.ts';
import type { CreateWrite, StopPlan, StopWrite, UpdateWrite, Wait, Write } from './writes.ts';

export interface ManagedFieldsEntry {
  readonly time?: string;
  readonly subresource?: string;
  readonly fieldsV1?: object;
}

/** The cluster as one workload's reconcile sees it, our own earlier writes included. It only reads. */
export interface Snapshot extends WorkloadEnvironment {
  /** Admission requests are arriving, and wait while a plan is made. */
  readonly isAdmitting?: boolean;
  /** Every object that names the workload as its controller. Not all need be its children. */
  readonly controlled: OwnedChildren;
  /** Those of them that are known to be its children, with or without our marks. */
  readonly vouchedFor?: ReadonlySet<KubeObject>;
  /** The generation at which the watch last saw the workload go from suspended to running. */
  readonly resumedAtGeneration?: number | undefined;
  /** Who wrote which fields of the workload. */
  managedFields(): readonly ManagedFieldsEntry[];
  /** How much longer the name of a deleted child must stay unused. */
  nameHeldForMs(kind: ChildKind, name: string): number;
  /** Whether a policy strips the child's record, so that the one it shows began with this process. */
  isRecordLost(child: KubeObject): boolean;
  /** For a list that a stop depends on, and that so must not fail the whole plan. */
  tryList<T extends KubeObject>(
    lookup: Lookup<T>,
    key: string,
  ): readonly T[] | 'not-installed' | LookupFailure;
}

/** A workload, and what follows from it alone for all its children. */
export interface Parent {
  readonly active: ActivePlugin;
  readonly workload: Workload;
  /** Its owner has suspended it, or its queue holds it back. */
  readonly suspended: boolean;
  readonly queueing: Queueing;
  readonly standing?: Standing | undefined;
  /** The nodes that the pods of new children keep off. */
  readonly avoidedNodes?: readonly string[] | undefined;
  inheritance(): Inheritance;
  /** A digest of its placement. Absent when that is not known, which must not keep a suspend from working. */
  placement(version: RecordVersion): string | undefined;
}

export interface PlanInput {
  readonly parent: Parent;
  readonly snapshot: Snapshot;
  readonly owned: OwnedChildren;
  readonly observed: Observed;
}

/** A child that the plugin lists, and that exists. */
export interface StoredChild {
  readonly child: Child;
  readonly stored: KubeObject;
  readonly record: ChildRecord;
}

/** How one sort of child is stopped and started. */
export interface Lifecycle {
  /** Whether a missing child is created while its workload is suspended. */
  readonly existsWhileSuspended: boolean;
  /** Of a new record. Default: the latest. */
  readonly recordVersion?: RecordVersion;
  /** Gives nothing for a child that has stopped. */
  stop(kind: ChildKind, stored: KubeObject, reason: string, input: PlanInput): (StopWrite | Problem)[];
  /** Undoes `stop` where that needs no body, and so works although the plugin's `children` throws. */
  undoStop?(kind: ChildKind, stored: KubeObject, input: PlanInput): (Write | Problem)[];
  /** What must happen before any sibling starts, while pods from an earlier placement may be left. */
  drain?(kind: ChildKind, stored: KubeObject, input: PlanInput): Wait | UpdateWrite | undefined;
  /** Ends the pods that keep a child's own controller from stopping it or rolling it. It needs no body either. */
  unblock?(kind: ChildKind, stored: KubeObject, input: PlanInput): StopWrite[];
  /** Gives a stopped child its placement and resumes it if it should run, or gives a running one an edit. */
  place?(
    child: StoredChild,
    input: PlanInput,
    siblings: readonly Child[],
  ): Wait | Write | Problem | undefined;
  /** Sets what makes a new child start, or stay stopped, and gives its record. */
  prepareBody?(kind: ChildKind, body: KubeObject, parent: Parent, record: ChildRecord): ChildRecord;
  /** Completes the first record of a child that exists already. */
  adopt?(child: StoredChild, wanted: KubeObject, parent: Parent): ChildRecord;
}

/** What becomes of running children when the placement of a workload changes and it is not suspended. */
export interface LiveEdits {
  /** Whether records must name the generation that they were written for. */
  readonly tracksGenerations: boolean;
  /** Whether a child that can take an edit while it runs is given it. */
  readonly rolls: boolean;
  plan(input: PlanInput): { stops: StopWrite[]; acknowledgement?: UpdateWrite };
}

/** What its queue says of one workload, where the core keeps the workload's place there. */
export interface Standing {
  /** Why its pods must not run. It completes "because …". */
  readonly holdsBecause?: string | undefined;
  /** Why that is not known. Nothing is then started, and nothing is stopped for the queue. */
  readonly doubt?: Problem | undefined;
  /** The queue has an object for it, and may count its pods. */
  readonly hasPlace: boolean;
  readonly admittedCounts?: Observed['admittedCounts'];
  /** Of what the queue adds to its placement. Absent for a workload that is in no queue. */
  readonly digest?: string | undefined;
  /** Its plugin now asks for other resources than were admitted, so no running child may take a new template. */
  readonly keepsTemplates?: boolean;
  readonly startEvent?: Write['event'];
  /** Whether the queue is there, and so may take a child. */
  readonly isInstalled: boolean;
  /** Adds the queue's placement to a child's body. */
  place(child: Child, body: KubeObject): void;
}

export type QueueStep = Write | Wait | Problem | undefined;

/** How the core keeps a workload's place in a queue that does not know its kind. */
export interface Keeper {
  /** The queue's objects, one for each workload. */
  readonly lookup: Lookup;
  /** What else it reads. */
  readsOf(active: ActivePlugin): readonly Lookup[];
  nameOf(workload: Workload): string;
  admits(stored: KubeObject): boolean;
  holdsQuota(stored: KubeObject): boolean;
  /** `input` has no standing yet. After the `failure` of a look-up, this makes no other. It never throws. */
  standingOf(input: PlanInput, failure?: LookupFailure): Standing;
  nextStepOf(input: PlanInput): QueueStep;
  /** Another way to stop the children whose suspension was refused. */
  forcedStopsOf(input: PlanInput, problems: readonly Problem[]): StopPlan;
  /** The dry runs that must come before these writes. */
  samplesOf(stages: readonly Write[][], owner: Workload): CreateWrite[];
  /** Whether the reply to one shows that the queue would take a child for a workload of its own. */
  objectionToSample(kind: ChildKind, sample: KubeObject, owner: Workload): Problem | undefined;
}

/** Why a workload may run no pod: it waits for its queue, or somebody has paused it. */
export type Hold = 'Queued' | 'Suspended';

/** How a kind is queued. */
export interface Queueing {
  /** What the core itself looks up, and may write to. */
  readonly reads: readonly Lookup[];
  /** Whether a child is queued in the workload's place, and so inherits the keys that are meant for the queue. */
  readonly queuesChild: boolean;
  readonly keeper?: Keeper;
  readonly liveEdits: LiveEdits;
  lifecycleOf(kind: ChildKind): Lifecycle;
  /** What takes the workload out of a queue that owns its suspend field, or puts it back, if its owner asks. */
  pause?(input: PlanInput): { stops: (StopWrite | Problem)[]; resumes: Write[] };
  /** From what is cached already. It makes no look-up. */
  holdOf(input: PlanInput): Hold | undefined;
  /** Whether the queue sets this key in pod templates. */
  isPlacementKey(key: string): boolean;
  /** Whether a pod template shows that the queue has admitted the workload. */
  isAdmitted(template: PlacedTemplate | undefined): boolean;
}

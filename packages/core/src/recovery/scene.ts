// What history, recovery and the search for troubles are given.
import { getPath, withConditions, type Child, type ChildKind, type KubeObject } from '@coxswain/sdk';
import type { Plugin, PodSet, Workload } from '@coxswain/sdk';
import type { PlanInput } from '../plan/input.ts';
import { describeChildren } from '../plugin/children.ts';
import { podSetsOf } from '../plugin/pod-sets.ts';
import { isFinished, statusOf, withStatus } from '../plugin/status.ts';
import { hasRoomForConditions, type Notice } from '../plugin/stuck-condition.ts';
import type { Matcher } from './pattern.ts';
import type { PodFacts } from './pod-facts.ts';
import type { Policy, RecoverySettings } from './policy.ts';
import type { History } from './resource.ts';
import type { Alarm } from './timings.ts';
import type { Unit } from './units.ts';

export interface Member {
  readonly plugin: Plugin;
  readonly workload: Workload;
}

/** A top-level workload and the workloads below it, which share one history. */
export interface Family {
  readonly root: Member;
  /** It is the child of a workload that this process does not run, whose operator keeps the history. */
  readonly isDetached?: boolean;
  /** The other members that run pods themselves and have not finished. Mostly there is none. */
  readonly others: readonly (Member & { readonly units: readonly Unit[] })[];
}

export interface ProgressQuery {
  readonly attempt: number;
  readonly timeoutMs: number;
  readonly pods: readonly PodFacts[];
  readonly pattern: Matcher | undefined;
  /** Changes with each report that the workload makes. */
  readonly report: string | undefined;
}

/** What no watch shows. None of these waits: each starts a read in the background, and says what is known so far. */
export interface Inquiries {
  /** `undefined` until the node has been read. One that cannot be read is not lost. */
  isNodeLost(node: string): boolean | undefined;
  /** What the child's controller last said of a pod that it could not create, or '' for nothing. */
  refusalOf(child: KubeObject): string | undefined;
  progressOf(query: ProgressQuery): { isStalled: boolean; checkAfterMs: number };
  /** Since when this process has been asked about `subject`. A new subject of a topic starts its clock again. */
  since(topic: string, subject: string | undefined): number;
}

export interface Scene {
  readonly input: PlanInput;
  readonly alarm: Alarm;
  readonly family: Family;
  readonly settings: RecoverySettings;
  readonly policy: Policy;
  readonly history: History | undefined;
  readonly inquiries: Inquiries;
  /** The kinds of its children that run pods, less those that are members of the family themselves. */
  readonly kinds: readonly ChildKind[];
  readonly units: readonly Unit[];
  /** What the plugin lists. `undefined` while it cannot say. */
  listed(): Listed | undefined;
}

export interface Listed {
  /** Those of the scene's kinds. */
  readonly children: readonly Child[];
  childOf(unit: Unit): Child | undefined;
  podSets(): readonly PodSet[];
}

/** The plan reports a plugin that cannot list its children. Here that only makes a cause less precise. */
export function listedFor(
  input: PlanInput,
  workload: Workload,
  kinds: readonly ChildKind[],
): Listed | undefined {
  const { observed, parent } = input;
  try {
    const { children: all } = describeChildren({ active: parent.active, workload }, observed);
    const children = all.filter(({ kind }) => kinds.includes(kind));
    const byName = new Map(children.map((child) => [`${child.kind.kind}/${child.name}`, child]));
    return {
      children,
      childOf: ({ kind, object }) => byName.get(`${kind.kind}/${object.metadata.name}`),
      podSets() {
        try {
          return podSetsOf(parent.active.plugin, workload, observed);
        } catch {
          return [];
        }
      },
    };
  } catch {
    return undefined;
  }
}

export function isRoot({ family, input }: Scene): boolean {
  return !family.isDetached && family.root.workload.metadata.uid === input.parent.workload.metadata.uid;
}

export function allUnitsOf({ units, family }: Scene): readonly Unit[] {
  return family.others.length === 0 ? units : [units, ...family.others.map((other) => other.units)].flat();
}

/** For `evidenceIn`. No watch tells when a silent node turns out to be lost, so it is asked about again. */
export function nodeCheckOf(
  { inquiries, alarm }: Pick<Scene, 'inquiries' | 'alarm'>,
  recheckMs: number,
): (node: string) => boolean {
  return (node) => {
    alarm.ringIn(recheckMs);
    return inquiries.isNodeLost(node) === true;
  };
}

/** The workload as failed in its kind's own terms. `undefined` for a kind that has no such terms. */
export function failedFor(
  { parent, observed }: PlanInput,
  workload: Workload,
  notice: Notice,
): Workload | undefined {
  const { plugin } = parent.active;
  const fields =
    plugin.failures?.fail?.(workload, notice, observed) ??
    (hasRoomForConditions(plugin.resource) && {
      conditions: withConditions(
        statusOf(workload).conditions,
        [{ type: 'Failed', status: true, ...notice }],
        observed.now,
      ),
    });
  const failed = fields ? withStatus(workload, fields) : undefined;
  return failed && isFinished(plugin, failed) ? failed : undefined;
}

export function completionTimeOf(child: KubeObject): string | undefined {
  const time = getPath(child, ['status', 'completionTime']);
  return typeof time === 'string' ? time : undefined;
}

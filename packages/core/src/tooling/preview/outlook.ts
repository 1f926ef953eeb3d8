import { equalJson } from '@coxswain/sdk';
import type { AnyPlugin, Child, KubeObject, Observed, Problem, Workload } from '@coxswain/sdk';
import { activate } from '../../plugin/active-plugin.ts';
import { describeChildren } from '../../plugin/children.ts';
import { isPaused, isStarted, isTerminating } from '../../plan/child-state.ts';
import { offlineObserved, type OfflineWorld } from '../offline.ts';
import { planMissingChild } from '../../plan/plan-child.ts';
import { problemFrom } from '../../plugin/problems.ts';
import { isFinished, withStatus } from '../../plugin/status.ts';
import { subjectOf, withSpec, type Subject } from '../../plan/input.ts';

/** What stands between one child and the state that its workload asks for. */
export interface PendingChild {
  kind: Child['kind'];
  name: string;
  /** `held` waits for its turn, and `taken` for its name. The others are work for an operator. */
  step: 'held' | 'taken' | 'create' | 'resume' | 'stop';
}

/** How a stored workload looks to its plugin. */
export interface Outlook {
  state: 'finished' | 'managed-elsewhere' | 'suspended' | 'active';
  /** What its children call for and its status does not have yet. */
  unrecorded?: 'outcome' | 'decision';
  pending: PendingChild[];
  /** Why the plugin cannot describe the children. */
  problem?: Problem;
}

/** Building thousands of bodies would only find the same fault again. */
const MAX_BUILT = 50;

function stepOfStored(
  { suspended, active }: Subject,
  child: Child,
  stored: KubeObject,
): PendingChild['step'][] {
  if (active.plugin.suspension.queuedThroughChild || isTerminating(stored)) return [];
  if (suspended) return isStarted(child.kind, stored) ? ['stop'] : [];
  return isPaused(child.kind, stored) ? [child.held ? 'held' : 'resume'] : [];
}

function pendingOf(subject: Subject, observed: Observed): PendingChild[] {
  const surroundings = {
    stranger: ({ kind, name }: Child) => observed.borrowed(kind, name),
    hasSettled: () => true,
  };
  let built = 0;
  const stepOfMissing = (child: Child): PendingChild['step'][] => {
    if (child.held) return subject.suspended ? [] : ['held'];
    const planned = built++ < MAX_BUILT ? child : { ...child, build: () => ({}) };
    const step = planMissingChild(subject, planned, surroundings);
    if (typeof step !== 'object') return [];
    return ['action' in step ? 'create' : 'taken'];
  };
  return describeChildren(subject, observed).children.flatMap((child) => {
    const stored = observed.child(child.kind, child.name);
    const steps = stored ? stepOfStored(subject, child, stored) : stepOfMissing(child);
    return steps.map((step) => ({ kind: child.kind, name: child.name, step }));
  });
}

/** Leaves out repairs and edits: those depend on settings, which a reader may not share with the operator. */
export function outlookOf(anyPlugin: AnyPlugin, stored: KubeObject, world: OfflineWorld): Outlook {
  const workload = withSpec(stored as Workload);
  const subject = subjectOf(activate(anyPlugin, world), workload);
  const { plugin } = subject.active;
  const state = subject.suspended ? 'suspended' : 'active';
  try {
    if (isFinished(plugin, workload)) return { state: 'finished', pending: [] };
    if (plugin.isManagedElsewhere?.(workload)) return { state: 'managed-elsewhere', pending: [] };
    const observed = offlineObserved(plugin, workload, world);
    const pending = pendingOf(subject, observed);
    const decided = withStatus(workload, plugin.decide?.(workload, observed) ?? {});
    if (isFinished(plugin, withStatus(decided, plugin.status(decided, observed))))
      return { state, pending, unrecorded: 'outcome' };
    const isUndecided = !equalJson(decided.status, workload.status ?? {});
    return { state, pending, unrecorded: isUndecided ? 'decision' : undefined };
  } catch (error) {
    return { state, pending: [], problem: problemFrom(error, plugin.name) };
  }
}

import { findCondition } from './conditions.ts';
import { getPath } from './json.ts';
import type { Observed } from './observed.ts';
import type { KubeObject } from './wire.ts';

/** A failure among a workload's pods. */
export interface PodFailure {
  /** The bare Pod that failed, or the child whose pod did. */
  readonly child: KubeObject;
  /** The kubelet starts the container again in the same pod. */
  readonly isRestarted: boolean;
}

/** How a kind fails in its own terms. History and recovery are the core's, and need none of this to work. */
export interface Failures<T extends KubeObject & { status?: object }, Settings = unknown> {
  /**
   * What the workload's own policy makes of a failure. Recovery leaves one that it `retries` alone until the workload
   * is about to fail, and one for which it `fails` on purpose for good. Default, and on `undefined`: it has no such
   * policy, and recovery begins at once.
   */
  policy?(workload: T, failure: PodFailure, observed: Observed<Settings>): 'retries' | 'fails' | undefined;
  /** The status fields with which it has failed. Default: a true condition `Failed`. */
  fail?(
    workload: T,
    cause: { readonly reason: string; readonly message: string },
    observed: Observed<Settings>,
  ): Partial<NonNullable<T['status']>>;
  /** How often its own policy has restarted it, from its status. Each rise ends an attempt. Default: never. */
  restarts?(workload: T): number;
  /** Text from its status that changes with each report of progress. Default: it gets no reports. */
  progress?(workload: T): string | undefined;
}

/**
 * The condition by which a child has failed, or is about to. A Job has `FailureTarget` at once, and `Failed` only
 * when its last pod has ended.
 */
export function failureConditionOf(
  child: KubeObject,
): { reason?: string; message?: string; lastTransitionTime?: string } | undefined {
  const conditions = getPath(child, ['status', 'conditions']);
  if (!Array.isArray(conditions)) return undefined;
  const [target, failed] = ['FailureTarget', 'Failed'].map((type) =>
    findCondition(conditions as { type: string; status: string; reason?: string }[], type),
  );
  return target?.status === 'True' ? target : failed?.status === 'True' ? failed : undefined;
}

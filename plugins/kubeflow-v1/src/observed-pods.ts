import { findCondition, pods, type Observed, type Pod } from '@coxswain/sdk';
import type { Job, Replica } from './framework.ts';
import { parseReplicaName } from './names.ts';

/** `lost` is a pod that someone else is ending. A failed one is to be `replaced`, is `ignored`, or is `fatal`. */
export type PodState = 'pending' | 'active' | 'succeeded' | 'lost' | 'replaced' | 'ignored' | 'fatal';

export interface ObservedPod extends Replica {
  pod: Pod;
  state: PodState;
}

/** The pods that exist, by name. It walks the pods, so an absurd count costs nothing. */
export function observedPods(job: Job, observed: Observed): ObservedPod[] {
  const roles = new Map(job.roles.map((role) => [role.id, role]));
  return observed
    .children(pods)
    .flatMap((pod) => {
      const { id = '', index = 0 } = parseReplicaName(job, pod.metadata.name) ?? {};
      const role = roles.get(id);
      return role ? { role, index, pod, state: stateOf(job, { role, index }, pod) } : [];
    })
    .sort((left, right) => (left.pod.metadata.name < right.pod.metadata.name ? -1 : 1));
}

/** Leaves out those that a job no longer asks for since it has shrunk. */
export function inState(all: readonly ObservedPod[], ...states: PodState[]): ObservedPod[] {
  return all.filter(({ role, index, state }) => index < role.count && states.includes(state));
}

/** How the main container ended, if it did. */
export function exitOf({
  role,
  pod,
}: Pick<ObservedPod, 'role' | 'pod'>): { exitCode: number; finishedAt?: string } | undefined {
  return pod.status?.containerStatuses?.find(({ name }) => name === role.main?.name)?.state?.terminated;
}

export function stateOf(job: Job, { role }: Replica, pod: Pod): PodState {
  // However a deleted pod exits, that says nothing of the job: it was suspended, moved or drained.
  if (pod.metadata.deletionTimestamp) return 'lost';
  const { phase, conditions } = pod.status ?? {};
  if (phase !== 'Failed')
    return phase === 'Running' ? 'active' : phase === 'Succeeded' ? 'succeeded' : 'pending';
  // The control plane marks a pod before it deletes it. A kubelet that evicts one leaves it, and may have had cause.
  const disruption = findCondition(conditions, 'DisruptionTarget');
  if (disruption?.status === 'True' && disruption.reason !== 'TerminationByKubelet') return 'lost';
  if (role.restartPolicy === 'ExitCode')
    return (exitOf({ role, pod })?.exitCode ?? 128) >= 128 ? 'replaced' : 'fatal';
  const chosen = job.framework.onFailure?.(job, role);
  if (chosen) return chosen === 'fail' ? 'fatal' : 'ignored';
  return role.restartPolicy === 'Never' ? 'fatal' : 'replaced';
}

import { findCondition } from './conditions.ts';
import type { Effect } from './effects.ts';
import type { Pod } from './wire.ts';

/**
 * A warning about the first of these pods that no node takes, or that has a container which cannot start. It has
 * Kubernetes' own reason, such as `Unschedulable` or `ImagePullBackOff`. Return it from `effects`.
 */
export function podWarning(pods: Iterable<Pod>): Effect | undefined {
  for (const { metadata, status = {} } of pods) {
    const scheduled = findCondition(status.conditions, 'PodScheduled');
    const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
    // An ordinary wait, such as ContainerCreating, has no message.
    const { reason, message } =
      scheduled?.reason === 'Unschedulable'
        ? scheduled
        : (containers.find(({ state }) => state?.waiting?.message)?.state?.waiting ?? {});
    if (reason && message) return { type: 'warning', reason, message: `Pod ${metadata.name}: ${message}` };
  }
  return undefined;
}

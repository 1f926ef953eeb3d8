import { pods, type KubeObject } from '@coxswain/sdk';
import { targetOf, type EvictWrite } from '../plan/writes.ts';
import { stamp } from './history.ts';
import { isPastGrace } from './pod-facts.ts';
import { nodeCheckOf, type Scene } from './scene.ts';
import { RECHECK_MS } from './timings.ts';

/** A pod on a lost node never ends by itself. Its process may still run there, so this needs the operator's setting. */
export function forcedDeletionsOf(scene: Scene): EvictWrite[] {
  const { settings, alarm, units } = scene;
  const { forceDeleteAfterMs } = settings;
  if (forceDeleteAfterMs === undefined) return [];
  const isLost = nodeCheckOf(scene, RECHECK_MS);
  return units
    .flatMap((unit) => unit.pods)
    .flatMap(({ metadata, deletion, node, isGone }): EvictWrite | [] => {
      // With no grace period left, only a finalizer holds it.
      if (!deletion || !node || isGone || isPastGrace(deletion)) return [];
      if (!alarm.hasPassed(deletion.requestedAt + forceDeleteAfterMs) || !isLost(node)) return [];
      const message = `Pod ${metadata.name} is deleted by force, because its node ${node} is unreachable or gone. Its process may still run there.`;
      const condition = {
        type: 'DisruptionTarget',
        status: 'True',
        reason: 'NodeLost',
        message,
        lastTransitionTime: stamp(alarm.now),
      };
      const target = targetOf(
        pods,
        { apiVersion: 'v1', kind: 'Pod', metadata } as KubeObject,
        `its node ${node} is lost`,
      );
      return {
        action: 'evict',
        ...target,
        condition,
        isForced: true,
        event: { reason: 'PodDeletedByForce', message },
      };
    });
}

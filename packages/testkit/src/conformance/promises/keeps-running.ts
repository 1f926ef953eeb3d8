import { isLive } from '../../nodes/pod-match.ts';
import { runTrial } from '../run-trial.ts';
import { nameOf } from '../scene.ts';
import type { Setting } from '../trial.ts';

/** For a kind that never finishes. The witness sees any outcome, however brief. */
export function keepsRunning(setting: Setting): Promise<void> {
  return runTrial(setting, 'its pods succeed, and it loses its children', async (trial) => {
    await trial.run('reserved');
    const ended = trial.scene.pods.filter(isLive);
    trial.note('let its pods succeed');
    await Promise.all(ended.map((pod) => trial.rig.cluster.nodes.finish(pod)));
    await trial.until(() =>
      trial.scene.pods
        .filter((pod) => isLive(pod) && ended.some(({ metadata }) => metadata.uid === pod.metadata.uid))
        .map((pod) => `${nameOf(pod)} does not end`),
    );
    await trial.settle('running');
    for (const child of trial.scene.children) await trial.delete(child);
    await trial.settle('running');
  });
}

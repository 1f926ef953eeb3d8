// What scenarios do with a submitted workload, whatever its kind.
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import type { Run, Scene } from '../../../../packages/cli/test/support/kueue-scene.ts';

/** Waits until its status says that it does not run. */
export function showsStopped(run: Run) {
  const { isStopped } = run.scene.kind;
  if (!isStopped) return run.shows('Suspended');
  return eventually(async () => expect(await run.read()).to.satisfy(isStopped));
}

/** Waits for a Warning with this reason, and gives its message. */
export function warns(run: Run, reason: string): Promise<string> {
  return eventually(async () => {
    const warnings = (await run.scene.cluster.events(run.object)).filter(({ type }) => type === 'Warning');
    expect(warnings.map((warning) => warning.reason)).to.include(reason);
    return warnings.find((warning) => warning.reason === reason).message;
  });
}

/** Submits a workload with another number of pods than the scene's. */
export async function submitSized(scene: Scene, name: string, podCount: number): Promise<Run> {
  const edit = ({ spec }) => Object.assign(spec, scene.kind.sizeOf(podCount));
  return Object.assign(await scene.submit(name, { edit }), { podCount });
}

export async function resize(run: Run, podCount: number) {
  await run.patch({ spec: run.scene.kind.sizeOf(podCount) });
  run.podCount = podCount;
}

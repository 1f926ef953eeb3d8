import type { PassState } from './pass-state.ts';

const OWNER_RECHECK_MS = 250;
/** An owner need not finish with its child. */
const OWNER_PATIENCE_MS = 30_000;

/** Deletes a workload whose time is up, or asks for a pass when it will be. */
export async function expire(pass: PassState, expiresAt: Date): Promise<void> {
  const { dependencies, plugin, workload, memory, signal } = pass;
  const remaining = expiresAt.getTime() - Date.now();
  if (!(remaining <= 0)) return pass.lookAgain(remaining);

  // An owner that has not stored this outcome would, after a crash, find no child and run it again.
  memory.expiredAt ??= performance.now();
  const mayWait = performance.now() - memory.expiredAt < OWNER_PATIENCE_MS;
  if (mayWait && dependencies.hasUnfinishedOwner(workload)) return pass.lookAgain(OWNER_RECHECK_MS);

  if (!(await pass.confirmCurrent())) return;
  const options = { propagation: 'Foreground', signal } as const;
  const lingering = await dependencies.client.delete(plugin.resource, workload.metadata, options);
  if (lingering) dependencies.workloads.recordWrite(lingering, plugin.name);
}

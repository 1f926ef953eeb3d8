import { controllerUidOf } from '@coxswain/sdk';
import { assertNone } from '../../assert-none.ts';
import { storedHistoryOf } from '../../history.ts';
import { nameOf, type Managed, type Scene } from '../../scene.ts';
import type { Trial } from '../../trial.ts';
import { failUnseen, hasOutcome, hasVictim, uidOf } from './failure.ts';

/** Without the annotation, a child goes only because its plugin has ended the workload or wants it gone. */
export async function unasked(trial: Trial): Promise<void> {
  await trial.run('spot');
  if (!hasVictim(trial)) return;
  await failUnseen(trial);
  // A scene shows a plugin the cluster as it is when asked, so this must come before any operator acts.
  const { scene } = trial;
  const wanted = scene.managed.flatMap((managed) => wantedBy(scene, managed));
  const since = trial.proxy.writes.length;
  // The first stores what it makes of the failure, and the second acts on that.
  await trial.review();
  await trial.review();
  const { recoveries = 0, infrastructureRecoveries = 0 } = storedHistoryOf(trial)?.totals ?? {};
  if (recoveries + infrastructureRecoveries > 0)
    throw new Error('it was recovered, and nobody asked for that');
  if (trial.scene.managed.some(hasOutcome)) return;
  assertNone(unwantedDeletions(trial, wanted, since));
}

function* unwantedDeletions({ proxy }: Trial, wanted: Scene['members'], since: number): Iterable<string> {
  const deletions = proxy.writes.slice(since).filter(({ verb }) => verb === 'delete');
  for (const { kind, object } of wanted) {
    if (deletions.some(({ resource, name }) => resource === kind.plural && name === object.metadata.name))
      yield `${nameOf(object)} was deleted, and neither an annotation nor its plugin asked for that`;
  }
}

/** None if the plugin has a restart of its own to decide on, or already replaces a child. */
function wantedBy(scene: Scene, managed: Managed): Scene['members'] {
  const { plugin, workload } = managed;
  const observed = scene.observedBy(managed);
  const listed = [...plugin.children(workload, observed)];
  if (plugin.decide?.(workload, observed) ?? listed.some(({ outdated }) => outdated)) return [];
  return scene.members.filter(
    ({ kind, object }) =>
      controllerUidOf(object) === uidOf(workload) &&
      listed.some((child) => child.kind.kind === kind.kind && child.name === object.metadata.name),
  );
}

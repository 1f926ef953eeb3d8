import type { Manifest, Workload } from '@coxswain/sdk';
import { isRefusal } from './queue.ts';
import { editForRoll, hasOtherTemplates, rollingChildren } from './scaled.ts';
import { nameOf, type Member } from './scene.ts';
import type { Trial } from './trial.ts';

/** Edits a running workload as its owner would. Gives the children that must roll, as they were before. */
export async function startRoll(trial: Trial): Promise<Member[]> {
  const { scene, subject } = trial;
  const before = scene.render();
  trial.note('its owner edits its pod templates');
  await trial
    .edit({ kind: subject.plugin.resource, object: scene.top.workload }, (draft) =>
      editForRoll(subject, draft as Workload),
    )
    .catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      throw new Error(`the edit of the running sample is refused; give the option edit: ${error.message}`);
    });
  trial.queue.isAtRest = false;
  const after = trial.scene.render();
  const due = rollingChildren(scene).filter(({ kind, object }) => {
    const isIt = (manifest: Manifest): boolean => nameOf(manifest) === nameOf(object);
    return hasOtherTemplates(kind, before.find(isIt) ?? object, after.find(isIt));
  });
  if (due.length === 0) {
    throw new Error(
      "an edit of the sample changes no running child's pod template. Pass the workload's pod annotations on, or give the option edit",
    );
  }
  return due;
}

/** Those of them that no longer have the templates that they had. */
export function editedAmong({ scene }: Trial, due: readonly Member[]): Member[] {
  return due.filter(({ kind, object }) => {
    const now = scene.children.find((child) => child.object.metadata.uid === object.metadata.uid);
    return hasOtherTemplates(kind, object, now?.object);
  });
}

/** Edits a running workload, and waits until each child has taken the edit. */
export async function roll(trial: Trial): Promise<void> {
  // A kind may own Deployments, and the sample have none.
  if (rollingChildren(trial.scene).length === 0) return;
  await untilEdited(trial, await startRoll(trial));
}

export async function untilEdited(trial: Trial, due: readonly Member[]): Promise<void> {
  await trial.until(() => {
    const edited = editedAmong(trial, due);
    return due
      .filter((child) => !edited.includes(child))
      .map(({ object }) => `${nameOf(object)} does not take the edit`);
  });
}

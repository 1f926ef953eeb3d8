import { assertNone } from '../../assert-none.ts';
import { isKeptWhileStopped, rollsEdits } from '../../declared.ts';
import {
  copiableChildren,
  createStranger,
  lostMarks,
  mark,
  writesTo,
  type Mark,
} from '../../other-writer.ts';
import { isRefusal } from '../../queue.ts';
import { allOf, runTrial } from '../../run-trial.ts';
import type { Member } from '../../scene.ts';
import { isQueued } from '../../subject.ts';
import { under, type Setting, type Trial } from '../../trial.ts';
import { deferredEdits, missedReadmission } from './edits.ts';
import { othersPlacement } from './placement.ts';
import { oneAtATime } from './roll.ts';
import { usersOwnObjects } from './users-own.ts';

export async function handsOff(setting: Setting): Promise<void> {
  const defersEdits = setting.subject.plugin.suspension.liveEdits === 'defer';
  await allOf([
    runTrial(setting, "another writer's keys, through a move and the finish", othersKeys),
    runTrial(setting, "another owner's copies of its children, through a whole life", othersObjects),
    runTrial(
      under('pin-to-pool', setting),
      'the placement that a policy adds, through a move',
      othersPlacement,
    ),
    runTrial(setting, "a user's own objects that name it as their controller", usersOwnObjects),
    ...(isQueued(setting.subject)
      ? [runTrial(setting, 'the reason for ending pods after an unseen readmission', missedReadmission)]
      : []),
    ...(rollsEdits(setting.subject)
      ? [runTrial(setting, 'an edit rolls through one child at a time', oneAtATime)]
      : []),
    ...(defersEdits ? [runTrial(setting, 'two edits while the operator is down', deferredEdits)] : []),
  ]);
}

async function othersKeys(trial: Trial): Promise<void> {
  await trial.operator.start();
  await trial.create();
  await trial.settle(trial.firstState);
  const marks: Mark[] = [];
  // Before its first start is the one time at which every Kubernetes lets a Job's template change.
  for (const child of trial.scene.children.filter(({ kind }) => isKeptWhileStopped(kind))) {
    try {
      marks.push(await mark(trial, child, 'templates'));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
  await trial.admit('spot');
  assertNone(lostMarks(trial, marks));

  const { top, members } = trial.scene;
  for (const member of [...members, { kind: top.plugin.resource, object: top.workload }]) {
    marks.push(await mark(trial, member, 'metadata'));
  }
  await trial.move('reserved');
  assertNone(lostMarks(trial, marks));
  await trial.finish();
  await trial.review();
  assertNone(lostMarks(trial, marks));
}

async function othersObjects(trial: Trial): Promise<void> {
  await trial.operator.start();
  await trial.create();
  await trial.settle(trial.firstState);
  const strangers: Member[] = [];
  for (const [index, child] of copiableChildren(trial).entries()) {
    strangers.push(await createStranger(trial, child, `stranger-${index}`));
  }
  await trial.admit('spot');
  await trial.move('reserved');
  await trial.finish();
  await trial.review();
  assertNone(writesTo(trial, strangers));
}

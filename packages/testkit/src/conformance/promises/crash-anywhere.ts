import { equalJson } from '@coxswain/sdk';
import { rollsEdits } from '../declared.ts';
import { disturbEveryWrite, type Phase } from '../disturbed-runs.ts';
import type { FaultPoints } from '../environment.ts';
import { roll } from '../roll.ts';
import { allOf } from '../run-trial.ts';
import { timeless } from '../status.ts';
import { isQueued, type Subject } from '../subject.ts';
import type { Setting, Trial } from '../trial.ts';
import { crashInCalls } from './crash-in-calls.ts';

function statusOf({ scene }: Trial): unknown {
  return timeless(scene.top.workload.status);
}

const QUEUEING: readonly Phase[] = [
  { name: 'admit', act: ({ queue }) => queue.admit('spot'), endsIn: 'running' },
  { name: 'evict', act: ({ queue }) => queue.evict(), endsIn: 'stopped' },
  { name: 'readmit', act: ({ queue }) => queue.admit('reserved'), endsIn: 'running' },
];
const ROLL: Phase = {
  name: 'roll',
  act: roll,
  endsIn: 'running',
  // Counts dip during a roll and come back, and a reconcile may miss that.
  fleeting(trial) {
    const before = statusOf(trial);
    return ({ subresource }) => subresource === 'status' && equalJson(before, statusOf(trial));
  },
};
const FINISH: Phase = { name: 'finish', act: (trial) => trial.finish(), endsIn: 'finished' };

function phasesOf(subject: Subject): Phase[] {
  return [
    { name: 'create', act: (trial) => trial.create(), endsIn: isQueued(subject) ? 'stopped' : 'running' },
    ...(isQueued(subject) ? QUEUEING : []),
    ...(rollsEdits(subject) ? [ROLL] : []),
    ...(subject.neverFinishes ? [] : [FINISH]),
  ];
}

export async function crashAnywhere(setting: Setting): Promise<FaultPoints | void> {
  const [points] = await allOf<FaultPoints | void>([
    disturbEveryWrite(setting, phasesOf(setting.subject)),
    crashInCalls(setting),
  ]);
  return points;
}

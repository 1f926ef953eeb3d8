import { clone, findCondition, setPath } from '@coxswain/sdk';
import { QUEUE_NAME } from '../../kueue/admission.ts';
import type { Pool } from '../admissions.ts';
import { disturbEveryWrite, type Phase } from '../disturbed-runs.ts';
import type { FaultPoints } from '../environment.ts';
import { has, kueueWorkloads, type KueueWorkload } from '../quota/kueue-api.ts';
import * as kueue from '../quota/kueue-side.ts';
import { nameOf } from '../scene.ts';
import type { Subject } from '../subject.ts';
import type { Setting, Trial } from '../trial.ts';

/** Kueue evicts a Workload whose pods are not reported ready. */
function* reportsReady({ status }: KueueWorkload, wanted: 'True' | 'False'): Iterable<string> {
  if (findCondition(status?.conditions, 'PodsReady')?.status !== wanted)
    yield `its Workload lacks the condition PodsReady ${wanted}`;
}

function endingIn(endsIn: 'running' | 'stopped', is: kueue.Expectation): Pick<Phase, 'endsIn' | 'expects'> {
  const ready = endsIn === 'running' ? 'True' : 'False';
  const expectation: kueue.Expectation = (workload) => [...is(workload), ...reportsReady(workload, ready)];
  return { endsIn, expects: (trial) => kueue.complaintsOfKueue(trial, expectation) };
}

const IN_LINE = endingIn('stopped', kueue.isInLine);
const RUNNING = endingIn('running', kueue.isReserved);

async function admitTo(trial: Trial, pool: Pool): Promise<void> {
  await kueue.reserve(trial, pool);
  await kueue.admit(trial);
}

async function suspend(trial: Trial): Promise<void> {
  await trial.setSuspended(true);
  await kueue.evictOnceInactive(trial);
}

async function resume(trial: Trial): Promise<void> {
  await trial.setSuspended(false);
  await kueue.requeueOnceActive(trial);
  await admitTo(trial, 'spot');
}

const QUEUEING: readonly Phase[] = [
  { name: 'queue', act: (trial) => trial.create(), ...IN_LINE },
  { name: 'reserve', act: (trial) => kueue.reserve(trial, 'spot'), ...endingIn('stopped', kueue.isReserved) },
  { name: 'admit', act: kueue.admit, ...RUNNING },
  { name: 'preempt', act: kueue.preempt, ...IN_LINE },
  { name: 'readmit', act: (trial) => admitTo(trial, 'reserved'), ...RUNNING },
  { name: 'suspend', act: suspend, ...endingIn('stopped', kueue.isReleased) },
  { name: 'resume', act: resume, ...RUNNING },
];

const FINISH: Phase = {
  name: 'finish',
  act: (trial) => trial.finish(),
  endsIn: 'finished',
  expects: (trial) =>
    kueue.complaintsOfKueue(trial, (workload) =>
      has(workload, 'Finished') ? [] : ['it has finished, and its Workload still holds quota'],
    ),
};

const DELETE: Phase = {
  name: 'delete',
  act(trial) {
    const { plugin, neverFinishes } = trial.subject;
    // The garbage collector takes the Workload and the running pods in no order.
    if (neverFinishes) trial.witness.quota?.close();
    return trial.delete({ kind: plugin.resource, object: trial.scene.top.workload });
  },
  endsIn: 'deleted',
  expects: ({ rig, namespace }) =>
    rig.mirror.list(kueueWorkloads, namespace).map((left) => `${nameOf(left)} is left after the deletion`),
  // Without a finalizer, the operator writes only if it hears of the garbage collector's work before the deletion.
  fleeting: (trial) => () => !trial.subject.plugin.finalize,
};

function inQueue(subject: Subject): Subject {
  const workload = clone(subject.workload);
  setPath(workload, ['metadata', 'labels', QUEUE_NAME], kueue.QUEUE);
  return { ...subject, workload };
}

/** The witness holds the pods to the quota at every moment. The phases say what Kueue must find at their ends. */
export function quotaIsTrue(setting: Setting): Promise<FaultPoints | void> {
  const phases = [...QUEUEING, ...(setting.subject.neverFinishes ? [] : [FINISH]), DELETE];
  return disturbEveryWrite({ ...setting, subject: inQueue(setting.subject) }, phases);
}

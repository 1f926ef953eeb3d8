// Crash anywhere, for what a plugin does outside the cluster and at a deletion.
import { equalJson, pods, type Workload } from '@coxswain/sdk';
import { FAULTS, type Aim } from '../fault-points.ts';
import { allOf, describeWrite, runTrial } from '../run-trial.ts';
import { nameOf } from '../scene.ts';
import { differences, portableText, type Snapshot } from '../snapshot.ts';
import type { Setting, Trial } from '../trial.ts';

const UNDISTURBED = 'an undisturbed run';

/** What an undisturbed run left outside, and what its deletion wrote. */
interface Recording {
  atEnd: Snapshot;
  afterDeletion: Snapshot;
  calls: Set<string>;
  writes: string[];
}

export async function crashInCalls(setting: Setting): Promise<void> {
  const { actions, finalize } = setting.subject.plugin;
  if (!actions && !finalize) return;
  const recording = await runTrial(setting, 'an undisturbed run, up to its deletion', record);
  await allOf([
    ...FAULTS.map((fault) =>
      runTrial(setting, `a ${fault} at each outside call, and at each write of the deletion`, (trial) =>
        repeat(trial, recording, fault),
      ),
    ),
    ...(actions && finalize
      ? [
          runTrial(setting, 'a deletion before the result of an action is stored', (trial) =>
            deleteUnrecorded(trial, recording),
          ),
        ]
      : []),
  ]);
}

async function outsideOf(trial: Trial, workload: Workload): Promise<Snapshot> {
  const held = { 'what the outside service holds': await trial.subject.outside?.(workload) };
  return JSON.parse(portableText(trial, JSON.stringify(held))) as Snapshot;
}

async function live(trial: Trial): Promise<Workload> {
  await trial.run('spot');
  await trial.finish();
  return trial.scene.top.workload;
}

async function remove(trial: Trial, workload: Workload): Promise<void> {
  await trial.delete({ kind: trial.subject.plugin.resource, object: workload });
  await trial.until(() =>
    trial.rig.mirror.list(pods, trial.namespace).map((pod) => `${nameOf(pod)} is left`),
  );
}

async function record(trial: Trial): Promise<Recording> {
  const calls = new Set<string>();
  trial.operator.calls.afterCall = (title) => calls.add(title);
  const workload = await live(trial);
  const atEnd = await outsideOf(trial, workload);
  const before = trial.proxy.writes.length;
  await remove(trial, workload);
  const writes = trial.proxy.writes.slice(before).map((write) => portableText(trial, describeWrite(write)));
  return { atEnd, afterDeletion: await outsideOf(trial, workload), calls, writes };
}

async function repeat(trial: Trial, recording: Recording, fault: Aim['fault']): Promise<void> {
  const { operator, proxy } = trial;
  const untried = new Set(recording.calls);
  operator.calls.afterCall = (title) => {
    if (!untried.delete(title)) return;
    trial.note(`a ${fault} after the ${title}`);
    if (fault === 'crash') operator.crash().catch(() => undefined);
    throw new Error('the reply was lost');
  };
  const workload = await live(trial);
  await expectOutside(trial, workload, recording.atEnd);
  for (const write of new Set(recording.writes)) {
    proxy.inject(
      (request) => request.isWrite && portableText(trial, describeWrite(request)) === write,
      fault === 'crash' ? operator.crashing : { type: 'lose-reply' },
      { times: 1 },
    );
  }
  await remove(trial, workload);
  await expectOutside(trial, workload, recording.afterDeletion);
}

/** `finalize` must find what an action made although status does not name it. */
async function deleteUnrecorded(trial: Trial, { afterDeletion }: Recording): Promise<void> {
  const titles = new Set<string>();
  trial.operator.calls.afterCall = (title) => {
    if (!title.startsWith('action')) return;
    titles.add(title);
    throw new Error('the reply was lost');
  };
  await trial.create();
  const { workload } = trial.scene.top;
  const atFirst = await outsideOf(trial, workload);
  await trial.operator.start();
  await trial.until(() => (titles.size > 0 ? [] : trial.complaintsAgainst(trial.firstState)));
  await remove(trial, workload);
  // An action may leave something for good, so nothing at all being left passes too.
  await trial.until(async () => {
    const left = await outsideOf(trial, workload);
    return equalJson(left, atFirst) ? [] : differences(left, afterDeletion, UNDISTURBED);
  });
}

function expectOutside(trial: Trial, workload: Workload, expected: Snapshot): Promise<void> {
  return trial.until(async () => differences(await outsideOf(trial, workload), expected, UNDISTURBED));
}

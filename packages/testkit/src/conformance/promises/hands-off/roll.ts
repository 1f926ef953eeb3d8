import type { Pod } from '@coxswain/sdk';
import { isLive } from '../../../nodes/pod-match.ts';
import { assertNone } from '../../assert-none.ts';
import { lostMarks, mark, type Mark } from '../../other-writer.ts';
import { editedAmong, startRoll } from '../../roll.ts';
import { rollingChildren } from '../../scaled.ts';
import { nameOf, type Member } from '../../scene.ts';
import type { Trial } from '../../trial.ts';

const uidOf = ({ object }: Member): string => object.metadata.uid;

/** New pods are kept from starting, so that each child stays in its turn for as long as the trial looks. */
export async function oneAtATime(trial: Trial): Promise<void> {
  await trial.run('spot');
  // A kind may own Deployments, and the sample have none.
  if (rollingChildren(trial.scene).length === 0) return;
  const marks: Mark[] = [];
  // As `kubectl rollout restart` does.
  for (const child of rollingChildren(trial.scene)) marks.push(await mark(trial, child, 'templates'));
  await trial.settle('running');

  const { scene } = trial;
  const oldPods = new Map(rollingChildren(scene).map((child) => [child, scene.podsOf(child).filter(isLive)]));
  const rolled = new Set<string>();
  const hold = (): (() => void) => {
    const released = new Set(rolled);
    return trial.rig.cluster.nodes.hold(
      (pod) => pod.metadata.namespace === trial.namespace && isHeld(trial, pod, released),
    );
  };
  let release = hold();
  try {
    const due = await startRoll(trial);
    while (rolled.size < due.length) {
      const inTurn = await nextInTurn(trial, due, rolled);
      rolled.add(uidOf(inTurn));
      assertNone(lossesOutOfTurn(trial, oldPods, rolled));
      const releaseEarlier = release;
      release = hold();
      releaseEarlier();
      await trial.operator.start();
    }
  } finally {
    release();
  }
  await trial.settle('running');
  assertNone(lossesOutOfTurn(trial, oldPods, rolled));
  assertNone(lostMarks(trial, marks));
  await trial.untilEvent(trial.scene.top.workload, 'Normal', 'RollingUpdate');
}

function isHeld({ scene }: Trial, pod: Pod, released: ReadonlySet<string>): boolean {
  const owner = pod.metadata.ownerReferences?.[0];
  // The mirror may not show a new ReplicaSet yet, but its name starts with that of its Deployment.
  const child = rollingChildren(scene).find(
    ({ object: { metadata } }) =>
      owner?.uid === metadata.uid ||
      (owner?.kind === 'ReplicaSet' && owner.name.replace(/-[^-]*$/, '') === metadata.name),
  );
  return child !== undefined && !released.has(uidOf(child));
}

/** Waits for one more child to take the edit, and gives a new operator the chance to go on too early. */
async function nextInTurn(
  trial: Trial,
  due: readonly Member[],
  rolled: ReadonlySet<string>,
): Promise<Member> {
  const inTurn = (): Member[] => editedAmong(trial, due).filter((child) => !rolled.has(uidOf(child)));
  const hasBegun = (child: Member): boolean =>
    !trial.scene.children.some((each) => uidOf(each) === uidOf(child)) ||
    trial.scene.podsOf(child).some(({ status }) => status?.phase === 'Pending');
  await trial.until(() =>
    inTurn().some(hasBegun) ? [] : ['no further child takes the edit and makes a new pod'],
  );
  await trial.review();
  const [first, second] = inTurn() as [Member, ...Member[]];
  if (second)
    throw new Error(`${nameOf(first.object)} and ${nameOf(second.object)} took the edit at the same time`);
  return first;
}

function* lossesOutOfTurn(
  { scene }: Trial,
  oldPods: ReadonlyMap<Member, readonly Pod[]>,
  rolled: ReadonlySet<string>,
): Iterable<string> {
  const live = new Set(scene.pods.filter(isLive).map(({ metadata }) => metadata.uid));
  for (const [child, pods] of oldPods) {
    const now = scene.children.find((each) => uidOf(each) === uidOf(child));
    if (!now || now.object.metadata.deletionTimestamp) yield `an edit deleted ${nameOf(child.object)}`;
    if (rolled.has(uidOf(child))) continue;
    for (const pod of pods) if (!live.has(pod.metadata.uid)) yield `an edit ended ${nameOf(pod)} out of turn`;
  }
}

import type { KubeObject, Pod } from '@coxswain/sdk';
import { isLive } from '../../../nodes/pod-match.ts';
import { assertNone } from '../../assert-none.ts';
import { isKeptWhileStopped, podTemplatesIn } from '../../declared.ts';
import { pinOf } from '../../policies.ts';
import { nameOf, type Member, type Scene } from '../../scene.ts';
import type { Trial } from '../../trial.ts';

/** Under the policy `pin-to-pool`. The witness sees to it that the earlier admission's keys are gone. */
export async function othersPlacement(trial: Trial): Promise<void> {
  await trial.run('spot');
  assertNone(lostPins(trial));
  await trial.move('reserved');
  assertNone(lostPins(trial));
}

function* lostPins({ scene, witness }: Trial): Iterable<string> {
  const live = new Set(scene.pods.filter(isLive).map(({ metadata }) => metadata.uid));
  // As they were made, since their gates have been lifted by now.
  for (const pod of witness.pods.filter(({ metadata }) => live.has(metadata.uid))) {
    for (const { kind, object } of ownersOf(pod, scene)) {
      if (!isKeptWhileStopped(kind) || podTemplatesIn(kind, object).length === 0) continue;
      for (const field of fieldsWithout(pinOf(kind), pod)) {
        yield `${nameOf(pod)} lacks the ${field} that a policy gave ${nameOf(object)}`;
      }
    }
  }
}

function ownersOf(object: KubeObject, scene: Scene): Member[] {
  const owner = scene.members.find((member) => member.object.metadata.uid === scene.makerOf(object));
  return owner ? [owner, ...ownersOf(owner.object, scene)] : [];
}

function* fieldsWithout(pin: string, { spec }: Pod): Iterable<string> {
  if (!spec.nodeSelector?.[pin]) yield 'node selector';
  if (!spec.tolerations?.some(({ key }) => key === pin)) yield 'toleration';
  if (!spec.schedulingGates?.some(({ name }) => name === pin)) yield 'scheduling gate';
}

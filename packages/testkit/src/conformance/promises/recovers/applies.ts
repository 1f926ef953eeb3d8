import { hasRoomForConditions, runsPods } from '@coxswain/core/internal';
import { isResource, jobs, pods, timestamp, type ChildKind, type Plugin } from '@coxswain/sdk';
import { ownedKindsOf } from '../../declared.ts';
import { outcomeOf } from '../../outcome.ts';
import type { Managed } from '../../scene.ts';
import type { Subject } from '../../subject.ts';

/** The controller of any other kind replaces a failed pod for ever. */
export function canFail({ group, kind }: ChildKind): boolean {
  return [pods, jobs].some((each) => each.group === group && each.kind === kind);
}

/** `undefined` if the kind can fail and be recovered. */
export function whyNoRecovery(subject: Subject): string | undefined {
  if (subject.neverFinishes) return 'the kind never finishes, so it cannot fail';
  const kindsOf = (plugin: Plugin): ChildKind[] =>
    ownedKindsOf(subject, plugin).filter(
      (kind) => runsPods(kind) && !subject.plugins.some(({ resource }) => resource.kind === kind.kind),
    );
  for (const plugin of subject.plugins) {
    const opaque = kindsOf(plugin).find(
      (kind) => plugin.suspension.queuedThroughChild === true || isResource(kind),
    );
    if (opaque) return `recovery is off, because its ${opaque.kind} is in another controller's hands`;
  }
  return subject.plugins.flatMap(kindsOf).some(canFail) ? undefined : 'it owns no Job and no bare Pod';
}

/** Whether it has terms in which the operator can fail it. Without them, only its own policy ends it. */
export function canBeFailed({ plugin, workload }: Managed): boolean {
  if (plugin.failures?.fail) return true;
  const lastTransitionTime = timestamp(new Date());
  const conditions = [{ type: 'Failed', status: 'True', reason: 'Failed', message: '', lastTransitionTime }];
  const failed = { ...workload, status: { ...workload.status, conditions } };
  return hasRoomForConditions(plugin.resource) && outcomeOf(plugin, failed) !== undefined;
}

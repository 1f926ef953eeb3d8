import type { ChildKind } from '@coxswain/sdk';
import { isSuspendable } from '@coxswain/sdk/internal';
import type { ActivePlugin } from './active-plugin.ts';

const RECREATE = "lifecycle: { type: 'recreate' }";

/** The kinds of Kubernetes that run pods, and how each can be stopped. */
const FIXES = new Map([
  ['apps/Deployment', 'own deployments from @coxswain/sdk in its place'],
  ['apps/StatefulSet', 'own statefulSets from @coxswain/sdk in its place'],
  ['apps/DaemonSet', `give the kind ${RECREATE}`],
  ['apps/ReplicaSet', `own deployments from @coxswain/sdk in its place, or give the kind ${RECREATE}`],
  ['batch/Job', 'own jobs from @coxswain/sdk in its place'],
  ['batch/CronJob', `give the kind ${RECREATE}`],
  ['/Pod', 'own pods from @coxswain/sdk in its place'],
]);

function fixFor(kind: ChildKind): string | undefined {
  if (kind.lifecycle) return undefined;
  const general = kind.templates && "give the kind a lifecycle of type 'suspend', 'scale' or 'recreate'";
  return FIXES.get(`${kind.group}/${kind.kind}`) ?? general;
}

/** A warning for each kind of child that runs pods and that a suspend would leave running. Such a plugin still loads. */
export function unstoppableChildWarnings({ plugin, owns }: ActivePlugin): string[] {
  if (!isSuspendable(plugin)) return [];
  return owns.flatMap((kind, index) => {
    const fix = fixFor(kind);
    return fix
      ? `plugin ${plugin.name}: owns[${index}]: ${kind.kind} has no lifecycle, so its pods run on through a suspend; ${fix}`
      : [];
  });
}

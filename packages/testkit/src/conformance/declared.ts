import { offlineContext } from '@coxswain/core/internal';
import type { OfflineWorld } from '@coxswain/core';
import { getPath } from '@coxswain/sdk';
import type { ApiKind, ChildKind, Configured, KubeObject, PlacedTemplate, Plugin } from '@coxswain/sdk';
import type { Subject } from './subject.ts';

export function configurationOf({ settings, featureGates }: Subject, plugin: Plugin): OfflineWorld {
  return { settings: settings?.[plugin.name], gates: featureGates };
}

function resolve<Item>(
  subject: Subject,
  plugin: Plugin,
  declared: Configured<readonly Item[], unknown> = [],
): readonly Item[] {
  if (typeof declared !== 'function') return declared;
  return declared(offlineContext(plugin, '', configurationOf(subject, plugin)));
}

export function ownedKindsOf(subject: Subject, plugin: Plugin): readonly ChildKind[] {
  return resolve(subject, plugin, plugin.owns);
}

export function readKindsOf(subject: Subject, plugin: Plugin): ApiKind[] {
  return resolve(subject, plugin, plugin.reads).map(({ kind }) => kind);
}

/** The path of a child's suspend field, if it has one. */
export function suspendPathOf({ lifecycle }: ChildKind): string[] | undefined {
  return lifecycle?.type === 'suspend' ? lifecycle.field.split('.') : undefined;
}

/** The path of a child's count of replicas, if it has one. */
export function countPathOf({ lifecycle }: ChildKind): string[] | undefined {
  return lifecycle?.type === 'scale' ? lifecycle.field.split('.') : undefined;
}

/** Whether a child keeps its identity through a suspension, and so what others wrote into its templates. */
export function isKeptWhileStopped(kind: ChildKind): boolean {
  return (suspendPathOf(kind) ?? countPathOf(kind)) !== undefined;
}

/** Whether an edit of the running workload rolls through some of its children. */
export function rollsEdits(subject: Subject): boolean {
  const { plugin } = subject;
  return plugin.suspension.liveEdits !== 'defer' && ownedKindsOf(subject, plugin).some(countPathOf);
}

export function podTemplatesIn(kind: ChildKind, child: KubeObject): PlacedTemplate[] {
  return (kind.templates?.(child) ?? [])
    .filter((slot) => slot.of === 'pod')
    .map(({ path }) => getPath(child, path) as PlacedTemplate);
}

/** The path of the suspend field in a plugin's own workloads. */
export function suspendPathIn({ suspension }: Plugin): string[] {
  return (suspension.field as string).split('.');
}

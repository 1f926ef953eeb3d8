import { nodes, pods } from '@coxswain/sdk';
import type { ChildKind, Lookup, Permission, Plugin } from '@coxswain/sdk';
import type { ActivePlugin } from '../../plugin/active-plugin.ts';
import { queueingOf } from '../../queue/queueing.ts';
import type { RecoverySettings } from '../../recovery/policy.ts';
import { workloadHistories } from '../../recovery/resource.ts';
import { podRecognitionOf } from '../../recovery/units.ts';
import { need, READ } from './rules.ts';
import type { Need } from './rules.ts';

function forWorkloads(plugin: Plugin): Need[] {
  const { resource } = plugin;
  return [
    need(plugin.expiresAt ? [...READ, 'delete'] : READ, resource),
    ...(plugin.finalize ? [need(['patch'], resource)] : []),
    need(['patch'], resource, 'status'),
    // Never called, but some clusters ask for it of whoever sets `blockOwnerDeletion`.
    need(['update'], resource, 'finalizers'),
  ];
}

function forChild(kind: ChildKind): Need[] {
  const clearsStatus = kind.lifecycle?.type === 'suspend' && Boolean(kind.lifecycle.clearedStatus?.length);
  return [
    need([...READ, 'create', 'patch', 'delete'], kind),
    ...(clearsStatus ? [need(['patch'], kind, 'status')] : []),
    ...(kind.lifecycle?.type === 'scale' && kind.lifecycle.stuckPods
      ? [need(['list', 'watch', 'delete'], pods), need(['patch'], pods, 'status')]
      : []),
  ];
}

function forLookup({ kind, uncached }: Lookup): Need {
  return need(uncached ? ['get'] : READ, kind);
}

function forQueue(active: ActivePlugin): Need[] {
  const { reads, keeper } = queueingOf(active.plugin);
  const needs = reads.map(({ kind }) => need([...READ, 'patch'], kind));
  if (!keeper) return needs;
  const { kind } = keeper.lookup;
  return [
    ...needs,
    need(['create', 'delete'], kind),
    // For a dry run, and for a stop while Kueue is down.
    need(['create'], pods),
    ...active.owns
      .filter(({ lifecycle }) => lifecycle?.type === 'scale')
      .map((each) => need(['patch'], each, 'scale')),
    need(['patch'], kind, 'status'),
    ...keeper.readsOf(active).map(forLookup),
  ];
}

function forPermission({ clusterScoped, ...rule }: Permission): Need {
  return { rule, isNamespaced: !clusterScoped };
}

/** `get` finds out whether an earlier leader has sent a warning that is sent once. */
function forEvents({ events }: Plugin): Need {
  const group = events?.api === 'events.k8s.io/v1' ? 'events.k8s.io' : '';
  return need(['get', 'create', 'patch'], { group, plural: 'events' });
}

/** A node is read when its pod falls silent, and a child's Events when it lacks pods. */
function forHistory({ owns }: ActivePlugin): Need[] {
  const watchesPods = owns.some((kind) => podRecognitionOf(kind));
  return [
    need(['get', 'list', 'create', 'update', 'patch', 'delete'], workloadHistories),
    need(['get'], nodes),
    ...(watchesPods ? [need(['list', 'watch'], pods), need(['list'], { group: '', plural: 'events' })] : []),
  ];
}

/** What any controller needs for the settings that are off by default. */
export function recoveryNeedsOf({ readLogs, forceDeleteAfterMs }: RecoverySettings): Need[] {
  return [
    ...(readLogs ? [need(['get'], pods, 'log')] : []),
    ...(forceDeleteAfterMs === undefined ? [] : [need(['delete'], pods), need(['patch'], pods, 'status')]),
  ];
}

/** Every request that the core can make while it reconciles for this declaration, and what it asks for besides. */
export function controllerNeedsOf(active: ActivePlugin): Need[] {
  const { plugin, owns, reads, permissions } = active;
  const { companions = [], evictsPods } = plugin;
  return [
    ...forWorkloads(plugin),
    ...owns.flatMap(forChild),
    ...reads.map(forLookup),
    ...permissions.map(forPermission),
    forEvents(plugin),
    ...(evictsPods ? [need(['patch'], pods, 'status'), need(['delete'], pods)] : []),
    ...forQueue(active),
    ...forHistory(active),
    ...companions
      .filter(({ retiredFinalizers }) => retiredFinalizers?.length)
      .map(({ kind }) => need(['list', 'watch', 'patch'], kind)),
  ];
}

/** Admission only reads, and may use any declared look-up. */
export function admissionNeedsOf({ reads }: ActivePlugin): Need[] {
  return reads.map(forLookup);
}

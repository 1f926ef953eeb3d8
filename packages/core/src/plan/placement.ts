import {
  equalByMeaning,
  getPath,
  setKey,
  type JsonPath,
  type KubeObject,
  type PlacedTemplate,
  type Plugin,
  type SuspendLifecycle,
  type TemplateSlot,
  type Workload,
} from '@coxswain/sdk';
import { digestOf, type RecordVersion } from './digest.ts';

const NODE_SELECTOR: JsonPath = ['spec', 'nodeSelector'];
const NODE_AFFINITY: JsonPath = ['spec', 'affinity', 'nodeAffinity'];
const SCHEDULING_FIELDS = [NODE_SELECTOR, ['spec', 'tolerations'], ['spec', 'schedulingGates']];
export const ALL_SCHEDULING_FIELDS = [...SCHEDULING_FIELDS, NODE_AFFINITY];

/** More would crowd the child's annotations. Its scheduling fields are then replaced whole. */
const MAX_PLACED = 500;

/** The scheduling fields of a pod template that can change in place. */
export function schedulingFieldsOf(lifecycle: SuspendLifecycle<never>): readonly JsonPath[] {
  return lifecycle.movesNodeAffinity ? ALL_SCHEDULING_FIELDS : SCHEDULING_FIELDS;
}

/**
 * The placement that a workload asks for. It is taken from the workload and not from rendered children, so a
 * new release, a new setting or an inherited label that changes the rendering restarts no pod.
 */
export function placementDigestOf(plugin: Plugin, workload: Workload, version: RecordVersion): string {
  const templates = Object.entries(plugin.suspension.podTemplates?.(workload) ?? []);
  const byRole = Object.fromEntries(templates.map(([role, template]) => [role, placementIn(template)]));
  return digestOf(byRole, version);
}

function placementIn(template: PlacedTemplate | undefined): object {
  return {
    labels: template?.metadata?.labels,
    annotations: template?.metadata?.annotations,
    nodeSelector: template?.spec?.nodeSelector,
    tolerations: template?.spec?.tolerations,
    schedulingGates: template?.spec?.schedulingGates,
    nodeAffinity: template?.spec?.affinity?.nodeAffinity,
  };
}

/** What can be ours or another writer's in a field: a selector's keys, a list's items, a node affinity as a whole. */
function entriesOf(field: JsonPath, value: unknown): unknown[] {
  if (value == null) return [];
  if (field === NODE_AFFINITY) return ['set', value];
  return Array.isArray(value) ? value : Object.keys(value);
}

function markOf(slot: string, field: JsonPath, entry: unknown): string {
  return digestOf({ slot, [String(field.at(-1))]: [entry] }, 2).slice(0, 8);
}

/** A mark for each selector key, toleration, gate and node affinity that a body holds. */
export function placedMarksOf(
  lifecycle: SuspendLifecycle<never>,
  body: KubeObject,
  slots: readonly TemplateSlot[],
): string[] | undefined {
  const marks = new Set<string>();
  for (const { name, path } of slots) {
    for (const field of schedulingFieldsOf(lifecycle)) {
      for (const entry of entriesOf(field, getPath(body, [...path, ...field]))) {
        if (marks.add(markOf(name, field, entry)).size > MAX_PLACED) return undefined;
      }
    }
  }
  return [...marks].sort();
}

interface Sides {
  wanted: unknown;
  stored: unknown;
  placed: ReadonlySet<string> | undefined;
}

/** The marks of wanted entries that another writer had set already. They stay theirs, and outlast this admission. */
export function sharedMarksOf(slot: string, field: JsonPath, { wanted, stored, placed }: Sides): string[] {
  if (!placed || (field === NODE_AFFINITY && !equalByMeaning(wanted, stored, 'nodeAffinity'))) return [];
  const hasSameValue = (key: unknown): boolean =>
    field !== NODE_SELECTOR || getPath(wanted, [key as string]) === getPath(stored, [key as string]);
  return entriesOf(field, stored)
    .filter(hasSameValue)
    .map((entry) => markOf(slot, field, entry))
    .filter((mark) => !placed.has(mark));
}

/**
 * The new value of one scheduling field: what is wanted, and what another writer such as a webhook added. With no
 * marks, an addition cannot be told from what an earlier admission left, so only what is wanted stays.
 */
export function mergeScheduling(slot: string, field: JsonPath, { wanted, stored, placed }: Sides): unknown {
  if (!placed || stored == null) return wanted;
  const wasOurs = (entry: unknown): boolean => placed.has(markOf(slot, field, entry));
  if (field === NODE_AFFINITY) return (wanted == null ? !wasOurs('set') : wasOurs(wanted)) ? stored : wanted;

  const wantedMarks = new Set(entriesOf(field, wanted).map((entry) => markOf(slot, field, entry)));
  const theirs = entriesOf(field, stored).filter(
    (entry) => !wasOurs(entry) && !wantedMarks.has(markOf(slot, field, entry)),
  );
  if (field !== NODE_SELECTOR) return [...entriesOf(field, wanted), ...theirs];
  const selector = { ...(wanted as Record<string, unknown> | undefined) };
  for (const key of theirs as string[]) setKey(selector, key, getPath(stored, [key]));
  return selector;
}

import { getPath, walkDepthFirst, type PlacedTemplate } from '@coxswain/sdk';
import { pathOf } from '../../base/field-path.ts';
import type { ManagedFieldsEntry, Parent } from '../input.ts';
import { podSlotsOf } from '../render.ts';
import type { RecordedChild } from './restart.ts';

const PLACEMENT_FIELDS = new Set(
  ['labels', 'annotations', 'nodeSelector', 'tolerations', 'schedulingGates', 'nodeAffinity'].map(
    (field) => `f:${field}`,
  ),
);

/**
 * Whether the last write to a workload's spec was a resume. Its writer must own the suspend field. That is not
 * enough, since whoever created the workload may own it too. So either a queue has admitted the workload, and so
 * took that field from its creator, or it had never been resumed and that writer owns nothing else but placement.
 */
export function wasLastEditAResume(
  entries: readonly ManagedFieldsEntry[],
  { active: { plugin }, workload, queueing }: Parent,
  running: readonly RecordedChild[],
): boolean {
  const suspendPath = pathOf(plugin.suspension.field).map((step) => `f:${step}`);
  const writers = entries.filter(
    ({ subresource, fieldsV1 }) => !subresource && getPath(fieldsV1, ['f:spec']),
  );
  const lastTime = writers.reduce((last, { time = '' }) => (time > last ? time : last), '');
  const templates = Object.values(plugin.suspension.podTemplates?.(workload) ?? []);
  const isAdmitted =
    templates.some((template) => queueing.isAdmitted(template)) ||
    running.some((child) => podTemplatesOf(child).some((template) => queueing.isAdmitted(template)));
  const neverResumed = running.every(({ record }) => record.seen?.[0] === 1);
  return writers.some(({ time = '', fieldsV1 }) => {
    const suspendField = getPath(fieldsV1, suspendPath);
    if (time !== lastTime || suspendField === undefined) return false;
    return isAdmitted || (neverResumed && ownsOnlyPlacement(getPath(fieldsV1, ['f:spec']), suspendField));
  });
}

/** A bare Pod is its own template. */
function podTemplatesOf({ kind, object }: RecordedChild): PlacedTemplate[] {
  return [object, ...podSlotsOf(kind, object).map(({ path }) => getPath(object, path) as PlacedTemplate)];
}

function ownsOnlyPlacement(spec: unknown, suspendField: unknown): boolean {
  let ownsMore = false as boolean;
  walkDepthFirst(spec, function* (fields) {
    const inner = Object.entries(fields as Record<string, unknown>);
    ownsMore ||= inner.length === 0;
    for (const [key, value] of inner)
      if (key !== '.' && value !== suspendField && !PLACEMENT_FIELDS.has(key)) yield value;
  });
  return !ownsMore;
}

import { getPath, walkDepthFirst, type PlacedTemplate } from '@coxswain/sdk';
import { pathOf } from '../../base/field-path.ts';
import type { ManagedFieldsEntry, Parent } from '../input.ts';
import { podSlotsOf } from '../render.ts';
import type { RecordedChild } from './misplaced.ts';

const PLACEMENT_FIELDS = new Set(
  ['labels', 'annotations', 'nodeSelector', 'tolerations', 'schedulingGates', 'nodeAffinity'].map(
    (field) => `f:${field}`,
  ),
);

/**
 * Whether managedFields show that a workload was resumed since these children started. Owning the suspend field
 * is not enough, since whoever created the workload may own it, and edit it later.
 */
export function showsResume(
  entries: readonly ManagedFieldsEntry[],
  { active: { plugin }, workload, queueing }: Parent,
  running: readonly RecordedChild[],
): boolean {
  const suspendPath = pathOf(plugin.suspension.field).map((step) => `f:${step}`);
  const writers = entries.filter(
    ({ subresource, fieldsV1 }) => !subresource && getPath(fieldsV1, ['f:spec']),
  );
  const lastEdit = latest(writers.map(({ time }) => time));
  const resumers = writers.filter(({ fieldsV1 }) => getPath(fieldsV1, suspendPath) !== undefined);
  const lastResumers = resumers.filter(({ time }) => time === lastEdit);
  const wanted = Object.values(plugin.suspension.podTemplates?.(workload) ?? []);
  const current = running.flatMap(podTemplatesOf);

  if (![...wanted, ...current].some((template) => queueing.isAdmitted(template))) {
    // If it had never been resumed, a writer that owns little else set the field after the creation.
    const neverResumed = running.every(({ record }) => record.seen?.[0] === 1);
    return neverResumed && lastResumers.some(({ fieldsV1 }) => ownsOnlyPlacement(fieldsV1, suspendPath));
  }
  // An admission takes the field from the creator. A Job is older than its first admission, but a bare Pod is not.
  const bare = running.filter(({ kind }) => kind.lifecycle?.type === 'recreate');
  const lastStart = latest(bare.map(({ object }) => object.metadata.creationTimestamp));
  if (lastStart !== '' && resumers.some(({ time = '' }) => time > lastStart)) return true;
  // Times have whole seconds, and an edit that only removes keys leaves no entry. So it must have added one.
  const held = new Set(current.flatMap(keyValuesOf));
  return lastResumers.length > 0 && wanted.flatMap(keyValuesOf).some((pair) => !held.has(pair));
}

/** Timestamps sort as text. */
function latest(times: readonly (string | undefined)[]): string {
  return times.reduce<string>((last, time = '') => (time > last ? time : last), '');
}

function keyValuesOf(template: PlacedTemplate | undefined): string[] {
  const maps = [template?.metadata?.labels, template?.metadata?.annotations, template?.spec?.nodeSelector];
  return maps.flatMap((map) => Object.entries(map ?? {}).map(([key, value]) => `${key}=${value}`));
}

/** A bare Pod is its own template. */
function podTemplatesOf({ kind, object }: RecordedChild): PlacedTemplate[] {
  return [object, ...podSlotsOf(kind, object).map(({ path }) => getPath(object, path) as PlacedTemplate)];
}

function ownsOnlyPlacement(fieldsV1: unknown, suspendPath: readonly string[]): boolean {
  const suspendField = getPath(fieldsV1, suspendPath);
  let ownsMore = false as boolean;
  walkDepthFirst(getPath(fieldsV1, ['f:spec']), function* (fields) {
    const inner = Object.entries(fields as Record<string, unknown>);
    ownsMore ||= inner.length === 0;
    for (const [key, value] of inner)
      if (key !== '.' && value !== suspendField && !PLACEMENT_FIELDS.has(key)) yield value;
  });
  return !ownsMore;
}

import { equalJson, getKey, isJsonObject } from '@coxswain/sdk';
import type { AnyPlugin, JsonPath, Manifest } from '@coxswain/sdk';
import type { PluginOverrides } from '../../plugin/active-plugin.ts';
import { chartProfileOf, configuredFieldsOf, type ChartProfile } from './chart-profile.ts';

/** Sets one field of a CRD that the chart holds. With no `value`, it removes the field. */
interface CrdChange {
  crd: string;
  path: JsonPath;
  value?: unknown;
}

/** The parts of a profile that take the place of the chart's own. `crds` has only those that the chart lacks. */
export type ProfileChanges = Partial<ChartProfile> & { version: 1; crdChanges?: CrdChange[] };

/** Each path ends in a key, since a Helm template cannot set an item of a list. */
export function changesBetween(
  before: unknown,
  after: unknown,
  path: JsonPath = [],
): Omit<CrdChange, 'crd'>[] {
  if (equalJson(before, after)) return [];
  if (isJsonObject(before) && isJsonObject(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      changesBetween(getKey(before, key), getKey(after, key), [...path, key]),
    );
  }
  const areMaps = (list: unknown): list is object[] => Array.isArray(list) && list.every(isJsonObject);
  if (areMaps(before) && areMaps(after) && before.length === after.length)
    return before.flatMap((item, index) => changesBetween(item, after[index], [...path, index]));
  return [{ path, value: after }];
}

function crdChangesOf(before: readonly Manifest[], after: readonly Manifest[]): Partial<ProfileChanges> {
  const known = new Map(before.map((crd) => [crd.metadata.name, crd]));
  const crds = after.filter(({ metadata }) => !known.has(metadata.name));
  const crdChanges = after.flatMap((crd) => {
    const { name = '' } = crd.metadata;
    return changesBetween(known.get(name) ?? crd, crd).map((change) => ({ crd: name, ...change }));
  });
  return { ...(crds.length > 0 && { crds }), ...(crdChanges.length > 0 && { crdChanges }) };
}

/**
 * What extensions change in a built-in plugin's profile. The rest stays the chart's own, which holds for every
 * setting and is renewed by an upgrade.
 */
export async function profileChangesOf(
  builtIn: AnyPlugin,
  extended: AnyPlugin,
  overrides: Pick<PluginOverrides, 'settings' | 'gates'>,
): Promise<ProfileChanges> {
  const ownSettings = Object.entries(overrides.settings ?? {}).filter(([key]) =>
    Object.hasOwn((builtIn.settings ?? {}) as object, key),
  );
  const before = await chartProfileOf(builtIn, { ...overrides, settings: Object.fromEntries(ownSettings) });
  const after = await chartProfileOf(extended, overrides);
  // Another function may agree under these settings, and differ under others.
  const needsTheSame = configuredFieldsOf(builtIn).every(
    (field, index) => field === configuredFieldsOf(extended)[index],
  );
  const changed = Object.entries(after).filter(
    ([part, value]) =>
      part !== 'crds' &&
      (!equalJson(value, before[part as keyof ChartProfile]) || (part === 'cases' && !needsTheSame)),
  );
  return { version: 1, ...Object.fromEntries(changed), ...crdChangesOf(before.crds, after.crds) };
}

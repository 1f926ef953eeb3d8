import type { JsonSchema } from '@coxswain/core/internal';
import { apiVersionOf, clone, equalJson, getPath, isJsonObject } from '@coxswain/sdk';
import type { AnyPlugin, Manifest, Resource } from '@coxswain/sdk';
import type { Arbitrary } from 'fast-check';
import { resourcesOf } from '../crds.ts';

export interface ConversionCheckOptions {
  /** How many objects are tried in each direction. Default: 200. */
  runs?: number;
  /** The same seed gives the same objects. Default: 1. */
  seed?: number;
  /** Whether such an object can exist, where the plugin's `validate` refuses more than its schema. Default: true. */
  accepts?(object: Manifest): boolean;
}

const METADATA = {
  name: 'sample',
  labels: { 'example.com/label': 'kept' },
  annotations: { 'example.com/annotation': 'kept' },
};

/**
 * Checks that objects survive the way from each version to the plugin's and back, and the reverse, with what the
 * API server prunes and defaults on the way. The objects are generated from the schemas. It needs no cluster, and
 * rejects with the field that changed and a small object that shows it. A kind with one version passes.
 */
export async function checkConversions(
  subject: AnyPlugin | Resource,
  options: ConversionCheckOptions = {},
): Promise<void> {
  const kinds = 'contractVersion' in subject ? resourcesOf(subject) : [subject];
  for (const hub of kinds) {
    for (const { resource: other } of hub.otherVersions ?? []) {
      await checkRoundTrip(hub, other, hub, options);
      await checkRoundTrip(hub, hub, other, options);
    }
  }
}

async function checkRoundTrip(
  hub: Resource,
  start: Resource,
  through: Resource,
  options: ConversionCheckOptions,
): Promise<void> {
  // Loaded on demand, since every test imports the testkit and few check conversions.
  const fc = await import('fast-check');
  const { applySchema, resolveSchema, serveAs } = await import('@coxswain/core/internal');
  const { runs: numRuns = 200, seed = 1 } = options;
  const objects = await objectsOf(start, await resolveSchema(start));

  const property = fc.asyncProperty(objects, async (generated) => {
    const { object } = await serveAs(hub, generated, start);
    const { findings } = await applySchema(start, object);
    fc.pre(findings.every(({ type }) => type === 'Warning') && (options.accepts?.(object) ?? true));

    const there = await serveAs(hub, object, through);
    const back = await serveAs(hub, there.object, start);
    for (const [{ version }, { dropped }] of [
      [through, there],
      [start, back],
    ] as const) {
      if (dropped[0])
        throw new Error(`${dropped[0]} is not in the schema of ${version}, so the API server drops it`);
    }
    const difference = firstDifference(comparable(object, object), comparable(back.object, object), '');
    if (difference) throw new Error(difference);
    if (!equalJson(there.object, (await serveAs(hub, object, through)).object))
      throw new Error('the same object gave two results; a conversion must be pure');
  });

  const { failed, counterexample, errorInstance } = await fc.check(property, { numRuns, seed });
  if (!failed) return;
  const way = `${hub.kind} from ${start.version} to ${through.version} and back`;
  if (!counterexample) {
    throw new Error(
      `${way}: too few generated objects pass the rules of the schema and accepts; lower runs, or test the conversions with objects of your own`,
    );
  }
  const cause = errorInstance instanceof Error ? errorInstance.message : String(errorInstance);
  throw new Error(`${way}: ${cause}\nSeed ${seed}, with ${JSON.stringify(counterexample[0])}`, {
    cause: errorInstance,
  });
}

async function objectsOf(version: Resource, root: JsonSchema): Promise<Arbitrary<Manifest>> {
  const { arbitraryOf } = await import('./arbitrary.ts');
  const own = { apiVersion: apiVersionOf(version), kind: version.kind, metadata: METADATA };
  const content = Object.entries(root.properties ?? {}).filter(([key]) => !Object.hasOwn(own, key));
  const schema = {
    type: 'object',
    properties: Object.fromEntries(content),
    required: ['spec', ...(root.required ?? [])],
  };
  return arbitraryOf(schema).map((fields) => clone({ ...own, ...(fields as object) }));
}

/** A conversion may add annotations, to keep what a version has no field for. An empty status is as good as none. */
function comparable(object: Manifest, original: Manifest): object {
  const { labels, annotations } = object.metadata;
  const kept = Object.keys(original.metadata.annotations ?? {}).map(
    (key) => [key, annotations?.[key]] as const,
  );
  return { spec: {}, status: {}, ...object, metadata: { labels, annotations: Object.fromEntries(kept) } };
}

function firstDifference(before: unknown, after: unknown, field: string): string | undefined {
  if (equalJson(before, after)) return undefined;
  const areLists = Array.isArray(before) && Array.isArray(after);
  if (areLists || (isJsonObject(before) && isJsonObject(after))) {
    for (const key of Object.keys({ ...before, ...after })) {
      const inner = areLists ? `${field}[${key}]` : [field, key].filter(Boolean).join('.');
      const difference = firstDifference(getPath(before, [key]), getPath(after, [key]), inner);
      if (difference) return difference;
    }
  }
  const describe = (value: unknown): string => (value === undefined ? 'absent' : JSON.stringify(value));
  return `${field} was ${describe(before)} and came back ${describe(after)}; keep what a version has no field for in an annotation`;
}

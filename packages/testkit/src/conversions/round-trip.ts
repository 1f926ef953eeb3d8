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
  const skipUnless: (condition: boolean) => void = fc.pre;

  // Shrinking goes on from each failure, so the last one is the smallest.
  let failure: string | undefined;
  const property = fc.property(objects, async (generated) => {
    const { object } = await serveAs(hub, generated, start);
    const { findings } = await applySchema(start, object);
    skipUnless(findings.every(({ type }) => type === 'Warning') && (options.accepts?.(object) ?? true));
    const fault = await faultOnTheWay(object, hub, start, through).catch(
      (error: unknown) => (error as Error).message,
    );
    if (fault !== undefined) failure = `${fault}\nSeed ${seed}, with ${JSON.stringify(object)}`;
    return fault === undefined;
  });

  await fc.assert(property, { numRuns, seed }).catch((error: unknown) => {
    if (failure === undefined && (error as Error).cause instanceof Error) throw error;
    const tooFew =
      'too few generated objects pass the rules of the schema and accepts; test the conversions with objects of your own';
    throw new Error(`${hub.kind} from ${start.version} to ${through.version} and back: ${failure ?? tooFew}`);
  });
}

async function faultOnTheWay(
  object: Manifest,
  hub: Resource,
  start: Resource,
  through: Resource,
): Promise<string | undefined> {
  const { serveAs } = await import('@coxswain/core/internal');
  const there = await serveAs(hub, object, through);
  const back = await serveAs(hub, there.object, start);
  const [dropped, { version }] = there.dropped[0] ? [there.dropped[0], through] : [back.dropped[0], start];
  if (dropped) return `${dropped} is not in the schema of ${version}, so the API server drops it`;
  if (!equalJson(there.object, (await serveAs(hub, object, through)).object))
    return 'the same object gave two results; a conversion must be pure';
  return firstDifference(comparable(object, object), comparable(back.object, object), '');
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

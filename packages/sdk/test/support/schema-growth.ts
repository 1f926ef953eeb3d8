// Grows each list and map that a CRD's schema allows, so that a field added later is covered too.
import { crdOf } from '../../../core/src/tooling/manifests/index.ts';
import { clone, schema } from '../../src/index.ts';
import { isSuperLinear, many } from './growth.ts';

/** The step into a list's first item, or a map's first value. */
const FIRST = '*';

const itemSchemaOf = (schema) => schema.items ?? schema.additionalProperties;

function* collectionsIn(schema, path = []) {
  const item = itemSchemaOf(schema);
  if (item) {
    yield* collectionsIn(item, [...path, FIRST]);
    yield path;
  }
  for (const [field, inner] of Object.entries(schema.properties ?? {})) {
    yield* collectionsIn(inner, [...path, field]);
  }
}

/** The least that the schema asks for, with `name` for every text. */
function least(schema, name) {
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'string') return name;
  if (schema.type === 'array') return [];
  if (schema.type === 'boolean') return true;
  if (schema.type !== 'object') return 1;
  return Object.fromEntries((schema.required ?? []).map((key) => [key, least(schema.properties[key], name)]));
}

/** A copy of `model` that differs from it in whatever tells items apart. */
function sibling(schema, model, name) {
  if (typeof model !== 'object') return least(schema, name);
  const keys = ['name', 'key', 'mountPath', 'manager'].filter(
    (key) => schema.properties?.[key]?.type === 'string',
  );
  return { ...clone(model), ...Object.fromEntries(keys.map((key) => [key, name])) };
}

/** `value`, with more items in the collections at these paths. The new items are like the first as it was. */
function grow(schema, value, paths, size) {
  if (paths.length === 0) return value;
  const holder = value ?? least(schema, 'first');
  const below = (step) => paths.filter(([first]) => first === step).map((path) => path.slice(1));
  const item = itemSchemaOf(schema);
  if (!item) {
    const fields = [...new Set(paths.map(([field]) => field))];
    const grown = fields.map((field) => [
      field,
      grow(schema.properties[field], holder[field], below(field), size),
    ]);
    return { ...holder, ...Object.fromEntries(grown) };
  }
  const [[key, model] = ['first', least(item, 'first')], ...others] = Object.entries(holder);
  const count = paths.some((path) => path.length === 0) ? size : 0;
  const entries = [
    [key, grow(item, model, below(FIRST), size)],
    ...others,
    ...many(count, (name) => [name, sibling(item, model, name)]),
  ];
  return schema.items ? entries.map(([, entry]) => entry) : Object.fromEntries(entries);
}

/**
 * The lists and maps on which the work is super-linear, such as `spec.ports`, or else one set of them whose sizes
 * multiply, such as `spec.jobs × spec.env`. Limits in the schema are ignored, as a mutating webhook runs before them.
 *
 * `schema` comes from `schemaOf`, and `sample` an object that fits it. Lists inside a list grow in its first item.
 * `prepare` is given the grown object, and gives the work to count. `except` holds endings of paths to leave alone.
 * `together` only grows all at once, which is far quicker, but one field may then keep the code from reaching another.
 */
export function superLinearFields(schema, sample, prepare, { except = [], together = false } = {}): string[] {
  const isSlow = (paths) => isSuperLinear((size) => prepare(grow(schema, sample, paths, size)));
  const nameOf = (path) => path.join('.');
  const all = [...collectionsIn(schema)].filter((path) => !except.some((end) => nameOf(path).endsWith(end)));
  if (all.length === 0) throw new Error('The schema has no list or map.');

  if (together && !isSlow(all)) return [];
  const alone = all.filter((path) => isSlow([path]));
  if (alone.length > 0 || !isSlow(all)) return alone.map(nameOf);
  let needed = all;
  for (let chunk = all.length >> 1; chunk >= 1; chunk >>= 1) {
    for (let end = needed.length; end > 0; end -= chunk) {
      const fewer = needed.toSpliced(Math.max(end - chunk, 0), Math.min(chunk, end));
      if (isSlow(fewer)) needed = fewer;
    }
  }
  return [needed.map(nameOf).join(' × ')];
}

/** The schema of a resource, with the built-in types filled in, and the labels and annotations that any object has. */
export async function schemaOf(resource) {
  const { properties } = (await crdOf(resource)).spec.versions[0].schema.openAPIV3Schema;
  const texts = schema.map(schema.string());
  return schema.partial({ ...properties, metadata: schema.partial({ labels: texts, annotations: texts }) });
}

import { equalJson, getKey, isJsonObject, setKey } from '@coxswain/sdk';
import type { EnvVar, KubeObject } from '@coxswain/sdk';
import { keysOfBoth } from './difference.ts';
import type { Difference } from './difference.ts';

/** Objects by `<plural>/<name>`, in the form in which upstream's were recorded. */
export type Recording = Record<string, unknown>;

interface Named {
  name?: string;
}

const UID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** No type or status, of the metadata only what an operator chooses, and no uid. */
export function recordedForm(object: KubeObject): unknown {
  const { labels, annotations, ownerReferences } = object.metadata;
  const metadata = { labels, annotations, ownerReferences };
  const kept = { ...object, apiVersion: undefined, kind: undefined, status: undefined, metadata };
  return JSON.parse(JSON.stringify(kept).replaceAll(UID, '<uid>'));
}

/**
 * Children are the same when they differ only by added labels, annotations and env vars, by the order of env
 * vars or of a Service's ports, or by absent against empty. `0` and `false` are not empty, and `<any>` stands for any text.
 */
export function* compareChildren(ours: Recording, upstream: Recording): Generator<Difference> {
  for (const name of keysOfBoth(ours, upstream)) {
    if (name in ours && name in upstream) yield* compare(ours[name], upstream[name], name);
    else if (name in ours) yield { path: name, ours: 'an object', upstream: undefined };
    else yield { path: name, ours: undefined, upstream: 'an object' };
  }
}

function* compare(ours: unknown, upstream: unknown, path: string): Generator<Difference> {
  if (upstream === '<any>' && typeof ours === 'string' && ours !== '') return;
  if (/\.metadata\.(?:labels|annotations)$/.test(path)) {
    yield* compareMarks(asMap(ours), asMap(upstream), path);
  } else if (path.endsWith('].env')) {
    yield* compareEnv(asList(ours) as EnvVar[], asList(upstream) as EnvVar[], path);
  } else if (/^services\/.*\.spec\.ports$/.test(path)) {
    yield* compareNamed(asList(ours) as Named[], asList(upstream) as Named[], path);
  } else if (Array.isArray(ours) && Array.isArray(upstream)) {
    for (let index = 0; index < Math.max(ours.length, upstream.length); index++) {
      const item = `${path}[${index}]`;
      // An empty item still takes a position, as an empty argument does.
      if (index in ours && index in upstream) yield* compare(ours[index], upstream[index], item);
      else yield { path: item, ours: ours[index], upstream: upstream[index] };
    }
  } else if ((isJsonObject(ours) && isJsonObject(upstream)) || path.endsWith('.metadata')) {
    const [left, right] = [asMap(ours), asMap(upstream)];
    for (const key of keysOfBoth(left, right)) {
      yield* compare(getKey(left, key), getKey(right, key), `${path}.${key}`);
    }
  } else if (!equalJson(ours, upstream) && !(isEmpty(ours) && isEmpty(upstream))) {
    yield { path, ours, upstream };
  }
}

function* compareMarks(ours: Recording, upstream: Recording, path: string): Generator<Difference> {
  for (const [key, value] of Object.entries(upstream)) {
    if (getKey(ours, key) !== value)
      yield { path: `${path}[${key}]`, ours: getKey(ours, key), upstream: value };
  }
}

/** A second entry for one of upstream's names is no mere addition, since it overrides the first. */
function* compareEnv(ours: EnvVar[], upstream: EnvVar[], path: string): Generator<Difference> {
  const names = new Set(upstream.map(({ name }) => name));
  yield* compareNamed(
    ours.filter(({ name }) => names.has(name)),
    upstream,
    path,
  );
}

function* compareNamed(ours: Named[], upstream: Named[], path: string): Generator<Difference> {
  const [left, right] = [byName(ours), byName(upstream)];
  for (const key of keysOfBoth(left, right)) {
    yield* compare(getKey(left, key), getKey(right, key), `${path}[${key}]`);
  }
}

function byName(items: Named[]): Record<string, Named> {
  const entries: Record<string, Named> = {};
  for (const [name, namesakes] of Map.groupBy(items, (entry) => entry.name ?? '')) {
    for (const [index, entry] of namesakes.entries())
      setKey(entries, index ? `${name}#${index + 1}` : name, entry);
  }
  return entries;
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value == null || value === '' || (isJsonObject(value) && Object.values(value).every(isEmpty));
}

function asMap(value: unknown): Record<string, unknown> {
  return isJsonObject(value) ? value : {};
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

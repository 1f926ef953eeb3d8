import { clone, isJsonObject, type Manifest } from '@coxswain/sdk';
import { decode } from './decode.ts';
import { documentsIn } from './documents.ts';
import { lineOf, lineOfOnly, type Located } from './located.ts';
import { UnreadableError, type Place, type Remark } from './remark.ts';
import { bytesOf, expand, STANDARD_INPUT } from './sources.ts';

/** A Kubernetes object in a file. Only its `apiVersion`, its `kind` and that `metadata` is a map are checked. */
export interface SourceObject {
  manifest: Manifest;
  placeOf: (field: string) => Place;
  /** Where a child's field was copied from, if only one template here has it; otherwise the object's own place. */
  originOf: (fieldOfChild: string) => Place;
}

/** Each search walks the whole object, which may have thousands of faults. */
const MAX_SEARCHES = 20;

interface Reading {
  /** What cannot be read is added here. */
  remarks: Remark[];
  /** Called for each List, since an empty one is valid input. */
  onList?: () => void;
}

function* objectsIn(
  located: Located,
  file: string,
  reading: Reading,
  typeOfItems = {},
): Generator<SourceObject> {
  const placeOf = (field: string): Place => ({ file, line: lineOf(located, field) });
  const refuse = (field: string, message: string): void =>
    void reading.remarks.push({
      ...placeOf(field),
      severity: 'error',
      message: field ? `${field}: ${message}` : message,
    });
  if (!isJsonObject(located.value))
    return refuse('', 'a Kubernetes object must be a map with apiVersion, kind and metadata');

  const object: Record<string, unknown> = { ...typeOfItems, ...located.value };
  const { apiVersion, kind, items } = object;
  if (typeof kind !== 'string' || kind === '') return refuse('kind', 'is required, and must be text');
  if (kind === 'List' || (kind.endsWith('List') && items !== undefined)) {
    if (items != null && !Array.isArray(items)) return refuse('items', 'must be a list');
    reading.onList?.();
    // The items of a list that came straight from the API server need not say what they are.
    const implied = { apiVersion, kind: kind.slice(0, -'List'.length) };
    for (const item of located.parts?.get('items')?.parts?.values() ?? [])
      yield* objectsIn(item, file, reading, implied);
    return;
  }
  if (typeof apiVersion !== 'string' || apiVersion === '')
    return refuse('apiVersion', 'is required, and must be text');
  const metadata = object.metadata ?? {};
  if (!isJsonObject(metadata)) return refuse('metadata', 'must be a map');
  let searchesLeft = MAX_SEARCHES;
  const originOf = (field: string): Place => ({
    file,
    line: (field && searchesLeft-- > 0 && lineOfOnly(located, field)) || located.line,
  });
  // The copy undoes the sharing that aliases bring, so that a default set in one place shows in no other.
  yield { manifest: clone({ ...object, apiVersion, kind, metadata }), placeOf, originOf };
}

/** Reads files, folders and `-` as kubectl does. */
export async function readObjects(
  paths: readonly string[],
  { recursive = false, remarks, onList }: Reading & { recursive?: boolean },
): Promise<SourceObject[]> {
  const objects: SourceObject[] = [];
  for (const path of await expand(paths, recursive, remarks)) {
    const file = path === STANDARD_INPUT ? '<stdin>' : path;
    try {
      const text = decode(await bytesOf(path));
      for (const document of documentsIn(text, (remark) => remarks.push({ file, ...remark })))
        for (const object of objectsIn(document, file, { remarks, onList })) objects.push(object);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      remarks.push({ file, line: error.line, severity: 'error', message: error.message });
    }
  }
  return objects;
}

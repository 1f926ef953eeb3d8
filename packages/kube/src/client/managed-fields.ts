import { isJsonObject, parseJson } from '@coxswain/sdk';

const KEY = '"managedFields":';
const LIST_START = `${KEY}[`;
/** Stands in for a list that was cut. The API server stores no such value in an object's metadata. */
const CUT = 0;

/**
 * Parses a document, and drops `managedFields` from the objects that `objectsIn` finds in it. The field is often
 * half of an object's text and most of its keys, so it is cut from the text unparsed.
 */
export function parseWithoutManagedFields(
  text: string,
  objectsIn: (document: unknown) => unknown[],
): unknown {
  const { shorter, cuts } = cutLists(text);
  if (cuts > 0) {
    try {
      const document = parseJson(shorter);
      // A cut anywhere else took something of the user's.
      if (dropFrom(objectsIn(document)).filter((value) => value === CUT).length === cuts) return document;
    } catch {
      // A cut that ends inside a string or a nested list leaves no JSON.
    }
  }
  const document = parseJson(text);
  dropFrom(objectsIn(document));
  return document;
}

function cutLists(text: string): { shorter: string; cuts: number } {
  let shorter = '';
  let cuts = 0;
  let rest = 0;
  for (let start = text.indexOf(LIST_START); start >= 0; start = text.indexOf(LIST_START, rest)) {
    const end = text.indexOf(']', start);
    if (end < 0) break;
    shorter += text.slice(rest, start + KEY.length) + String(CUT);
    rest = end + 1;
    cuts++;
  }
  return { shorter: shorter + text.slice(rest), cuts };
}

/** Gives the values that it dropped. */
function dropFrom(objects: readonly unknown[]): unknown[] {
  const dropped = [];
  for (const object of objects) {
    if (!isJsonObject(object) || !isJsonObject(object.metadata) || !('managedFields' in object.metadata))
      continue;
    // A copy, since deleting the field would turn the metadata into a slower, larger dictionary.
    const { managedFields, ...metadata } = object.metadata;
    object.metadata = metadata;
    dropped.push(managedFields);
  }
  return dropped;
}

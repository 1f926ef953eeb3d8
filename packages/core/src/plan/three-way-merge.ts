// Brings a stored body to a wanted one: what we set and no longer want goes, and what other writers added stays.
import { hash } from 'node:crypto';
import { equalJson, getKey, isJsonObject, setKey } from '@coxswain/sdk';
import { canonicalText } from '@coxswain/sdk/internal';

type Fields = Record<string, unknown>;

/** A mark is a short hash of the path to a field or to a list's item. It holds no value. */
const MARK_LENGTH = 7;
/** More would crowd the child's annotations. Everything in the child then counts as ours. */
const MAX_MARKS = 5000;
/** Deeper than any field of a pod. What lies below is replaced whole. */
const MAX_DEPTH = 16;

const names = (text: string): Set<string> => new Set(text.split(' '));
const by =
  (...keys: string[]) =>
  (item: Fields): string =>
    JSON.stringify(keys.map((key) => item[key]));

/** The lists of a pod to which several writers add, and what tells their items apart. Any other is replaced whole. */
const IDENTITIES: Record<string, (item: Fields) => string> = {
  containers: by('name'),
  initContainers: by('name'),
  volumes: by('name'),
  env: by('name'),
  imagePullSecrets: by('name'),
  resourceClaims: by('name'),
  schedulingGates: by('name'),
  volumeMounts: by('mountPath'),
  volumeDevices: by('devicePath'),
  hostAliases: by('ip'),
  readinessGates: by('conditionType'),
  topologySpreadConstraints: by('topologyKey', 'whenUnsatisfiable'),
  ports: (port) => by('containerPort', 'protocol')({ protocol: 'TCP', ...port }),
  tolerations: canonicalText,
  envFrom: canonicalText,
};

/** When we give up one of these maps, others' entries stay. Of any other, such as a probe, nothing valid would be left. */
const SHARED_MAPS = names(
  'spec metadata labels annotations nodeSelector affinity securityContext resources limits requests',
);
/** An entry here that another writer had set first stays theirs, and outlasts an admission that asks for it too. */
const SCHEDULING = names('nodeSelector tolerations schedulingGates');

interface Place {
  field: string;
  mark: string;
  depth: number;
}

const ROOT: Place = { field: '', mark: '', depth: 0 };

function placeIn({ mark, depth }: Place, key: string, isItem: boolean): Place {
  const inner = hash('sha256', mark + key, 'base64url').slice(0, MARK_LENGTH);
  return { field: isItem ? '' : key, mark: inner, depth: depth + 1 };
}

/** The fields of a map or the items of a keyed list, in order. `undefined` for a value that is replaced whole. */
function partsOf(value: unknown, { field, depth }: Place): Map<string, unknown> | undefined {
  if (depth >= MAX_DEPTH) return undefined;
  if (isJsonObject(value)) return new Map(Object.entries(value).filter(([, part]) => part != null));
  const identityOf = getKey(IDENTITIES, field);
  if (!identityOf || !Array.isArray(value) || !value.every(isJsonObject)) return undefined;
  // A pod may name one variable twice.
  const counts = new Map<string, number>();
  return new Map(
    value.map((item) => {
      const identity = identityOf(item);
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
      return [`${counts.get(identity)} ${identity}`, item];
    }),
  );
}

function addMarks(marks: Set<string>, value: unknown, place: Place): void {
  for (const [key, part] of partsOf(value, place) ?? []) {
    if (marks.size > MAX_MARKS) return;
    const inner = placeIn(place, key, Array.isArray(value));
    marks.add(inner.mark);
    addMarks(marks, part, inner);
  }
}

function textOf(marks: ReadonlySet<string>): string | undefined {
  return marks.size > MAX_MARKS ? undefined : [...marks].sort().join('');
}

/** Claims every field in these bodies. `undefined` if there are too many. */
export function marksOf(...bodies: object[]): string | undefined {
  const marks = new Set<string>();
  for (const body of bodies) addMarks(marks, body, ROOT);
  return textOf(marks);
}

/** `marks` says what we set before. The result has those of what we set now. */
export function mergeThreeWays(
  stored: object,
  wanted: object,
  marks: string | undefined,
): { merged: Fields; marks: string | undefined } {
  const earlier =
    marks === undefined ? undefined : new Set(marks.match(new RegExp(`.{${MARK_LENGTH}}`, 'g')));
  const wasOurs = ({ mark }: Place): boolean => earlier?.has(mark) ?? true;
  const ours = new Set<string>();
  addMarks(ours, wanted, ROOT);
  const isTooLarge = ours.size > MAX_MARKS;

  function merge(has: unknown, wants: unknown, place: Place): unknown {
    const isList = Array.isArray(has);
    const present = partsOf(has, place);
    const isShared = isList || SHARED_MAPS.has(place.field);
    const asked = wants === undefined && isShared ? new Map<string, unknown>() : partsOf(wants, place);
    if (!present || !asked || isOtherVariant(has, wants)) return wants;

    const parts = new Map<string, unknown>();
    for (const key of orderOf([...present.keys()], [...asked.keys()])) {
      const inner = placeIn(place, key, isList);
      const isTheirs = present.has(key) && !wasOurs(inner);
      if (isTheirs && SCHEDULING.has(place.field) && equalJson(present.get(key), asked.get(key)))
        ours.delete(inner.mark);
      const part =
        isTheirs && !asked.has(key) ? present.get(key) : merge(present.get(key), asked.get(key), inner);
      if (part !== undefined) parts.set(key, part);
    }
    // The API server copies this field to its deprecated twin, and would copy it back.
    if (present.has('serviceAccountName') && !parts.has('serviceAccountName') && !asked.has('serviceAccount'))
      parts.delete('serviceAccount');
    if (parts.size === 0 && wants === undefined) return undefined;
    return isList ? [...parts.values()] : mapOf(parts);
  }

  const merged = merge(stored, wanted, ROOT) as Fields;
  return { merged, marks: isTooLarge ? undefined : textOf(ours) };
}

/** The defaults of one `type` of a strategy or a profile are refused beside another. */
function isOtherVariant(has: unknown, wants: unknown): boolean {
  if (wants === undefined) return false;
  if (!isJsonObject(has) || !isJsonObject(wants)) return Array.isArray(has) !== Array.isArray(wants);
  return has.type !== undefined && wants.type !== undefined && !equalJson(has.type, wants.type);
}

/** The wanted keys in their order. Each other key stays behind the wanted one that it follows now. */
function orderOf(present: readonly string[], asked: readonly string[]): string[] {
  const followers = new Map(asked.map((key) => [key, [key]]));
  const first: string[] = [];
  let run = first;
  for (const key of present) {
    const own = followers.get(key);
    if (own) run = own;
    else run.push(key);
  }
  return [first, ...followers.values()].flat();
}

function mapOf(parts: ReadonlyMap<string, unknown>): Fields {
  const map: Fields = {};
  for (const [key, part] of parts) setKey(map, key, part);
  return map;
}

import type { ApiKind } from '@coxswain/sdk';

export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface ObjectRef {
  /** Ignored for a cluster-scoped kind. */
  readonly namespace?: string;
  readonly name: string;
}

/** Without a namespace, the collection spans all of them. */
export function collectionPath(kind: ApiKind, namespace?: string): string {
  const root = kind.group ? `/apis/${segment(kind, 'group', kind.group)}` : '/api';
  const scope =
    kind.clusterScoped || namespace === undefined
      ? ''
      : `/namespaces/${segment(kind, 'namespace', namespace)}`;
  return `${root}/${segment(kind, 'version', kind.version)}${scope}/${segment(kind, 'plural', kind.plural)}`;
}

export function objectPath(kind: ApiKind, { namespace = '', name }: ObjectRef, subresource?: string): string {
  const path = `${collectionPath(kind, namespace)}/${segment(kind, 'name', name)}`;
  return subresource === undefined ? path : `${path}/${segment(kind, 'subresource', subresource)}`;
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${encodeURIComponent(name)}=${encodeURIComponent(value)}`,
  );
  return pairs.length === 0 ? path : `${path}${path.includes('?') ? '&' : '?'}${pairs.join('&')}`;
}

/** Escaping is not enough for a slash: the API server decodes the path before it routes it. */
function segment(kind: ApiKind, what: string, text: string): string {
  if (!text || text === '.' || text === '..' || text.includes('/') || !text.isWellFormed()) {
    throw new RangeError(`${JSON.stringify(text)} cannot be the ${what} of a ${kind.kind}`);
  }
  return encodeURIComponent(text);
}

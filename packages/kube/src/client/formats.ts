import { type ApiKind, apiVersionOf, type KubeObject } from '@coxswain/sdk';
import type { Patch } from './options.ts';

export const PATCH_CONTENT_TYPES: Record<Patch['type'], string> = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  apply: 'application/apply-patch+yaml',
};

export function acceptOf(metadataOnly: boolean | undefined, shape: '' | 'List' = ''): string | undefined {
  return metadataOnly
    ? `application/json;as=PartialObjectMetadata${shape};g=meta.k8s.io;v=v1,application/json`
    : undefined;
}

/** Items of a built-in list name no kind, and metadata-only replies name their own. */
export function withKind<T extends KubeObject>(kind: ApiKind<T>, value: unknown): T {
  const object = value as T;
  if (!object.kind || object.kind === 'PartialObjectMetadata') {
    object.apiVersion = apiVersionOf(kind);
    object.kind = kind.kind;
  }
  return object;
}

/** The body of a patch that the server refuses for any object but the one with this uid. */
export function pinnedToUid({ type, body }: Patch, uid: string): unknown {
  if (type === 'json') {
    const operations = body as readonly { path: string }[];
    const path = '/metadata/uid';
    // A caller's own guard is left in charge, because a failed `test` is a 422 where it may want a 409.
    const isPinned = operations.some((operation) => operation.path === path);
    return isPinned ? operations : [{ op: 'test', path, value: uid }, ...operations];
  }
  const fields = body as { metadata?: object };
  return { ...fields, metadata: { ...fields.metadata, uid } };
}

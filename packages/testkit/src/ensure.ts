import { isAlreadyExists, isConflict, type KubeClient, type ObjectRef } from '@coxswain/kube';
import type { ApiKind, KubeObject, ObjectMeta, Manifest } from '@coxswain/sdk';

/** Says whether it created the object. */
export async function createIfMissing(
  client: KubeClient,
  kind: ApiKind,
  manifest: Manifest | { metadata: Partial<ObjectMeta> },
): Promise<boolean> {
  try {
    await client.create(kind, manifest);
    return true;
  } catch (error) {
    if (isAlreadyExists(error)) return false;
    throw error;
  }
}

export async function deleteIfPresent(client: KubeClient, kind: ApiKind, ref: ObjectRef): Promise<void> {
  const object = await client.get(kind, ref);
  if (object) await client.delete(kind, object.metadata, { propagation: 'Background' });
}

/** Hands `write` the stored object, and a newer one after each conflict. Any other refusal is thrown. */
export async function withLatest<T extends KubeObject, Result>(
  client: KubeClient,
  kind: ApiKind<T>,
  ref: ObjectRef,
  write: (stored: T) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const stored = await client.get(kind, ref);
    if (!stored) throw new Error(`there is no ${kind.kind} ${ref.name}`);
    try {
      return await write(stored);
    } catch (error) {
      if (!isConflict(error) || attempt === 50) throw error;
    }
  }
}

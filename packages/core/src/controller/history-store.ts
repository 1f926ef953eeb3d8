import { ApiError, isAlreadyExists, isConflict, isNotFound, type KubeClient } from '@coxswain/kube';
import { HISTORY_LABELS, historyLabelsOf, historyNameOf, workloadHistories } from '../recovery/resource.ts';
import type { History, StoredHistory } from '../recovery/resource.ts';
import { HISTORY_PATIENCE_MS } from '../reconcile/timings.ts';
import { isNamespaceEnding } from './namespace-ending.ts';

/** Tells a process whether a write whose reply was lost is its own. */
export const WRITER_ANNOTATION = 'coxswain.dev/writer';

export type Saved =
  /** Without a `version`, its namespace is going and there is nothing to keep. */
  | { outcome: 'saved'; version: string | undefined }
  /** Another version is stored, or none. */
  | { outcome: 'differs'; stored: StoredHistory | undefined }
  /** `no-crd` holds for every history, and `refused` for this one. A `failed` write may succeed at once. */
  | { outcome: 'no-crd' | 'refused' | 'failed'; error: unknown };

/** Where histories are stored. */
export interface HistoryStore {
  /** Those whose workloads had not finished. */
  listOpen(): Promise<StoredHistory[]>;
  /** Without a `version` it is created. Never rejects. */
  save(
    namespace: string,
    history: History,
    options: { version: string | undefined; writer: string },
  ): Promise<Saved>;
}

export function liveHistoryStore(
  client: KubeClient,
  namespaces: readonly (string | undefined)[],
  signal: AbortSignal,
): HistoryStore {
  const options = { signal, timeoutMs: HISTORY_PATIENCE_MS };
  const failureOf = (error: unknown): Saved => {
    const isRefused = error instanceof ApiError && error.code < 500;
    return { outcome: isRefused ? 'refused' : 'failed', error };
  };
  return {
    async listOpen() {
      const labelSelector = `!${HISTORY_LABELS.ended}`;
      const lists = namespaces.map((namespace) =>
        client.list(workloadHistories, { namespace, labelSelector, signal }),
      );
      return (await Promise.all(lists)).flat();
    },
    async save(namespace, spec, { version, writer }) {
      const name = historyNameOf(spec.workload);
      const [labels, annotations] = [historyLabelsOf(spec), { [WRITER_ANNOTATION]: writer }];
      const metadata = { namespace, name, labels, annotations, resourceVersion: version };
      const object = {
        apiVersion: `${workloadHistories.group}/${workloadHistories.version}`,
        kind: workloadHistories.kind,
        metadata,
        spec,
      };
      try {
        const writing = { ...options, metadataOnly: true };
        const reply = await (version === undefined
          ? client.create(workloadHistories, object, writing)
          : client.replace(workloadHistories, object as object as StoredHistory, writing));
        return { outcome: 'saved', version: reply.metadata.resourceVersion };
      } catch (error) {
        const isMissing = isNotFound(error);
        if (isNamespaceEnding(error) || (isMissing && String(error).includes('namespaces "')))
          return { outcome: 'saved', version: undefined };
        if (isMissing && version === undefined) return { outcome: 'no-crd', error };
        if (!isMissing && !isConflict(error) && !isAlreadyExists(error)) return failureOf(error);
        return client
          .get(workloadHistories, metadata, options)
          .then((stored) => ({ outcome: 'differs', stored }), failureOf);
      }
    },
  };
}

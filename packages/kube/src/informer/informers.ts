import type { ApiKind, KubeObject } from '@coxswain/sdk';
import type { KubeClient } from '../client/client.ts';
import { SharedInformer } from './shared-informer.ts';
import type { Informer, InformerOptions, InformersOptions } from './types.ts';

/** Hands out informers, so that everyone who wants the same objects shares one watch and one cache. */
export class Informers {
  readonly #client: KubeClient;
  readonly #options: InformersOptions;
  readonly #stopping = new AbortController();
  /** By selection, then by transform. */
  readonly #informers = new Map<string, Map<unknown, Informer>>();

  constructor(client: KubeClient, options: InformersOptions = {}) {
    this.#client = client;
    this.#options = options;
  }

  /** Starts the informer if this is its first use. `options.namespace` replaces the shared namespaces. */
  for<T extends KubeObject>(kind: ApiKind<T>, options: InformerOptions<T> = {}): Informer<T> {
    const { namespace, labelSelector = '', fieldSelector = '', metadataOnly = false } = options;
    const { group, version, plural } = kind;
    const selection = JSON.stringify([
      group,
      version,
      plural,
      namespace,
      labelSelector,
      fieldSelector,
      metadataOnly,
    ]);
    const transform = options.transformKey ?? options.transform;

    const byTransform = this.#informers.get(selection) ?? new Map<unknown, Informer>();
    const informer =
      byTransform.get(transform) ??
      new SharedInformer(this.#client, kind, options, this.#options, this.#stopping.signal);
    this.#informers.set(selection, byTransform.set(transform, informer));
    return informer as Informer<T>;
  }

  /** Ends every list, watch and timer. The caches stay readable. */
  stop(): void {
    this.#stopping.abort(new Error('the informers have stopped'));
  }
}

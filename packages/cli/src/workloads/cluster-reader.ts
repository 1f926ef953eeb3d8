import { ApiError, type KubeClient, type ListOptions } from '@coxswain/kube';
import { apiVersionOf, qualifiedPluralOf, secrets } from '@coxswain/sdk';
import type { ApiKind, KubeObject } from '@coxswain/sdk';

/** One look at a namespace. Each list is made once, and one that is forbidden reads as empty. */
export class ClusterReader {
  readonly #client: KubeClient;
  readonly #namespace: string;
  readonly #lists = new Map<string, Promise<KubeObject[]>>();
  readonly #forbidden = new Set<string>();

  constructor(client: KubeClient, namespace: string) {
    this.#client = client;
    this.#namespace = namespace;
  }

  /** Such as `pods` and `jobs.batch`. */
  get forbidden(): string[] {
    return [...this.#forbidden].sort();
  }

  isForbidden(kind: ApiKind): boolean {
    return this.#forbidden.has(qualifiedPluralOf(kind));
  }

  /** By discovery, which is open to everyone. A list that is forbidden does not say whether the kind exists. */
  async isServed(kind: ApiKind): Promise<boolean> {
    try {
      const path = `/apis/${apiVersionOf(kind)}`;
      const { resources } = await this.#client.request<{ resources: { name: string }[] }>({ path });
      return resources.some(({ name }) => name === kind.plural);
    } catch (error) {
      if (!(error instanceof ApiError) || (error.code !== 403 && error.code !== 404)) throw error;
      return error.code === 403;
    }
  }

  list<T extends KubeObject>(kind: ApiKind<T>, selection: ListOptions = {}): Promise<T[]> {
    const key = JSON.stringify([apiVersionOf(kind), kind.plural, selection]);
    const list = this.#lists.get(key) ?? this.#fetch(kind, selection);
    this.#lists.set(key, list);
    return list as Promise<T[]>;
  }

  async #fetch(kind: ApiKind, selection: ListOptions): Promise<KubeObject[]> {
    // What a Secret holds explains nothing, so it is never fetched.
    const metadataOnly = qualifiedPluralOf(kind) === secrets.plural;
    try {
      return await this.#client.list(kind, { namespace: this.#namespace, metadataOnly, ...selection });
    } catch (error) {
      if (!(error instanceof ApiError) || (error.code !== 403 && error.code !== 404)) throw error;
      if (error.code === 403) this.#forbidden.add(qualifiedPluralOf(kind));
      return [];
    }
  }
}

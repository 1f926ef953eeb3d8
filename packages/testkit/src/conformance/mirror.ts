import { Informers, isNotFound, type Change, type Informer, type KubeClient } from '@coxswain/kube';
import { qualifiedPluralOf, type ApiKind, type KubeObject } from '@coxswain/sdk';
import { filter, Subject, type Observable } from 'rxjs';
import { eventually } from '../eventually.ts';

const BY_NAMESPACE = 'namespace';

/** Labels what a user made in the workload's name. It is no part of the workload, so no scene or witness sees it. */
export const USERS_OWN = 'other.conformance.test/users-own';

export function isUsersOwn({ metadata }: KubeObject): boolean {
  return metadata.labels?.[USERS_OWN] !== undefined;
}

/** The cluster as it is, through watches that no fault reaches. Polling the API server would set the pace. */
export class Mirror {
  readonly #informers: Informers;
  readonly #byKind = new Map<string, Informer>();
  readonly #changes = new Subject<Change<KubeObject>>();

  constructor(client: KubeClient) {
    this.#informers = new Informers(client, { backoff: { initialMs: 100, maxMs: 5000 } });
  }

  /** A kind whose CRD is absent has no objects. */
  async follow(kinds: readonly ApiKind[]): Promise<void> {
    const informers = kinds.map((kind) => this.of(kind));
    await eventually(() => informers.every(({ synced, lastError }) => synced || isNotFound(lastError)));
  }

  of<T extends KubeObject>(kind: ApiKind<T>): Informer<T> {
    let informer = this.#byKind.get(qualifiedPluralOf(kind));
    if (!informer) {
      informer = this.#informers.for<KubeObject>(kind);
      informer.addIndex(BY_NAMESPACE, ({ metadata }) => metadata.namespace || '');
      informer.changes$.subscribe((change) => this.#changes.next(change));
      this.#byKind.set(qualifiedPluralOf(kind), informer);
    }
    return informer as Informer<T>;
  }

  list<T extends KubeObject>(kind: ApiKind<T>, namespace: string): readonly T[] {
    return this.of(kind)
      .byIndex(BY_NAMESPACE, namespace)
      .filter((object) => !isUsersOwn(object));
  }

  /** What a workload in this namespace could read. */
  visibleFrom(namespace: string): KubeObject[] {
    return [...this.#byKind.values()].flatMap((informer) => [
      ...informer.byIndex(BY_NAMESPACE, namespace).filter((object) => !isUsersOwn(object)),
      ...informer.byIndex(BY_NAMESPACE, ''),
    ]);
  }

  changesIn(namespace: string): Observable<Change<KubeObject>> {
    return this.#changes.pipe(
      filter(({ object }) => object.metadata.namespace === namespace && !isUsersOwn(object)),
    );
  }

  stop(): void {
    this.#informers.stop();
  }
}

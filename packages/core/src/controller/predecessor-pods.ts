import { pods } from '@coxswain/sdk';
import type { Pod, Predecessor } from '@coxswain/sdk';

type Declared = NonNullable<Predecessor['pods']>;

/** The pods of a replaced operator that have not ended. One that is pending or terminating may write at any moment. */
export class PredecessorPods {
  readonly #declared: Declared;
  readonly #byNamespace = new Map<string, { all: Set<string>; serving: Set<string> }>();

  constructor(declared: Declared) {
    this.#declared = declared;
  }

  get namespaces(): Iterable<string> {
    return this.#byNamespace.keys();
  }

  has(namespace: string): boolean {
    return this.#byNamespace.has(namespace);
  }

  /** The name of one there that reconciles the plugin's kind. */
  servingIn(namespace: string): string | undefined {
    return this.#byNamespace.get(namespace)?.serving.values().next().value;
  }

  note(pod: Pod, isDeleted: boolean): void {
    const { namespace, name } = pod.metadata;
    const found = this.#byNamespace.get(namespace) ?? { all: new Set(), serving: new Set() };
    const isLive = !isDeleted && !pods.isFinished?.(pod);
    found.all[isLive ? 'add' : 'delete'](name);
    found.serving[isLive && this.#serves(pod) ? 'add' : 'delete'](name);
    if (found.all.size > 0) this.#byNamespace.set(namespace, found);
    else this.#byNamespace.delete(namespace);
  }

  #serves(pod: Pod): boolean {
    try {
      return this.#declared.serves?.(pod) ?? true;
    } catch {
      // Two operators that write the same children do more harm than one that waits.
      return true;
    }
  }
}

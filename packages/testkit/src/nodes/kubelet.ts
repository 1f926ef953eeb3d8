import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, isConflict, isNotFound, type Informer, type KubeClient } from '@coxswain/kube';
import { pods, type Pod } from '@coxswain/sdk';
import { withLatest } from '../ensure.ts';
import { hasEnded, matches, type PodMatch } from './pod-match.ts';
import { endedStatus, runningStatus, type Failure, type PodStatus } from './pod-status.ts';

export interface Rule {
  match: PodMatch;
  /** An object says how the pod ends once it runs. */
  behaviour: 'hold' | 'hold-termination' | Failure;
}

const RETRY_MS = 250;
const KILLED_BY_SIGTERM = 143;

/** Takes every pod one step further, as the kubelets of all nodes would, unless a rule says otherwise. */
export class Kubelet {
  readonly #client: KubeClient;
  readonly #pods: Informer<Pod>;
  readonly #rules = new Set<Rule>();
  readonly #seen = new Map<string, Pod>();
  #stopped = false;

  constructor(client: KubeClient, informer: Informer<Pod>) {
    this.#client = client;
    this.#pods = informer;
    informer.changes$.subscribe(({ type, object }) => {
      this.#seen.set(object.metadata.uid, object);
      if (type !== 'deleted') this.#advance(object);
    });
  }

  seen(): Pod[] {
    return [...this.#seen.values()];
  }

  /** The newest rule that ends a pod wins. Gives the function that removes the rule. */
  addRule(rule: Rule): () => void {
    const advanceMatching = (): void => {
      for (const pod of this.#pods.list()) if (matches(rule.match, pod)) this.#advance(pod);
    };
    this.#rules.add(rule);
    advanceMatching();
    return () => {
      if (this.#rules.delete(rule)) advanceMatching();
    };
  }

  /** Ends a pod, unless it has ended or gone: one pod's failure often makes a controller delete the others. */
  async end(pod: Pod, statusOf: (pod: Pod) => PodStatus): Promise<void> {
    const isSame = (stored?: Pod): boolean => stored?.metadata.uid === pod.metadata.uid;
    try {
      await withLatest(this.#client, pods, pod.metadata, async (stored) => {
        if (isSame(stored) && !hasEnded(stored)) await this.#report(stored, statusOf(stored));
      });
    } catch (error) {
      if (isSame(await this.#client.get(pods, pod.metadata))) throw error;
    }
  }

  stop(): void {
    this.#stopped = true;
  }

  #advance(pod: Pod): void {
    this.#step(pod).catch((error: unknown) => {
      // After a conflict or a deletion the watch brings the newer state.
      if (this.#stopped || isConflict(error) || isNotFound(error)) return;
      const { namespace, name } = pod.metadata;
      if (error instanceof ApiError && error.code === 422) {
        process.emitWarning(`a simulated node cannot report on pod ${namespace}/${name}: ${error.message}`);
        return;
      }
      setTimeout(() => {
        const current = this.#pods.get(namespace, name);
        if (current) this.#advance(current);
      }, RETRY_MS).unref();
    });
  }

  async #step(pod: Pod): Promise<void> {
    const behaviours = [...this.#rules]
      .filter(({ match }) => matches(match, pod))
      .map((rule) => rule.behaviour);
    if (pod.metadata.deletionTimestamp) {
      if (!behaviours.includes('hold-termination')) await this.#terminate(pod);
    } else if (pod.status?.phase === 'Running') {
      const ending = behaviours.findLast((behaviour) => typeof behaviour === 'object');
      if (ending) await this.#report(pod, endedStatus(pod, ending));
    } else if (pod.spec.nodeName && !hasEnded(pod) && !behaviours.includes('hold')) {
      await this.#report(pod, runningStatus(pod));
    }
  }

  async #terminate(pod: Pod): Promise<void> {
    // The Job controller may wait for a final phase before it lets go of a deleted pod or replaces it.
    if (!hasEnded(pod)) return this.#report(pod, endedStatus(pod, { exitCode: KILLED_BY_SIGTERM }));
    const { deletionGracePeriodSeconds } = pod.metadata as { deletionGracePeriodSeconds?: number };
    if (deletionGracePeriodSeconds === 0) {
      // The API server marks a pod and removes it in two steps, and leaves the second if its client dies.
      await sleep(RETRY_MS, undefined, { ref: false });
      const { namespace, name, resourceVersion, finalizers = [] } = pod.metadata;
      const isLeft = this.#pods.get(namespace, name)?.metadata.resourceVersion === resourceVersion;
      if (this.#stopped || !isLeft || finalizers.length > 0) return;
    }
    await this.#client.delete(pods, pod.metadata, { propagation: 'Background', gracePeriodSeconds: 0 });
  }

  /** The version keeps a late report from undoing a newer one. */
  async #report(pod: Pod, status: PodStatus): Promise<void> {
    const { namespace, name, resourceVersion } = pod.metadata;
    const patch = { type: 'merge', body: { metadata: { resourceVersion }, status } } as const;
    await this.#client.patch(pods, { namespace, name }, patch, { subresource: 'status' });
  }
}

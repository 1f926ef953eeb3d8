import type { KubeClient } from '@coxswain/kube';
import { nodes, pods, timestamp, type Pod } from '@coxswain/sdk';
import { createIfMissing, deleteIfPresent } from '../ensure.ts';
import { eventually } from '../eventually.ts';
import type { Kubelet } from './kubelet.ts';
import { nodeManifest, type NodeDescription } from './node-manifest.ts';
import { describeMatch, isLive, matches, namespaceOf, type PodMatch } from './pod-match.ts';
import { endedStatus, type Failure, type PodStatus } from './pod-status.ts';

interface Count {
  /** How many matching pods to wait for on nodes. All that are there by then are affected. Default: 1. */
  count?: number;
}

/** Ends a standing rule. */
type Release = () => void;

/**
 * Nodes that run no containers. The real scheduler binds pods to them; by default a bound pod turns Ready and
 * stays so, and a deleted pod goes at once. A cluster starts with no nodes.
 */
export class SimulatedNodes {
  readonly #client: KubeClient;
  readonly #kubelet: Kubelet;

  constructor(client: KubeClient, kubelet: Kubelet) {
    this.#client = client;
    this.#kubelet = kubelet;
  }

  /** Adds nodes. One that exists already is left as it is, so each suite can ask for what it needs. */
  async add(...descriptions: NodeDescription[]): Promise<void> {
    await Promise.all(descriptions.map((node) => createIfMissing(this.#client, nodes, nodeManifest(node))));
  }

  async remove(name: string): Promise<void> {
    await deleteIfPresent(this.#client, nodes, { name });
  }

  /** The matching pods that have neither ended nor been deleted, read from the API server. */
  async livePods(match: PodMatch): Promise<Pod[]> {
    const listed = await this.#client.list(pods, { namespace: namespaceOf(match) });
    return listed.filter((pod) => isLive(pod) && matches(match, pod));
  }

  /** Waits until exactly `count` matching pods are live and all of them run. */
  running(match: PodMatch, count: number): Promise<Pod[]> {
    return eventually(async () => {
      const live = await this.livePods(match);
      if (live.length === count && live.every((pod) => pod.status?.phase === 'Running')) return live;
      throw new Error(`expected ${count} running pods for ${describeMatch(match)}, found ${summary(live)}`);
    });
  }

  /** The last known state of every matching pod that ever existed, oldest first. */
  seen(match: PodMatch): Pod[] {
    return this.#kubelet.seen().filter((pod) => matches(match, pod));
  }

  /** Lets the pods that are on nodes now succeed. */
  finish(match: PodMatch, { count }: Count = {}): Promise<Pod[]> {
    return this.#end(match, count, (pod) => endedStatus(pod, { exitCode: 0 }));
  }

  /** Fails the pods that are on nodes now. Their replacements run. */
  fail(match: PodMatch, { count, ...failure }: Count & Failure = {}): Promise<Pod[]> {
    return this.#end(match, count, (pod) => endedStatus(pod, failure));
  }

  /** Evicts pods as a node under pressure does: they fail, with the condition `DisruptionTarget`. */
  evict(match: PodMatch, { count }: Count = {}): Promise<Pod[]> {
    return this.#end(match, count, (pod) => {
      const message = 'The node was low on resource: memory.';
      const status = endedStatus(pod, { exitCode: 137, reason: 'Evicted', message });
      const disruption = {
        type: 'DisruptionTarget',
        status: 'True',
        reason: 'TerminationByKubelet',
        message,
      };
      status.conditions?.push({ ...disruption, lastTransitionTime: timestamp(new Date()) });
      return status;
    });
  }

  /** Keeps matching pods Pending on their nodes, as a slow image pull would. */
  hold(match: PodMatch): Release {
    return this.#kubelet.addRule({ match, behaviour: 'hold' });
  }

  /** Keeps matching pods terminating once they are deleted. */
  holdTermination(match: PodMatch): Release {
    return this.#kubelet.addRule({ match, behaviour: 'hold-termination' });
  }

  /** Lets matching pods succeed as soon as they run, now and from now on. */
  keepFinishing(match: PodMatch): Release {
    return this.#kubelet.addRule({ match, behaviour: { exitCode: 0 } });
  }

  /** Fails matching pods as soon as they run, now and from now on. */
  keepFailing(match: PodMatch, failure: Failure = {}): Release {
    return this.#kubelet.addRule({ match, behaviour: failure });
  }

  async #end(match: PodMatch, count = 1, statusOf: (pod: Pod) => PodStatus): Promise<Pod[]> {
    const bound = await eventually(async () => {
      const live = await this.livePods(match);
      const onNodes = live.filter((pod) => pod.spec.nodeName);
      if (onNodes.length >= count) return onNodes;
      throw new Error(`expected ${count} pods on nodes for ${describeMatch(match)}, found ${summary(live)}`);
    });
    await Promise.all(bound.map((pod) => this.#kubelet.end(pod, statusOf)));
    return bound;
  }
}

function summary(live: Pod[]): string {
  const describe = ({ metadata, status }: Pod): string => {
    const unscheduled = status?.conditions?.find(({ type }) => type === 'PodScheduled')?.message;
    return `\n  ${metadata.name}: ${status?.phase} ${unscheduled ?? ''}`;
  };
  return `${live.length}${live.map(describe).join('')}`;
}

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Informers, KubeClient, loadConnection } from '@coxswain/kube';
import { pods, type ApiKind, type KubeObject } from '@coxswain/sdk';
import { eventually, startCluster, type AuditedRequest, type Cluster } from '@coxswain/testkit';
import { Peer } from '../../interop/support/peer.ts';
import { WEBHOOK_CONFIGURATIONS } from '../../packages/testkit/src/kinds.ts';
import type { StartSide } from './sides.ts';
import { usageOf, type Usage } from './usage.ts';
import { matching, secondsOf } from './work.ts';

const leases: ApiKind = { group: 'coordination.k8s.io', version: 'v1', kind: 'Lease', plural: 'leases' };

const POLL_MS = 10;
const GIVE_UP_MS = 900_000;
/** Longer than a status waits for its children. */
const QUIET_MS = 2500;
/** Of one core. Leases and timers take less. */
const IDLE_SHARE = 0.05;
const FAILED_WEBHOOK_CALLS =
  /^apiserver_admission_webhook_rejection_count\{.*"calling_webhook_error".*\} (\S+)$/gm;
const LONGEST_STALL = /^coxswain_event_loop_delay_seconds (\S+)$/m;

interface Setting {
  jobController: boolean;
  /** Operators are asked to end, and not killed, so that they can write their profiles. */
  isProfiled: boolean;
}

/** A fresh control plane with no nodes, and one side's operators on it. */
export class Stage {
  readonly cluster: Cluster;
  /** The benchmark's own watches. */
  readonly informers: Informers;
  readonly #startSide: StartSide;
  readonly #isProfiled: boolean;
  #peers: Peer[] = [];
  #bareClient?: KubeClient;

  private constructor(cluster: Cluster, startSide: StartSide, isProfiled: boolean) {
    this.cluster = cluster;
    this.informers = new Informers(cluster.client);
    this.#startSide = startSide;
    this.#isProfiled = isProfiled;
  }

  static async open(startSide: StartSide, { jobController, isProfiled }: Setting): Promise<Stage> {
    const apiServerFlags = [`--audit-policy-file=${join(import.meta.dirname, 'audit-policy.yaml')}`];
    return new Stage(
      await startCluster({ jobController, scheduler: false, apiServerFlags }),
      startSide,
      isProfiled,
    );
  }

  async startOperators(): Promise<void> {
    this.#peers = await this.#startSide(this.cluster);
  }

  /** Also removes their webhooks and Leases, so that nobody has to wait for either. */
  async stopOperators(): Promise<void> {
    const { client } = this.cluster;
    await Promise.all(this.#peers.splice(0).map((peer) => this.#stop(peer)));
    for (const kind of [...WEBHOOK_CONFIGURATIONS, leases]) {
      for (const { metadata } of await client.list(kind, { metadataOnly: true })) {
        await client.delete(kind, metadata, { propagation: 'Background' });
      }
    }
  }

  /** A client with an account like the operators', for a floor. */
  async bareClient(): Promise<KubeClient> {
    const { kubeconfig } = await Peer.prepare(this.cluster, 'floor');
    return (this.#bareClient = new KubeClient(await loadConnection({ kubeconfig })));
  }

  usage(): Usage {
    return usageOf(this.#pids());
  }

  /** The operators' writes so far. Lease renewals are left out, since they only count the seconds. */
  writes(): AuditedRequest[] {
    return this.cluster.writes().filter(({ resource }) => resource !== leases.plural);
  }

  /** The time is that of `work` alone. The rest counts until the operators are quiet. */
  async costOf(
    work: () => Promise<unknown>,
  ): Promise<{ seconds: number; cpuSeconds: number; writes: AuditedRequest[] }> {
    const before = { cpuSeconds: this.usage().cpuSeconds, writes: this.writes().length };
    const seconds = await secondsOf(work);
    await this.untilQuiet();
    const cpuSeconds = this.usage().cpuSeconds - before.cpuSeconds;
    return { seconds, cpuSeconds, writes: this.writes().slice(before.writes) };
  }

  /** Of Coxswain's event loop, since it started or was last asked. */
  async longestStallMs(): Promise<number> {
    const reply = await fetch(`http://${this.#peers[0]?.healthAddress}/metrics`);
    const seconds = LONGEST_STALL.exec(await reply.text())?.[1];
    if (seconds === undefined) throw new Error('the metrics say nothing of the event loop');
    return 1000 * Number(seconds);
  }

  /** Webhook calls that timed out or found nobody, as the API server counts them. */
  async failedWebhookCalls(): Promise<number> {
    const metrics = await this.cluster.client.requestText({ path: '/metrics' });
    return metrics.matchAll(FAILED_WEBHOOK_CALLS).reduce((sum, [, count]) => sum + Number(count), 0);
  }

  /** `isDone` must read caches only, since it is asked often. */
  async until(what: string, isDone: () => boolean, pollMs = POLL_MS): Promise<void> {
    const deadline = performance.now() + GIVE_UP_MS;
    while (!isDone()) {
      this.#pids();
      if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
      await sleep(pollMs);
    }
  }

  /** Gives a function that waits until the namespace has as many other pods as `old` holds. */
  expectReplacements(namespace: string, old: readonly KubeObject[]): () => Promise<void> {
    const uids = new Set(old.map(({ metadata }) => metadata.uid));
    const made = matching(
      this.informers.for(pods, { metadataOnly: true }),
      ({ metadata }) => metadata.namespace === namespace && !uids.has(metadata.uid),
    );
    return () => this.until('the new pods', () => made.size === old.length);
  }

  /** Waits until the operators neither write nor work. */
  async untilQuiet(): Promise<void> {
    for (;;) {
      const before = { writes: this.writes().length, cpuSeconds: this.usage().cpuSeconds };
      await sleep(QUIET_MS);
      const isWorking = this.usage().cpuSeconds - before.cpuSeconds > (IDLE_SHARE * QUIET_MS) / 1000;
      if (!isWorking && this.writes().length === before.writes) return;
    }
  }

  async close(): Promise<void> {
    this.informers.stop();
    this.#bareClient?.close();
    await Promise.allSettled(this.#peers.map((peer) => this.#stop(peer)));
    await this.cluster.stop();
  }

  async #stop(peer: Peer): Promise<void> {
    if (this.#isProfiled && peer.pid !== undefined) {
      process.kill(peer.pid, 'SIGTERM');
      await eventually(() => peer.pid === undefined, { timeoutMs: GIVE_UP_MS });
    }
    await peer.stop();
  }

  /** An operator that loses its Lease exits, so this also proves that none did. */
  #pids(): number[] {
    return this.#peers.map((peer) => {
      if (peer.pid === undefined) throw new Error(`${peer.name} exited:\n${peer.log.slice(-2000)}`);
      return peer.pid;
    });
  }
}

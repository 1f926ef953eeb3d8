import type { Server } from 'node:https';
import { workloadHistories } from '@coxswain/core/internal';
import { jobs, pods, type ApiKind, type Manifest, type Plugin } from '@coxswain/sdk';
import pLimit from 'p-limit';
import type { Subscription } from 'rxjs';
import { startCluster, type Cluster } from '../cluster.ts';
import { createIfMissing } from '../ensure.ts';
import { replicaSets } from '../kinds.ts';
import { bindEveryPod } from './binder.ts';
import { ownedKindsOf, readKindsOf } from './declared.ts';
import { Mirror } from './mirror.ts';
import { policiesFor } from './policies.ts';
import { startPolicyWebhook } from './policy-webhook.ts';
import { installKueueApi, KUEUE_KINDS } from './quota/kueue-api.ts';
import type { Subject } from './subject.ts';

/** Trials mostly wait for Kubernetes. More at once would only delay the webhooks, which share this process. */
const TRIALS_AT_ONCE = 16;

/** A service has a fixed port, which only one of the many operators could bind. */
export function withoutServices(plugin: Plugin): Plugin {
  return { ...plugin, services: undefined };
}

/** What all trials of one plugin share: a control plane, a view of it, and the webhooks. */
export class Rig {
  readonly cluster: Cluster;
  readonly mirror: Mirror;
  readonly #binder: Subscription;
  readonly #stopping = new AbortController();
  readonly #limit = pLimit(TRIALS_AT_ONCE);
  #policyWebhook: Server | undefined;

  private constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.mirror = new Mirror(cluster.client);
    this.#binder = bindEveryPod(cluster.client, this.mirror.of(pods));
  }

  static async start(subject: Subject): Promise<Rig> {
    const rig = new Rig(await startCluster({ scheduler: false }));
    try {
      // This comes first, so that the garbage collector learns of these kinds together with the plugins' own.
      if (subject.plugin.suspension.queuedAsPodSets) await installKueueApi(rig.cluster.client);
      await rig.#serveWebhooks(subject);
      rig.#policyWebhook = await startPolicyWebhook(rig.cluster, policiesFor(subject));
      await rig.mirror.follow(kindsOf(subject));
      return rig;
    } catch (error) {
      await rig.stop();
      throw error;
    }
  }

  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#limit(() => {
      this.signal.throwIfAborted();
      return work();
    });
  }

  /** Creates an object of any kind, and gives that kind. */
  async provide(manifest: Manifest, namespace: string): Promise<ApiKind> {
    const kind = await this.#discover(manifest);
    const metadata = { ...manifest.metadata, namespace: kind.clusterScoped ? undefined : namespace };
    await createIfMissing(this.cluster.client, kind, { ...manifest, metadata });
    return kind;
  }

  async stop(): Promise<void> {
    this.#stopping.abort(new Error('the conformance suite has stopped'));
    this.#binder.unsubscribe();
    this.mirror.stop();
    await this.cluster.stop();
    this.#policyWebhook?.close();
  }

  /** As the other replica of an installation would, so that they are answered while a trial's operator is dead. */
  async #serveWebhooks({ plugins, settings, featureGates }: Subject): Promise<void> {
    const perPlugin = Object.fromEntries(plugins.map(({ name }) => [name, { controller: false }]));
    await this.cluster.startOperator({
      plugins: plugins.map(withoutServices),
      settings,
      featureGates,
      perPlugin,
    });
  }

  async #discover({ apiVersion, kind }: Manifest): Promise<ApiKind> {
    const [version = '', group = ''] = apiVersion.split('/').reverse();
    const { resources } = await this.cluster.client.request<{
      resources: { name: string; kind: string; namespaced: boolean }[];
    }>({ path: `/${group ? 'apis' : 'api'}/${apiVersion}` });
    const found = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'));
    if (!found) throw new Error(`sample: the cluster has no kind ${kind} in ${apiVersion}`);
    return { group, version, kind, plural: found.name, clusterScoped: !found.namespaced };
  }
}

function kindsOf(subject: Subject): ApiKind[] {
  const declared = subject.plugins.flatMap((plugin) => [
    plugin.resource,
    ...ownedKindsOf(subject, plugin),
    ...readKindsOf(subject, plugin),
  ]);
  const ofKueue = subject.plugin.suspension.queuedAsPodSets ? KUEUE_KINDS : [];
  return [pods, jobs, replicaSets, workloadHistories, ...declared, ...ofKueue];
}

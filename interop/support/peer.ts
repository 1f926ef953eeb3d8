import { copyFile, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ApiKind, KubeObject, Manifest } from '@coxswain/sdk';
import { freePort, type Cluster } from '@coxswain/testkit';
import { stringify } from 'yaml';
import { writeKubeconfig } from '../../packages/testkit/src/control-plane/credentials.ts';
import { TetheredProcess } from '../../packages/testkit/src/control-plane/tethered-process.ts';
import { createIfMissing } from '../../packages/testkit/src/ensure.ts';
import { namespaces, serviceAccounts, WEBHOOK_CONFIGURATIONS } from '../../packages/testkit/src/kinds.ts';
import { webhooksApplied } from '../../packages/testkit/src/webhook-barrier.ts';

const clusterRoleBindings: ApiKind = {
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind: 'ClusterRoleBinding',
  plural: 'clusterrolebindings',
  clusterScoped: true,
};

const STOCK_NAMESPACES: Record<string, string> = {
  trainer: 'kubeflow-system',
  'mpi-operator': 'mpi-operator',
  'training-operator': 'kubeflow',
};

interface Webhook {
  clientConfig: { service: { path: string } };
}

interface Launch {
  program: string;
  args: readonly string[];
  env?: NodeJS.ProcessEnv;
  /** Default: `/readyz` answers on `healthAddress`. */
  isReady?: () => boolean | Promise<boolean>;
}

/** Another project's controller, run as a process beside a test cluster. It cannot outlive the test. */
export class Peer {
  readonly name: string;
  readonly namespace: string;
  /** Holds its kubeconfig, its log, and `tls.crt` and `tls.key` for its webhook server. */
  readonly directory: string;
  readonly webhookPort: number;
  readonly healthAddress: string;
  readonly #cluster: Cluster;
  readonly #registered: [ApiKind, KubeObject][] = [];
  #process?: TetheredProcess;

  private constructor(cluster: Cluster, name: string, directory: string, ports: [number, number]) {
    this.#cluster = cluster;
    this.name = name;
    this.namespace = STOCK_NAMESPACES[name] ?? `${name}-system`;
    this.directory = directory;
    this.webhookPort = ports[0];
    this.healthAddress = `127.0.0.1:${ports[1]}`;
  }

  /** It will act as the service account `name` of its stock namespace, which may do anything. */
  static async prepare(cluster: Cluster, name: string): Promise<Peer> {
    const { layout } = cluster.controlPlane;
    const directory = await mkdtemp(join(layout.directory, `${name}-`));
    const peer = new Peer(cluster, name, directory, await Promise.all([freePort(), freePort()]));
    // The API server's own certificate is good for any port of 127.0.0.1.
    await copyFile(layout.certificate, join(directory, 'tls.crt'));
    await copyFile(layout.certificateKey, join(directory, 'tls.key'));
    await writeKubeconfig(peer.kubeconfig, layout, await peer.#createAccount());
    return peer;
  }

  get kubeconfig(): string {
    return join(this.directory, 'kubeconfig');
  }

  /** Absent unless it runs. */
  get pid(): number | undefined {
    return this.#process?.isRunning ? this.#process.pid : undefined;
  }

  get log(): string {
    return this.#process?.log ?? '';
  }

  /** Writes its configuration file and gives the path. */
  async writeConfiguration(configuration: object): Promise<string> {
    const file = join(this.directory, 'configuration.yaml');
    await writeFile(file, stringify(configuration));
    return file;
  }

  async start({ program, args, env, isReady = () => this.#answersProbe() }: Launch): Promise<void> {
    const logFile = join(this.directory, `${this.name}.log`);
    this.#process = new TetheredProcess(program, args, logFile, { KUBECONFIG: this.kubeconfig, ...env });
    await this.#process.ready(isReady);
  }

  webhookUrl(path: string): string {
    return `https://127.0.0.1:${this.webhookPort}${path}`;
  }

  /**
   * Registers the webhook configurations among `manifests`, with a URL in place of each Service. They get names
   * of our own, so a peer that manages certificates does not find them and put in its own authority.
   */
  async registerWebhooks(manifests: readonly Manifest[]): Promise<void> {
    const { client, controlPlane } = this.#cluster;
    const caBundle = await readFile(controlPlane.layout.certificate, 'base64');
    for (const kind of WEBHOOK_CONFIGURATIONS) {
      const webhooks = manifests
        .filter((manifest) => manifest.kind === kind.kind)
        .flatMap((manifest) => manifest.webhooks as Webhook[])
        .map((webhook) => ({
          ...webhook,
          clientConfig: { url: this.webhookUrl(webhook.clientConfig.service.path), caBundle },
        }));
      const configuration = { metadata: { name: `${this.name}-by-url` }, webhooks };
      this.#registered.push([kind, await client.create(kind, configuration)]);
    }
    await webhooksApplied(client);
  }

  /** Removes its webhooks and kills it, so a Lease that it holds is left to expire. It can be started again. */
  async stop(): Promise<void> {
    const { client } = this.#cluster;
    const registered = this.#registered.splice(0);
    for (const [kind, { metadata }] of registered) {
      await client.delete(kind, metadata, { propagation: 'Background' });
    }
    if (registered.length > 0) await webhooksApplied(client);
    await this.kill();
  }

  /** Leaves its webhooks registered, as a restart of its pod does. */
  async kill(): Promise<void> {
    await this.#process?.kill();
  }

  /** Gives a token. */
  async #createAccount(): Promise<string> {
    const { name, namespace } = this;
    const { client } = this.#cluster;
    await createIfMissing(client, namespaces, { metadata: { name: namespace } });
    await createIfMissing(client, serviceAccounts, { metadata: { namespace, name } });
    const binding = {
      metadata: { name: namespace },
      roleRef: { apiGroup: clusterRoleBindings.group, kind: 'ClusterRole', name: 'cluster-admin' },
      subjects: [{ kind: 'ServiceAccount', namespace, name }],
    };
    await createIfMissing(client, clusterRoleBindings, binding);
    const { status } = await client.request<{ status: { token: string } }>({
      method: 'POST',
      path: `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`,
      body: { spec: { expirationSeconds: 86_400 } },
    });
    return status.token;
  }

  async #answersProbe(): Promise<boolean> {
    return (await fetch(`http://${this.healthAddress}/readyz`, { signal: AbortSignal.timeout(5000) })).ok;
  }
}

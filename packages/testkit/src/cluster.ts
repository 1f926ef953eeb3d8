import type { OperatorOptions } from '@coxswain/core';
import { Informers, KubeClient, loadConnection } from '@coxswain/kube';
import {
  parseJson,
  pods,
  type AnyPlugin,
  type KubeObject,
  type Manifest,
  type StringMap,
} from '@coxswain/sdk';
import { AuditLog, isWrite, type AuditedRequest, type RequestFilter } from './audit-log.ts';
import { ControlPlane, type ControlPlaneOptions } from './control-plane/control-plane.ts';
import { installCrds } from './crds.ts';
import { createIfMissing } from './ensure.ts';
import { events, namespaces, serviceAccounts, type Event } from './kinds.ts';
import { SimulatedKueue } from './kueue/simulated-kueue.ts';
import { Kubelet } from './nodes/kubelet.ts';
import { SimulatedNodes } from './nodes/simulated-nodes.ts';
import { startTestOperator, type TestOperator } from './test-operator.ts';

/** A cluster of the caller's own. Tests that need no options share one through `sharedCluster`. */
export async function startCluster(options?: ControlPlaneOptions): Promise<Cluster> {
  const controlPlane = await ControlPlane.start(options);
  const connection = await loadConnection({ kubeconfig: controlPlane.layout.adminKubeconfig });
  return new Cluster(controlPlane, new KubeClient(connection, { fieldManager: 'testkit' }));
}

/** A real control plane with simulated nodes and a simulated Kueue. */
export class Cluster {
  readonly controlPlane: ControlPlane;
  /** Acts as the administrator. */
  readonly client: KubeClient;
  /** The administrator's kubeconfig file. */
  readonly kubeconfig: string;
  /** The kubeconfig file of the user whose requests `requests` and `writes` show. */
  readonly operatorKubeconfig: string;
  readonly nodes: SimulatedNodes;
  readonly kueue: SimulatedKueue;
  readonly #informers: Informers;
  readonly #kubelet: Kubelet;
  readonly #auditLog: AuditLog;
  readonly #operators: TestOperator[] = [];

  constructor(controlPlane: ControlPlane, client: KubeClient) {
    const { layout } = controlPlane;
    this.controlPlane = controlPlane;
    this.client = client;
    this.kubeconfig = layout.adminKubeconfig;
    this.operatorKubeconfig = layout.operatorKubeconfig;
    this.#informers = new Informers(client, { backoff: { initialMs: 100, maxMs: 500 } });
    this.#kubelet = new Kubelet(client, this.#informers.for(pods));
    this.#auditLog = new AuditLog(layout.auditLog);
    this.nodes = new SimulatedNodes(client, this.#kubelet);
    this.kueue = new SimulatedKueue(client, layout);
  }

  /** Makes a namespace that can take pods at once, and gives its name. */
  async createNamespace(prefix = 'test', labels?: StringMap): Promise<string> {
    const { metadata } = await this.client.create(namespaces, {
      metadata: { generateName: `${prefix}-`, labels },
    });
    await createIfMissing(this.client, serviceAccounts, {
      metadata: { namespace: metadata.name, name: 'default' },
    });
    return metadata.name;
  }

  /** Installs the CRDs of plugins and of their history, or CRDs given as manifests. One that exists already is left as it is. */
  async installCrds(sources: readonly (AnyPlugin | Manifest)[]): Promise<void> {
    if (await installCrds(this.client, sources)) await this.controlPlane.restartControllerManager();
  }

  /** Installs the plugins' CRDs and runs them in this process. `COXSWAIN_TEST_LOG=1` shows its log. */
  async startOperator(options: OperatorOptions): Promise<TestOperator> {
    const { configuredPluginsOf } = await import('@coxswain/core/internal');
    await this.installCrds(configuredPluginsOf(options));
    const operator = await startTestOperator(this.client, this.controlPlane.layout, options);
    this.#operators.push(operator);
    return operator;
  }

  /** Applies a file as a user would, with kubectl, and gives its objects as they were stored. */
  async apply(file: string, { namespace }: { namespace?: string } = {}): Promise<KubeObject[]> {
    const scope = namespace ? [`--namespace=${namespace}`] : [];
    const output = await this.kubectl(
      'apply',
      '--server-side',
      '--force-conflicts',
      '--output=json',
      `--filename=${file}`,
      ...scope,
    );
    const applied = parseJson(output) as KubeObject & { items?: KubeObject[] };
    return applied.items ?? [applied];
  }

  kubectl(...args: string[]): Promise<string> {
    return this.controlPlane.kubectl(...args);
  }

  /** The Events about one object. */
  events({ metadata }: KubeObject): Promise<Event[]> {
    return this.client.list(events, {
      namespace: metadata.namespace,
      fieldSelector: `involvedObject.uid=${metadata.uid}`,
    });
  }

  /** The operator's requests so far, oldest first, refused ones included. */
  requests(filter: RequestFilter = {}): AuditedRequest[] {
    return this.#auditLog.read(filter);
  }

  /** Those of its requests that were writes. */
  writes(filter: RequestFilter = {}): AuditedRequest[] {
    return this.requests(filter).filter(isWrite);
  }

  async stop(): Promise<void> {
    // An operator that cannot stop, perhaps because a test killed the API server, must not keep the rest alive.
    await Promise.allSettled([...this.#operators.map(({ operator }) => operator.stop()), this.kueue.stop()]);
    this.#kubelet.stop();
    this.#informers.stop();
    this.client.close();
    await this.controlPlane.stop();
  }
}

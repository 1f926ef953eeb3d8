import { eventually, sharedCluster } from '@coxswain/testkit';
import { configurationKinds } from '../../src/webhook/configurations.ts';
import { crdsOf, startOperator } from '../../src/index.ts';
import { buoyPlugin, capturedLog } from '../support/buoy.ts';
import { call } from '../support/http.ts';

const crds = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  clusterScoped: true,
};

/** A namespace and a kind of one test's own, and the operators that it starts for them. */
export class Harbour {
  static readonly #open = [];
  readonly #operators = [];
  readonly log = capturedLog();

  static async open(overrides = {}) {
    const harbour = new Harbour();
    harbour.cluster = await sharedCluster();
    harbour.client = harbour.cluster.client;
    harbour.namespace = await harbour.cluster.createNamespace('harbour');
    harbour.plugin = buoyPlugin(harbour.namespace, overrides);
    harbour.kind = harbour.plugin.resource;
    harbour.configurationName = `coxswain-${harbour.plugin.name}`;
    Harbour.#open.push(harbour);
    await harbour.install(harbour.plugin);
    return harbour;
  }

  static async closeAll() {
    for (const harbour of Harbour.#open.splice(0)) {
      await Promise.all(harbour.#operators.map((operator) => operator.stop()));
      for (const kind of Object.values(configurationKinds)) {
        for (const { metadata } of await harbour.client.list(kind)) {
          if (metadata.name.includes(harbour.namespace))
            await harbour.client.delete(kind, metadata, { propagation: 'Background' });
        }
      }
    }
  }

  /** Unlike the testkit, it spares the garbage collector a restart, which no test here needs. */
  async install(plugin) {
    for (const crd of await crdsOf([plugin])) await this.client.create(crds, crd);
    await eventually(() => this.client.list(plugin.resource));
  }

  options(overrides = {}) {
    return {
      plugins: [this.plugin],
      kubeconfig: this.cluster.operatorKubeconfig,
      operatorNamespace: this.namespace,
      leaderElection: false,
      health: { address: '127.0.0.1:0' },
      log: this.log,
      ...overrides,
      webhook: { url: 'https://127.0.0.1:0', ...overrides.webhook },
    };
  }

  launch(overrides) {
    const operator = startOperator(this.options(overrides));
    this.#operators.push(operator);
    return operator;
  }

  async start(overrides) {
    const operator = this.launch(overrides);
    await operator.ready;
    return operator;
  }

  create(spec, { namespace = this.namespace, kind = this.kind, ...options } = {}) {
    return this.client.create(kind, { metadata: { namespace, generateName: 'buoy-' }, spec }, options);
  }

  reconciled({ metadata }, kind = this.kind) {
    return eventually(
      async () => (await this.client.get(kind, metadata)).status?.seen === metadata.generation,
    );
  }

  configuration(phase = 'mutating') {
    return this.client.get(configurationKinds[phase], { name: this.configurationName });
  }

  async caBundle(phase) {
    return atob((await this.configuration(phase)).webhooks[0].clientConfig.caBundle ?? '');
  }
}

export const probe = (operator, path) => call(`http://127.0.0.1:${operator.ports.health}${path}`);

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('it should have failed')),
    (error) => error,
  );

import { clone, setPath } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { expect } from 'chai';

/** A namespace with an operator of its own, behind a fault proxy. Another operator must serve the webhooks. */
export class Stage {
  #operator;

  constructor(cluster, namespace, proxy) {
    Object.assign(this, { cluster, client: cluster.client, nodes: cluster.nodes, namespace, proxy });
  }

  static async open(cluster) {
    return new Stage(cluster, await cluster.createNamespace(), await startFaultProxy(cluster));
  }

  async close() {
    await this.stopOperator();
    await this.proxy.stop();
  }

  async startOperator(...plugins) {
    this.#operator = await this.cluster.startOperator({
      plugins,
      perPlugin: Object.fromEntries(plugins.map(({ name }) => [name, { webhooks: false }])),
      namespaces: [this.namespace],
      server: this.proxy.url,
    });
  }

  async stopOperator() {
    await this.#operator?.stop();
  }

  /** Creates a sample, with other values at some paths below its spec. */
  submit({ plugin, spec }, values = {}, metadata = {}) {
    const edited = clone(spec);
    for (const [path, value] of Object.entries(values)) setPath(edited, path.split('.'), value);
    return this.client.create(plugin.resource, { metadata: { ...this.ref(), ...metadata }, spec: edited });
  }

  ref(name = 'sample') {
    return { namespace: this.namespace, name };
  }

  edit({ plugin }, spec, name?) {
    return this.client.patch(plugin.resource, this.ref(name), { type: 'merge', body: { spec } });
  }

  get(kind, name?) {
    return this.client.get(kind, this.ref(name));
  }

  /** Waits until the object exists and `check` does not throw. */
  until(kind, name?, check?) {
    return eventually(async () => {
      const object = await this.get(kind, name);
      expect(object, `${kind.kind} ${name ?? 'sample'}`).to.be.an('object');
      check?.(object);
      return object;
    });
  }

  /** Waits for so many pods that have neither ended nor been deleted, on a node or not. */
  untilPods(count, labels = {}) {
    return eventually(async () => {
      const live = await this.nodes.livePods({ namespace: this.namespace, labels });
      expect(live.map(({ metadata }) => metadata.name)).to.have.length(count);
    });
  }

  untilEvent(object, check) {
    return eventually(async () => (await this.cluster.events(object)).some(check));
  }
}

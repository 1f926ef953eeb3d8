import { OfflinePlugins } from '@coxswain/core/internal';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { explain } from '../../src/why/explain.ts';

export const QUEUED = { 'kueue.x-k8s.io/queue-name': 'team' };

export const template = (spec = {}) => ({
  spec: { containers: [{ name: 'main', image: 'trainer:1' }], ...spec },
});

export const entry = (name, { pod = {}, ...fields } = {}) => ({
  name,
  template: { spec: { parallelism: 2, completions: 2, template: template(pod) } },
  ...fields,
});

export const mpiSpec = (fields = {}) => ({
  mpiReplicaSpecs: { Launcher: { template: template() }, Worker: { replicas: 2, template: template() } },
  ...fields,
});

/** A workload named `train` in a namespace of its own. */
export async function submit(cluster, plugins, name, spec, { labels, annotations, prepare } = {}) {
  const plugin = plugins.find((each) => each.name === name);
  const namespace = await cluster.createNamespace('why');
  await prepare?.(namespace);
  const object = await cluster.client.create(plugin.resource, {
    metadata: { namespace, name: 'train', labels, annotations },
    spec,
  });
  const offline = new OfflinePlugins({ plugins });
  return {
    namespace,
    object,
    patch: (body) => cluster.client.patch(plugin.resource, object.metadata, { type: 'merge', body }),
    /** Waits until `why` gives this cause, in a sentence that holds this text. */
    shows: (cause, text, client = cluster.client) =>
      eventually(async () => {
        const explanation = await explain(client, offline, { plugin, namespace, name: 'train' });
        expect(explanation.summary).to.include(text);
        expect(explanation.cause).to.equal(cause);
        return explanation;
      }),
  };
}

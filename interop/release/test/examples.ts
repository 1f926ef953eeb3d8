import { globSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isNotFound } from '@coxswain/kube';
import { jobs, pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { nodesOf, placementFaults, placementIn, POOLS } from '../../../packages/cli/src/demo/pools.ts';

/** One node in each pool. No scheduler runs, so they need no accelerators and no volumes. */
export function addNodes(cluster) {
  const nodes = POOLS.map((pool) => nodesOf(pool)[0]);
  return cluster.nodes.add(
    ...nodes.map((node) => ({ ...node, labels: { ...node.labels, 'example.com/rack': node.name } })),
  );
}

/** An example, as it was released, in a namespace of its own. */
export class Example {
  static async applyAll(cluster, release, state) {
    const examples = [];
    for (const file of globSync('examples/*/*.yaml', { cwd: release.folder })) {
      const namespace = await cluster.createNamespace(
        `${basename(dirname(file))}-${basename(file, '.yaml')}-${state}`,
      );
      const object = (await cluster.apply(release.path(file), { namespace })).at(-1);
      examples.push(Object.assign(new Example(), { cluster, namespace, object }));
    }
    expect(examples).to.have.length.above(15);
    return examples;
  }

  async evict() {
    // A PathwaysJob is queued through its JobSet, which is there by the time that a pod is.
    await eventually(() => this.cluster.nodes.seen(this.namespace).length > 0);
    await this.cluster.kueue.evict(this.object);
    await this.cluster.nodes.running(this.namespace, 0);
  }

  /** Gives its pods once they all run in the pool, with no trace of another. */
  async admit(pool) {
    await this.cluster.kueue.admit(this.object, placementIn(pool));
    const running = await eventually(() => this.#bindUntilReady(nodesOf(pool)[0].name), {
      timeoutMs: 120_000,
    });
    expect(running.flatMap((pod) => placementFaults(pod, pool))).to.eql([]);
    return running;
  }

  #jobs() {
    return this.cluster.client.list(jobs, { namespace: this.namespace });
  }

  async #bindUntilReady(node) {
    const { namespace, cluster } = this;
    const live = await cluster.nodes.livePods(namespace);
    for (const { metadata } of live.filter(({ spec }) => !spec.nodeName)) {
      const body = { metadata: { name: metadata.name }, target: { kind: 'Node', name: node } };
      const path = `/api/v1/namespaces/${namespace}/${pods.plural}/${metadata.name}/binding`;
      await cluster.client.request({ method: 'POST', path, body }).catch((error) => {
        if (!isNotFound(error)) throw error;
      });
    }
    const started = (await this.#jobs()).filter(({ spec }) => !spec.suspend);
    expect(started, `the running Jobs in ${namespace}`).not.to.eql([]);
    for (const { metadata, spec, status } of started)
      expect(status.ready, `${namespace}/${metadata.name}`).to.equal(spec.parallelism);
    expect(
      live.map(({ status }) => status.phase),
      namespace,
    ).to.satisfy((phases) => phases.length > 0 && phases.every((phase) => phase === 'Running'));
    return live;
  }
}

import { fileURLToPath } from 'node:url';
import jobset from '@coxswain/plugin-jobset';
import mpijob from '@coxswain/plugin-mpijob';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';
import { isConditionTrue } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { readManifests } from '../../support/manifests.ts';

export const PLUGINS = [jobset, mpijob, trainjob, pathwaysjob];

const RESTARTS_ON_FAILURE = { maxRestarts: 3 };

/** What differs between the kinds. `leader` is part of the name of the pod whose failure restarts the workload. */
const KINDS = {
  jobset: {
    pods: 5,
    leader: 'driver',
    adapt({ spec }) {
      spec.failurePolicy = RESTARTS_ON_FAILURE;
      for (const { template } of spec.replicatedJobs) template.spec.backoffLimit = 0;
    },
  },
  mpijob: { pods: 3, leader: 'launcher', adapt() {} },
  trainjob: {
    pods: 3,
    leader: 'monitor',
    adapt({ kind, spec }) {
      if (kind !== 'TrainingRuntime') return;
      spec.template.spec.failurePolicy = RESTARTS_ON_FAILURE;
      // A Job of one pod can fail while the pods of the others are kept from ending.
      const template = { spec: { containers: [{ name: 'monitor', image: 'busybox:1.37' }] } };
      spec.template.spec.replicatedJobs.push({
        name: 'monitor',
        template: { spec: { backoffLimit: 0, template } },
      });
    },
  },
  pathwaysjob: { pods: 2, leader: 'head', adapt: ({ spec }) => Object.assign(spec, RESTARTS_ON_FAILURE) },
};

export const EVERY_TRACE = ['nodeSelector', 'tolerations', 'labels', 'annotations'];

export const CONTROL_PLANE = {
  apiServerFlags: [
    // As on GKE, only pods that ask for TPUs tolerate the taint of a TPU node.
    '--enable-admission-plugins=ExtendedResourceToleration',
    // A call to the chart's Service then fails for want of endpoints. Its cluster IP would lead off this machine.
    '--enable-aggregator-routing=true',
  ],
};

export const SPOT = 'example.com/spot';
export const ON_DEMAND = 'example.com/on-demand';

/** One of the examples in a namespace of its own, with nodes of its own in two flavors. */
export class Workload {
  static async submit(cluster, plugin, state) {
    const namespace = await cluster.createNamespace(`${plugin.name}-${state}`);
    await cluster.nodes.add(...[SPOT, ON_DEMAND].flatMap((flavor) => nodesOf(namespace, flavor)));
    const file = fileURLToPath(new URL(`../../../examples/${plugin.name}/basic.yaml`, import.meta.url));
    const kinds = [plugin.resource, ...(plugin.companions ?? []).map(({ kind }) => kind)];
    let object;
    for (const manifest of await readManifests(file)) {
      KINDS[plugin.name].adapt(manifest);
      const labels = { ...manifest.metadata.labels, 'kueue.x-k8s.io/queue-name': 'team' };
      const kind = kinds.find((each) => each.kind === manifest.kind);
      const metadata = { ...manifest.metadata, namespace, labels };
      // Trainer's webhook reads the runtime from a cache.
      object = await eventually(() => cluster.client.create(kind, { ...manifest, metadata }));
    }
    return Object.assign(new Workload(), KINDS[plugin.name], { cluster, plugin, state, namespace, object });
  }

  stored() {
    return this.cluster.client.get(this.plugin.resource, this.object.metadata);
  }

  /** Gives its pods once they all run. */
  async admit(flavor) {
    const mark = { [flavor]: this.namespace };
    const tolerations = [{ key: flavor, operator: 'Exists' }];
    await this.cluster.kueue.admit(this.object, {
      nodeSelector: mark,
      tolerations,
      labels: mark,
      annotations: mark,
    });
    return this.running();
  }

  running() {
    return this.cluster.nodes.running(this.namespace, this.pods);
  }

  async evict() {
    await this.cluster.kueue.evict(this.object);
    await this.cluster.nodes.running(this.namespace, 0);
  }

  async finish() {
    await this.cluster.nodes.finish(this.plugin === mpijob ? this.#isLeader : this.namespace);
    await eventually(async () => (await this.outcome()) !== undefined);
    await this.cluster.nodes.running(this.namespace, 0);
  }

  async outcome() {
    const { status } = await this.stored();
    return ['Complete', 'Completed', 'Succeeded', 'Failed'].find((type) =>
      isConditionTrue(status?.conditions, type),
    );
  }

  /** Leaves it in the middle of its first restart, with old pods that do not go until `release` is called. */
  async beginRestart() {
    this.release = this.cluster.nodes.holdTermination(this.namespace);
    await this.cluster.nodes.fail(this.#isLeader);
    await eventually(async () => expect(await this.restarts(), this.namespace).to.equal(1));
    // An MPIJob's launcher is restarted by its Job, and the workers stay.
    if (this.plugin === mpijob) await this.running();
  }

  untilRestarted() {
    const isOld = ({ metadata }) => metadata.labels['jobset.sigs.k8s.io/restart-attempt'] === '0';
    return eventually(async () => !(await this.running()).some(isOld));
  }

  async restarts() {
    if (this.plugin === mpijob) return (await this.stored()).status.replicaStatuses.Launcher.failed;
    return (await this.cluster.client.get(jobset.resource, this.object.metadata)).status.restarts;
  }

  #isLeader = ({ metadata }) => metadata.namespace === this.namespace && metadata.name.includes(this.leader);
}

export function nodesOf(namespace, flavor) {
  const name = `${namespace}-${flavor.split('/')[1]}`;
  const taints = [{ key: flavor, effect: 'NoSchedule' }];
  const labelsOf = (pool) => ({ [flavor]: namespace, 'cloud.google.com/gke-nodepool': pool });
  const tpu = {
    name: `${name}-tpu`,
    labels: {
      ...labelsOf(`${name}-tpu`),
      'cloud.google.com/gke-tpu-accelerator': 'tpu-v5-lite-podslice',
      'cloud.google.com/gke-tpu-topology': '2x2',
    },
    taints: [...taints, { key: 'google.com/tpu', effect: 'NoSchedule' }],
    capacity: { 'google.com/tpu': '4' },
  };
  return [{ name, labels: labelsOf(name), taints }, ...(namespace.startsWith('pathways') ? [tpu] : [])];
}

/** The parts of a pod that name a flavor. */
export function tracesOf({ metadata, spec }, flavor) {
  const keys = {
    nodeSelector: Object.keys(spec.nodeSelector ?? {}),
    tolerations: (spec.tolerations ?? []).map(({ key }) => key),
    labels: Object.keys(metadata.labels ?? {}),
    annotations: Object.keys(metadata.annotations ?? {}),
  };
  return Object.keys(keys).filter((field) => keys[field].includes(flavor));
}

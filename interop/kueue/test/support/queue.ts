import { controllerUidOf } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { CHIPS, CHIPS_PER_NODE } from '../../../../packages/cli/test/support/kueue-kinds.ts';
import { K, POOLS, QUEUE, RACK, Scene, type Run } from '../../../../packages/cli/test/support/kueue-scene.ts';

const kueueKind = (kind, plural, clusterScoped = true) => ({
  group: K,
  version: 'v1beta2',
  kind,
  plural,
  clusterScoped,
});
export const workloads = kueueKind('Workload', 'workloads', false);
export const admissionChecks = kueueKind('AdmissionCheck', 'admissionchecks');
export const priorityClasses = kueueKind('WorkloadPriorityClass', 'workloadpriorityclasses');
const localQueues = kueueKind('LocalQueue', 'localqueues', false);
const clusterQueues = kueueKind('ClusterQueue', 'clusterqueues');
const flavors = kueueKind('ResourceFlavor', 'resourceflavors');
const topologies = kueueKind('Topology', 'topologies');

/** A scene's ClusterQueue, with a flavor for each pool. A pool that is open has quota for one workload. */
export class Queue {
  scene: Scene;
  #topologyAware: boolean;

  constructor(scene: Scene, topologyAware: boolean) {
    this.scene = scene;
    this.#topologyAware = topologyAware;
  }

  /** With `topologyAware`, the spot flavor has a topology. */
  static async open(kind, { pools = ['spot'], name = QUEUE, topologyAware, spec, ...layout }: any = {}) {
    const scene = await Scene.open(kind, layout);
    const queue = new Queue(scene, topologyAware);
    const { namespace } = scene;
    if (topologyAware) {
      const levels = [{ nodeLabel: RACK }, { nodeLabel: 'kubernetes.io/hostname' }];
      await queue.create(topologies, namespace, { levels });
    }
    for (const pool of POOLS) {
      const { nodeSelector: nodeLabels, tolerations } = scene.placement(pool);
      const topologyName = topologyAware && pool === 'spot' ? namespace : undefined;
      await queue.create(flavors, `${namespace}-${pool}`, { nodeLabels, tolerations, topologyName });
    }
    await queue.create(clusterQueues, namespace, {
      namespaceSelector: {},
      preemption: { withinClusterQueue: 'LowerPriority' },
      resourceGroups: queue.#quota(pools),
      ...spec,
    });
    await queue.addLocalQueue(name);
    return { scene, queue };
  }

  create(kind, name: string, spec: object) {
    const namespace = kind.clusterScoped ? undefined : this.scene.namespace;
    return this.scene.cluster.client.create(kind, { metadata: { namespace, name }, spec } as any);
  }

  /** Resolves once Kueue knows it. */
  async addLocalQueue(name: string) {
    const { metadata } = await this.create(localQueues, name, { clusterQueue: this.scene.namespace });
    await eventually(async () => expect(await this.#get(localQueues, metadata)).to.have.property('status'));
  }

  /** Gives quota to these pools and none to the other. */
  async offer(...pools: string[]) {
    await this.edit({ resourceGroups: this.#quota(pools) });
  }

  async edit(spec: object) {
    await this.#patch(clusterQueues, { name: this.scene.namespace }, spec);
  }

  /** Submits a workload that preempts the others. */
  async submitUrgent(edit?: (manifest) => unknown) {
    const { cluster, namespace } = this.scene;
    const priorityClass = { metadata: { name: namespace }, value: 1000 };
    await cluster.client.create(priorityClasses, priorityClass);
    const labels = { [`${K}/queue-name`]: QUEUE, [`${K}/priority-class`]: namespace };
    return this.scene.submit('high', { labels, edit });
  }

  /** Lets the run succeed, or deletes it if its kind never ends. Waits until its Workload shows that. */
  async end(run: Run) {
    const { cluster, kind } = this.scene;
    if (!kind.isEndless) {
      cluster.nodes.keepFinishing(run.pods);
      return this.reports(run, 'Finished', { status: 'True', reason: 'Succeeded' });
    }
    const { metadata } = run.object;
    await cluster.client.delete(kind.resource, metadata, { propagation: 'Background' });
    await eventually(async () =>
      expect((await this.workloads()).map(controllerUidOf)).not.to.include(metadata.uid),
    );
  }

  async setActive(run: Run, active: boolean) {
    await this.#patch(workloads, (await this.workloadOf(run)).metadata, { active });
  }

  /** The only Workload of the run. */
  async workloadOf(run: Run): Promise<any> {
    const { uid } = (await run.queued()).metadata;
    return eventually(async () => {
      const own = (await this.workloads()).filter((workload) => controllerUidOf(workload) === uid);
      expect(own).to.have.length(1);
      return own[0];
    });
  }

  workloads(): Promise<any[]> {
    return this.scene.cluster.client.list(workloads, { namespace: this.scene.namespace });
  }

  /** Waits until the run's Workload has a condition with these fields. */
  reports(run: Run, type: string, fields: object = { status: 'True' }) {
    return eventually(async () => {
      const conditions = (await this.workloadOf(run)).status?.conditions ?? [];
      const condition = conditions.find((candidate) => candidate.type === type) ?? {};
      expect(condition, `${type} in ${JSON.stringify(conditions)}`).to.include(fields);
    });
  }

  /** Also the end of an eviction: Kueue says this only once the workload is no longer active. */
  waits(run: Run) {
    return this.reports(run, 'QuotaReserved', { status: 'False' });
  }

  /** Waits until the ClusterQueue can admit workloads. */
  isReady() {
    return this.#showsActive({ status: 'True' });
  }

  /** Waits until the ClusterQueue gives this reason for admitting nothing. */
  isHeldBy(reason: string) {
    return this.#showsActive({ reason });
  }

  /** Waits until no workload holds quota. */
  isFree() {
    return eventually(async () => {
      const { status } = await this.#get(clusterQueues, { name: this.scene.namespace });
      const reserved = status.flavorsReservation.flatMap(({ resources }) => resources);
      expect(reserved.filter(({ total }) => total !== '0')).to.eql([]);
    });
  }

  #showsActive(fields: object) {
    return eventually(async () => {
      const { status } = await this.#get(clusterQueues, { name: this.scene.namespace });
      expect(status.conditions.find(({ type }) => type === 'Active')).to.include(fields);
    });
  }

  #quota(pools: string[]) {
    const { namespace, workers } = this.scene;
    const amounts = { cpu: '100', memory: '1Ti', [CHIPS]: String(workers * CHIPS_PER_NODE) };
    // With the pods counted too, a pod set that asks for nothing also needs an open pool.
    Object.assign(amounts, { pods: String(workers + 1) });
    // Kueue places a pod set that asks for no topology only where every listed flavor has one.
    const flavors = (this.#topologyAware ? pools : POOLS).map((pool) => ({
      name: `${namespace}-${pool}`,
      resources: Object.entries(amounts).map(([name, amount]) => ({
        name,
        nominalQuota: pools.includes(pool) ? amount : '0',
      })),
    }));
    return [{ coveredResources: Object.keys(amounts), flavors }];
  }

  #get(kind, ref): Promise<any> {
    return this.scene.cluster.client.get(kind, ref);
  }

  #patch(kind, ref, spec: object) {
    return this.scene.cluster.client.patch(kind, ref, { type: 'merge', body: { spec } });
  }
}

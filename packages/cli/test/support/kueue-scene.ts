import { eventually, sharedCluster, type Cluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { CHIPS, CHIPS_PER_NODE, RUN_LABEL, sliceOf, trainingRuntimes } from './kueue-kinds.ts';

export const K = 'kueue.x-k8s.io';
export const QUEUE = 'team';
export const RACK = 'example.com/rack';
export const POOLS = ['spot', 'reserved'];

/** The label and taint of a pool. The keys differ, so that one admission cannot overwrite the other. */
export const keyOf = (pool: string) => `example.com/${pool}`;

/** One scenario's namespace, with nodes of its own in each pool. */
export class Scene {
  cluster: Cluster;
  namespace: string;
  kind;
  workers: number;

  /** `racks` gives the number of worker nodes in each rack of a pool. */
  static async open(kind, { cluster, workers = 2, racks = { a: workers } }: any = {}) {
    cluster ??= await sharedCluster();
    const namespace = await cluster.createNamespace(kind.resource.kind.toLowerCase());
    const scene = Object.assign(new Scene(), { cluster, namespace, kind, workers });
    await cluster.nodes.add(...POOLS.flatMap((pool) => scene.#nodesOf(pool, racks)));
    return scene;
  }

  /** What a flavor for this pool adds to pods. */
  placement(pool: string) {
    return {
      nodeSelector: { [keyOf(pool)]: this.namespace },
      tolerations: [{ key: keyOf(pool), operator: 'Exists', effect: 'NoSchedule' }],
    };
  }

  /** `edit` may change the manifest before it is sent. */
  async submit(name: string, options: any = {}) {
    const { labels = { [`${K}/queue-name`]: QUEUE }, workerAnnotations, edit } = options;
    const { cluster, namespace, kind, workers } = this;
    const shape = { name, workers, workerAnnotations };
    if (kind.runtime) {
      const runtime = { metadata: { namespace, name }, spec: kind.runtime(shape) };
      await cluster.client.create(trainingRuntimes, runtime);
    }
    const { metadata, spec } = kind.body(shape);
    const manifest = { metadata: { namespace, name, labels: { ...metadata?.labels, ...labels } }, spec };
    edit?.(manifest);
    // A webhook refuses a TrainJob until its own cache shows the runtime.
    return new Run(this, await eventually(() => cluster.client.create(kind.resource, manifest)));
  }

  #nodesOf(pool: string, racks: object) {
    const prefix = `${this.namespace}-${pool}`;
    const node = (name, rack, nodePool, labels = {}, capacity = {}) => ({
      name: `${prefix}-${name}`,
      labels: {
        ...this.placement(pool).nodeSelector,
        [RACK]: `${prefix}-${rack}`,
        'cloud.google.com/gke-nodepool': `${prefix}-${nodePool}`,
        ...labels,
      },
      taints: [{ key: keyOf(pool), effect: 'NoSchedule' as const }],
      capacity,
    });
    const slice = {
      'cloud.google.com/gke-tpu-accelerator': 'tpu-v4-podslice',
      'cloud.google.com/gke-tpu-topology': sliceOf(this.workers),
    };
    // Too small for the head of a PathwaysJob, which would keep the workers out of the node pool.
    const capacity = { cpu: '4', [CHIPS]: String(CHIPS_PER_NODE) };
    const workers = Object.entries(racks).flatMap(([rack, count]) =>
      Array.from({ length: count }, (_, index) => node(`${rack}${index}`, rack, 'chips', slice, capacity)),
    );
    return [node('head', 'head', 'head'), ...workers];
  }
}

/** One submitted workload. */
export class Run {
  scene: Scene;
  /** As it was created. */
  object;
  pods;
  podSets: Record<string, number>;
  podCount: number;

  constructor(scene: Scene, object) {
    this.scene = scene;
    this.object = object;
    this.pods = { namespace: scene.namespace, labels: { [RUN_LABEL]: object.metadata.name } };
    this.podSets = scene.kind.podSets(scene.workers);
    this.podCount = Object.values(this.podSets).reduce((sum, count) => sum + count);
  }

  read(kind = this.scene.kind.resource): Promise<any> {
    return this.scene.cluster.client.get(kind, this.object.metadata);
  }

  /** The object that Kueue writes to. */
  queued(): Promise<any> {
    return eventually(async () => (await this.read(this.scene.kind.queued)) ?? false);
  }

  patch(body: object) {
    const { cluster, kind } = this.scene;
    return cluster.client.patch(kind.resource, this.object.metadata, { type: 'merge', body });
  }

  /** Waits until each of the condition types is true on the workload. */
  shows(...types: string[]) {
    return eventually(async () => expect(trueConditions(await this.read())).to.include.members(types));
  }

  running() {
    return this.scene.cluster.nodes.running(this.pods, this.podCount);
  }

  stopped() {
    return this.scene.cluster.nodes.running(this.pods, 0);
  }

  /** Every pod that it ever had, except those in `earlier`. */
  podsSeen(earlier = []) {
    const uids = new Set(earlier.map(({ metadata }) => metadata.uid));
    return this.scene.cluster.nodes.seen(this.pods).filter(({ metadata }) => !uids.has(metadata.uid));
  }

  /** Waits until it runs on `pool`. No pod since `earlier`, however brief, may show another pool. */
  async runsOn(pool: string, earlier = []) {
    await eventually(() => expect(this.podsSeen(earlier)).to.have.length.at.least(this.podCount));
    const running = await this.running();
    for (const { metadata, spec } of this.podsSeen(earlier)) {
      const traces = JSON.stringify([
        metadata.labels,
        metadata.annotations,
        spec.nodeSelector,
        spec.tolerations,
      ]);
      expect(
        POOLS.filter((other) => traces.includes(keyOf(other))),
        metadata.name,
      ).to.eql([pool]);
      expect(spec.nodeSelector, metadata.name).to.include(this.scene.placement(pool).nodeSelector);
    }
    return running;
  }
}

export function trueConditions({ status }): string[] {
  return (status?.conditions ?? [])
    .filter((condition) => condition.status === 'True')
    .map(({ type }) => type);
}

import { eventually } from '@coxswain/testkit';
import { nodesOf, ON_DEMAND, SPOT, Workload } from './workloads.ts';

/** The field of the replica specs, the container, and the replicas of each type. */
const SHAPES = {
  pytorchjob: ['pytorchReplicaSpecs', 'pytorch', { Master: 1, Worker: 2 }],
  tfjob: ['tfReplicaSpecs', 'tensorflow', { Chief: 1, PS: 1, Worker: 1 }],
  xgboostjob: ['xgbReplicaSpecs', 'xgboost', { Master: 1, Worker: 2 }],
  paddlejob: ['paddleReplicaSpecs', 'paddle', { Master: 1, Worker: 2 }],
  jaxjob: ['jaxReplicaSpecs', 'jax', { Worker: 3 }],
};

/** A job of one of the Training Operator's kinds, with three pods. */
export class TrainingJob extends Workload {
  static async submit(cluster, plugin, state) {
    const namespace = await cluster.createNamespace(`${plugin.name}-${state}`);
    await cluster.nodes.add(...[SPOT, ON_DEMAND].flatMap((flavor) => nodesOf(namespace, flavor)));
    const [field, name, counts] = SHAPES[plugin.name];
    const template = { spec: { containers: [{ name, image: 'example.com/train' }] } };
    const specs = Object.entries(counts).map(([type, replicas]) => [
      type,
      { replicas, restartPolicy: 'ExitCode', template },
    ]);
    const manifest = {
      metadata: { namespace, name: 'train', labels: { 'kueue.x-k8s.io/queue-name': 'team' } },
      spec: { [field]: Object.fromEntries(specs) },
    };
    // The API server is slow to forget a webhook that was removed a moment ago.
    const object = await eventually(() => cluster.client.create(plugin.resource, manifest));
    return Object.assign(new TrainingJob(), { cluster, plugin, state, namespace, object, pods: 3 });
  }

  /** Kills a worker, and waits until another has taken its place. */
  async replaceWorker() {
    const worker = (await this.running()).find(({ metadata }) => metadata.name === 'train-worker-0');
    await this.cluster.nodes.fail(worker, { exitCode: 137 });
    await eventually(
      async () => !(await this.running()).some(({ metadata }) => metadata.uid === worker.metadata.uid),
    );
  }
}

// One MPIJob on the real control plane, in a namespace of its own.
import { jobs, pods, services, type ApiKind, type Job, type KubeObject } from '@coxswain/sdk';
import { eventually, sharedCluster, type Cluster } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin, { type MPIJob } from '../../src/index.ts';
import { specOf, type Shape } from './objects.ts';
import { summary } from './table.ts';

export class LiveJob {
  readonly cluster: Cluster;
  readonly namespace: string;

  constructor(cluster: Cluster, namespace: string) {
    this.cluster = cluster;
    this.namespace = namespace;
  }

  /** The namespace alone, for a test that has something to arrange before the job exists. */
  static async prepare() {
    const cluster = await sharedCluster();
    return new LiveJob(cluster, await cluster.createNamespace('mpi'));
  }

  static async submit(shape: Shape = {}) {
    return (await LiveJob.prepare()).submit(shape);
  }

  async submit(shape: Shape = {}) {
    await this.create(plugin.resource, 'pi', { spec: specOf(shape) });
    return this;
  }

  /** Matches the pods of one role, for the simulated nodes. */
  role(role: 'launcher' | 'worker') {
    return { namespace: this.namespace, labels: { 'training.kubeflow.org/job-role': role } };
  }

  create<T extends KubeObject>(
    kind: ApiKind<T>,
    name: string,
    body: { metadata?: object; [field: string]: unknown },
  ) {
    return this.cluster.client.create(kind, { ...body, metadata: { ...body.metadata, ...this.ref(name) } });
  }

  ref(name: string) {
    return { namespace: this.namespace, name };
  }

  find<T extends KubeObject>(kind: ApiKind<T>, name: string) {
    return this.cluster.client.get(kind, this.ref(name));
  }

  /** Waits until the object exists and `check` neither throws nor returns false. */
  until<T extends KubeObject>(kind: ApiKind<T>, name: string, check: (object: T) => unknown = () => true) {
    return eventually(async () => {
      const object = await this.find(kind, name);
      if (!object) throw new Error(`there is no ${kind.kind} ${name}`);
      if (check(object) === false) throw new Error(`${check} is false for ${JSON.stringify(object)}`);
      return object;
    });
  }

  gone(kind: ApiKind, name: string) {
    return eventually(async () => expect(await this.find(kind, name), name).to.equal(undefined));
  }

  patch<T extends KubeObject>(kind: ApiKind<T>, name: string, body: object) {
    return this.cluster.client.patch(kind, this.ref(name), { type: 'merge', body });
  }

  /** Deletes a child and gives its successor. */
  async lose<T extends KubeObject>(kind: ApiKind<T>, name: string) {
    const { metadata } = await this.until(kind, name);
    await this.cluster.client.delete(kind, metadata, { propagation: 'Background' });
    return this.until(kind, name, (next) => next.metadata.uid !== metadata.uid);
  }

  read(check?: (job: MPIJob) => unknown) {
    return this.until(plugin.resource, 'pi', check);
  }

  launcher(check?: (job: Job) => unknown) {
    return this.until(jobs, 'pi-launcher', check);
  }

  /** Merges fields into the spec, and into the roles, in one request. */
  edit({ launcher, worker, ...spec }: Shape) {
    return this.patch(plugin.resource, 'pi', {
      spec: { ...spec, mpiReplicaSpecs: { Launcher: launcher, Worker: worker } },
    });
  }

  /** Waits for a condition, written as `Running=True MPIJobRunning`. */
  reaches(condition: string) {
    return this.read((job) => expect(summary(job)).to.include(condition));
  }

  running() {
    return this.reaches('Running=True MPIJobRunning');
  }

  /** Waits until the job shows as suspended and inactive, and no pod is left. */
  async stopped() {
    await this.reaches('Suspended=True MPIJobSuspended');
    await this.read(({ status }) =>
      expect(status!.replicaStatuses).to.deep.equal({ Launcher: {}, Worker: {} }),
    );
    await eventually(async () => expect(await this.podUids()).to.deep.equal({}));
  }

  async podUids() {
    const all = await this.cluster.client.list(pods, { namespace: this.namespace });
    return Object.fromEntries(all.map(({ metadata }) => [metadata.name, metadata.uid]));
  }

  async events() {
    return this.cluster.events(await this.read());
  }

  warned(reason: string) {
    return eventually(
      async () =>
        (await this.events()).find((event) => event.reason === reason && event.type === 'Warning') ?? false,
    );
  }

  /** Returns after a whole reconcile has run: one that had to make the Service again. */
  async passed() {
    await this.lose(services, 'pi');
    await this.lose(services, 'pi');
  }

  /** What the operator writes from the start of `action` through two more reconciles, apart from their Services and the history. */
  async writesDuring(action?: () => Promise<unknown>) {
    const writes = () =>
      this.cluster
        .writes({ namespace: this.namespace })
        .filter(({ resource }) => !['services', 'workloadhistories'].includes(resource));
    await eventually(async () => (await this.events()).some(({ reason }) => reason === 'MPIJobRunning'));
    await this.passed();
    const before = writes().length;
    await action?.();
    await this.passed();
    return writes().slice(before);
  }
}

/** Runs an operator around the tests of a suite. */
export function useOperator(settings: object = {}) {
  let current: Awaited<ReturnType<Cluster['startOperator']>>;
  const start = async () => {
    current = await (
      await sharedCluster()
    ).startOperator({ plugins: [plugin], settings: { mpijob: settings } });
  };
  before(start);
  after(() => current.stop());
  return {
    current: () => current.operator,
    async whileDown(action?: () => Promise<unknown>) {
      await current.stop();
      await action?.();
      await start();
    },
  };
}

export type OperatorHandle = ReturnType<typeof useOperator>;

export type Scenarios = Record<string, (live: LiveJob) => Promise<unknown>>;

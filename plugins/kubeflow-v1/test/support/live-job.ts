// One job on the real control plane, in a namespace of its own.
import { pods, services, type ApiKind } from '@coxswain/sdk';
import { eventually, sharedCluster, type Cluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { KINDS, manifestOf, type KindName, type Shape } from './objects.ts';

export class LiveJob {
  readonly cluster: Cluster;
  readonly namespace: string;
  kind: KindName = 'pytorchjob';

  constructor(cluster: Cluster, namespace: string) {
    this.cluster = cluster;
    this.namespace = namespace;
  }

  static async prepare() {
    const cluster = await sharedCluster();
    return new LiveJob(cluster, await cluster.createNamespace('v1'));
  }

  static async submit(shape?: Shape, kind?: KindName) {
    return (await LiveJob.prepare()).submit(shape, kind);
  }

  get resource() {
    return KINDS[this.kind].plugin.resource;
  }

  async submit(shape: Shape = { Master: 1, Worker: 2 }, kind: KindName = 'pytorchjob', name = 'net') {
    this.kind = kind;
    await this.cluster.client.create(this.resource, { ...manifestOf(kind, shape), metadata: this.ref(name) });
    return this;
  }

  ref(name: string) {
    return { namespace: this.namespace, name };
  }

  /** Matches one pod, such as `worker-0`, for the simulated nodes. */
  pod(replica: string) {
    return this.ref(`net-${replica}`);
  }

  /** Waits until the object exists and `check` neither throws nor returns false. */
  until(kind: ApiKind, name: string, check: (object) => unknown = () => true) {
    return eventually(async () => {
      const object = await this.cluster.client.get(kind, this.ref(name));
      if (!object) throw new Error(`there is no ${kind.kind} ${name}`);
      if (check(object) === false) throw new Error(`${check} is false for ${JSON.stringify(object)}`);
      return object;
    });
  }

  read(check?: (job) => unknown) {
    return this.until(this.resource, 'net', check);
  }

  /** Waits for what the State column shows. */
  reaches(state: string) {
    return this.read(({ status }) =>
      expect(status.conditions.at(-1)).to.include({ type: state, status: 'True' }),
    );
  }

  edit(spec: object) {
    return this.cluster.client.patch(this.resource, this.ref('net'), { type: 'merge', body: { spec } });
  }

  suspend(suspend = true) {
    return this.edit({ runPolicy: { suspend } });
  }

  async uids(kind: ApiKind = pods) {
    const all = await this.cluster.client.list(kind, { namespace: this.namespace });
    return Object.fromEntries(all.map(({ metadata }) => [metadata.name, metadata.uid]));
  }

  /** Waits until exactly these objects of each kind exist. */
  has(names: string[], kinds: ApiKind[] = [pods, services]) {
    return eventually(async () => {
      for (const kind of kinds) expect(Object.keys(await this.uids(kind)), kind.plural).to.eql(names);
    });
  }

  async events(reason?: string) {
    const all = await this.cluster.events(await this.read());
    return all.filter((event) => !reason || event.reason === reason);
  }

  told(reason: string) {
    return eventually(async () => (await this.events(reason))[0] ?? false);
  }

  /** Returns after whole reconciles have run: those that had to make a Service again. */
  async reconciled(name = 'net-worker-0') {
    for (let round = 0; round < 2; round++) {
      const { metadata } = await this.until(services, name);
      await this.cluster.client.delete(services, metadata, { propagation: 'Background' });
      await this.until(services, name, (next) => next.metadata.uid !== metadata.uid);
    }
  }

  writes(resource: string) {
    return this.cluster.writes({ namespace: this.namespace, resource });
  }
}

/** Runs an operator around the tests of a suite. */
export function useOperator(names: KindName[] = ['pytorchjob'], settings: object = {}) {
  let current: Awaited<ReturnType<Cluster['startOperator']>>;
  const start = async () => {
    const plugins = names.map((name) => KINDS[name].plugin);
    current = await (await sharedCluster()).startOperator({ plugins, settings });
  };
  before(start);
  after(() => current.stop());
  return {
    async get(path: string) {
      return (await fetch(`http://127.0.0.1:${current.operator.ports.health}${path}`)).text();
    },
    /** The counters of one namespace, as `<what> <framework> <value>`. */
    async counts({ namespace }: LiveJob) {
      const series = new RegExp(
        `^training_operator_jobs_(\\w+)_total\\{job_namespace="${namespace}",framework="(\\w+)"\\} (\\d+)$`,
        'gm',
      );
      return Array.from((await this.get('/metrics')).matchAll(series), (match) => match.slice(1).join(' '));
    },
    async whileDown(action?: () => Promise<unknown>) {
      await current.stop();
      try {
        await action?.();
      } finally {
        await start();
      }
    },
  };
}

export type OperatorHandle = ReturnType<typeof useOperator>;

export type Scenarios = Record<string, (live: LiveJob) => Promise<unknown>>;

export const NEVER = { Master: { restartPolicy: 'Never' }, Worker: { replicas: 2, restartPolicy: 'Never' } };
export const THREE = ['net-master-0', 'net-worker-0', 'net-worker-1'];

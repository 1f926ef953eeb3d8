import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { Informers } from '@coxswain/kube';
import { pods } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { Journey } from './journey.ts';
import { startOperatorProcess } from './operator-process.ts';
import { nodesFor } from './pools.ts';
import { clusterRuntimes, plugins, runtime, samples } from '../support/samples.ts';

export const WORKLOADS = Number(process.env.SOAK_WORKLOADS ?? 200);
const NAMESPACES = 5;
/** Every journey has at least this many steps. */
const STEPS = 8;

const workloadOf = ({ metadata: { labels } }) =>
  labels['jobset.sigs.k8s.io/jobset-name'] ?? labels['training.kubeflow.org/job-name'];

/** A cluster of its own, the shipped operator behind the fault proxy, and the workloads that go through it. */
export class World {
  /** By workload and uid. */
  podsEver = new Map();

  async start() {
    this.cluster = await startCluster();
    const { cluster } = this;
    await cluster.installCrds(plugins);
    await cluster.nodes.add(...nodesFor(Math.ceil(WORKLOADS / samples.length)));
    await cluster.kueue.suspendNewWorkloads();
    this.proxy = await startFaultProxy(cluster);
    this.operator = await startOperatorProcess(cluster, { server: this.proxy.url });
    await cluster.client.create(clusterRuntimes, runtime);

    this.informers = new Informers(cluster.client, { backoff: { initialMs: 200, maxMs: 1000 } });
    this.pods = this.informers.for(pods);
    this.pods.addIndex('workload', workloadOf);
    this.pods.changes$.subscribe(({ object }) => {
      const known = this.podsEver.get(workloadOf(object)) ?? new Map();
      this.podsEver.set(workloadOf(object), known.set(object.metadata.uid, object));
    });

    this.namespaces = await Promise.all(
      Array.from({ length: NAMESPACES }, () => cluster.createNamespace('soak')),
    );
    this.journeys = Array.from({ length: WORKLOADS }, (_, index) => {
      const sample = samples[index % samples.length];
      const turn = Math.floor(index / samples.length);
      return new Journey(this, {
        sample,
        namespace: this.namespaces[index % NAMESPACES],
        name: `${sample.plugin.name}-${index}`,
        restarts: sample.plugin.name === 'jobset' && turn % 4 < 2,
        finishes: turn % 2 === 1,
      });
    });
  }

  /** Waits until this share of all steps is done, so that a disturbance meets workloads in every state. */
  async progress(share) {
    const done = () => this.journeys.reduce((sum, { steps }) => sum + Math.min(steps, STEPS), 0);
    await eventually(() => done() >= share * STEPS * WORKLOADS, { timeoutMs: 15 * 60_000 });
  }

  outcomes() {
    const remaining = this.journeys.filter(({ isAbandoned }) => !isAbandoned);
    return Object.fromEntries(remaining.map((journey) => [journey.name, journey.outcome()]));
  }

  /** The control plane's folder goes when it stops. Gives the folder of the copies. */
  async keepLogs(title) {
    const { directory } = this.cluster.controlPlane.layout;
    const kept = join('.artifacts', 'soak', title.replaceAll(' ', '-'));
    await cp(directory, kept, {
      recursive: true,
      filter: (path) => path === directory || path.endsWith('.log'),
    });
    return kept;
  }

  async stop() {
    for (const journey of this.journeys ?? []) journey.abandon();
    this.informers?.stop();
    await this.operator?.kill();
    await this.proxy?.stop();
    await this.cluster?.stop();
  }
}

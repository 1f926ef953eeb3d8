import { isAlreadyExists } from '@coxswain/kube';
import jobset from '@coxswain/plugin-jobset';
import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import { getPath } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { placementIn } from '../../src/demo/pools.ts';
import { ON_DEMAND, poolOf, SPOT } from './pools.ts';

const PATIENCE_MS = 15 * 60_000;

const isLive = ({ metadata, status }) =>
  !metadata.deletionTimestamp && !['Succeeded', 'Failed'].includes(status.phase);

/** Pods of a Job get a random suffix. */
function describePod(pod) {
  const { name, labels } = pod.metadata;
  const slot = labels['job-name']
    ? `${labels['job-name']}/${labels['batch.kubernetes.io/job-completion-index'] ?? 0}`
    : name;
  return `${slot} on ${poolOf(pod)}`;
}

/** One workload's life: admitted, evicted, readmitted, and then perhaps restarted or finished. */
export class Journey {
  steps = 0;
  #abandoned = new AbortController();

  constructor(world, { sample, namespace, name, restarts, finishes }) {
    Object.assign(this, { world, sample, namespace, name, restarts, finishes });
    this.kind = sample.plugin.resource;
  }

  get isAbandoned() {
    return this.#abandoned.signal.aborted;
  }

  /** For a workload that is about to be deleted under it. */
  abandon() {
    this.#abandoned.abort();
  }

  async run() {
    try {
      await this.#live();
    } catch (error) {
      if (!this.isAbandoned)
        throw new Error(`${this.name}, after ${this.steps} steps: ${error.message}`, { cause: error });
    }
  }

  outcome() {
    const { status } = this.#stored();
    return {
      conditions: this.#trueConditions().map(({ type, reason }) => `${type}: ${reason}`),
      restarts: status.restarts,
      pods: this.#pods().filter(isLive).map(describePod).sort(),
      podsEver: this.podsEver().map(describePod).sort(),
    };
  }

  podsEver() {
    return this.world.podsEver.get(this.name)?.values().toArray() ?? [];
  }

  async #live() {
    const { client, kueue, nodes } = this.world.cluster;
    const metadata = {
      namespace: this.namespace,
      name: this.name,
      labels: { 'kueue.x-k8s.io/queue-name': 'soak' },
    };
    await this.#step(() =>
      client.create(this.kind, { metadata, spec: this.sample.spec }).catch((error) => {
        if (!isAlreadyExists(error)) throw error;
      }),
    );
    await this.#step(() => expect(this.#trueConditions().map(({ type }) => type)).to.include('Suspended'));
    await this.#admit(SPOT);
    await this.#step(() => kueue.evict(this.#stored()));
    await this.#admit(ON_DEMAND);

    if (this.restarts) {
      const before = this.#pods();
      await this.#endOnce(before.find(isLive), (pod) => nodes.fail(pod));
      const isNew = (pod) => before.every(({ metadata }) => metadata.uid !== pod.metadata.uid);
      await this.#step(() => this.#runsOn(ON_DEMAND).every(isNew));
    }
    await this.#untilConditions(this.sample.running);
    if (!this.finishes) return;
    for (const pod of this.#pods().filter(isLive)) await this.#endOnce(pod, (each) => nodes.finish(each));
    await this.#untilConditions(this.sample.finished);
  }

  /** Every step may be repeated, since a disturbance can take its reply. */
  async #step(act) {
    await eventually(act, { timeoutMs: PATIENCE_MS, signal: this.#abandoned.signal });
    this.steps++;
  }

  async #admit(pool) {
    const { client, kueue } = this.world.cluster;
    const queued = this.sample.plugin === pathwaysjob ? jobset : this.sample.plugin;
    await this.#step(async () => {
      const stored = await client.get(queued.resource, { namespace: this.namespace, name: this.name });
      if (getPath(stored, queued.suspension.field.split('.')))
        await kueue.admit(this.#stored(), placementIn(pool));
    });
    await this.#step(() => this.#runsOn(pool));
  }

  #endOnce(pod, end) {
    const isStillLive = () =>
      this.#pods().some((each) => each.metadata.uid === pod.metadata.uid && isLive(each));
    return this.#step(async () => void (isStillLive() && (await end(pod))));
  }

  #untilConditions(types) {
    return this.#step(() => expect(this.#trueConditions().map(({ type }) => type)).to.eql(types));
  }

  #runsOn(pool) {
    const live = this.#pods().filter(isLive);
    expect(live.map((pod) => `${pod.status.phase} ${poolOf(pod)}`)).to.eql(
      Array(2).fill(`Running ${pool.name}`),
    );
    return live;
  }

  #pods() {
    return this.world.pods.byIndex('workload', this.name);
  }

  #stored() {
    return this.world.informers.for(this.kind).get(this.namespace, this.name);
  }

  #trueConditions() {
    const conditions = this.#stored().status?.conditions ?? [];
    return conditions.filter(({ status }) => status === 'True').sort((a, b) => a.type.localeCompare(b.type));
  }
}

import { clone, configMaps, jobs } from '@coxswain/sdk';
import { activate } from '../../src/plugin/active-plugin.ts';
import { LookupFailure } from '../../src/plugin/lookups.ts';
import { reconcile } from '../../src/reconcile/reconcile.ts';
import { MemoryCluster } from '../../src/tooling/memory-cluster.ts';
import { ObjectStore } from '../../src/tooling/object-store.ts';
import { fleetPlugin, fleets, template } from './fleet.ts';

const ownedByFleet = [{ kind: 'Fleet', name: 'f', uid: 'fleet-uid', controller: true }];

/** One Fleet under the real reconciler, on the in-memory cluster and a clock that moves only when told to. */
export class Simulation {
  store = new ObjectStore();
  time = 1_000_000;
  events = [];
  log = [];
  /** Gives the result of a write in place of the cluster. */
  intercept = () => undefined;
  /** Laid over each snapshot. */
  seen = {};
  #writes = [];
  #readFailure;

  constructor({ plugin = fleetPlugin(), spec = {}, metadata = {} } = {}) {
    this.plugin = plugin;
    this.store.put(fleets, {
      apiVersion: 'test.coxswain.dev/v1',
      kind: 'Fleet',
      metadata: { name: 'f', namespace: 'team', uid: 'fleet-uid', generation: 1, ...metadata },
      spec: { template: template(), ...spec },
    });
  }

  /** Has reconciled once, so that its children exist. */
  static async running(options) {
    const simulation = new Simulation(options);
    await simulation.reconcile();
    return simulation;
  }

  get workload() {
    return this.store.get(fleets, 'f');
  }

  job(name = 'f-job-0') {
    return this.store.get(jobs, name);
  }

  edit(spec, metadata = {}) {
    const { workload } = this;
    this.store.put(fleets, {
      ...workload,
      metadata: { ...workload.metadata, generation: workload.metadata.generation + 1, ...metadata },
      spec: { ...workload.spec, ...clone(spec) },
    });
    return this;
  }

  /** As a new process would: it remembers nothing. Gives the result, and in `writes` those to children in words. */
  async reconcile(limits) {
    const active = activate(this.plugin);
    const world = { store: this.store, operator: {}, now: () => new Date(this.time) };
    const cluster = new MemoryCluster(active, this.workload, world);
    const [write, snapshot] = [cluster.write.bind(cluster), cluster.snapshot.bind(cluster)];
    cluster.snapshot = () => ({ ...snapshot(), ...this.seen });
    cluster.giveWay = async () => this.onGiveWay?.();
    const read = cluster.read.bind(cluster);
    cluster.read = async (compute) => {
      this.#readFailure = undefined;
      const value = await read(compute);
      if (this.#readFailure) throw this.#readFailure;
      return value;
    };
    cluster.write = async (each) => {
      const result = this.intercept(each) ?? (await write(each));
      if (result.outcome === 'written' && each.kind !== fleets && !each.isDryRun)
        this.#writes.push(`${each.action} ${each.name}`);
      return result;
    };
    const logger = { info: (message, { reason }) => this.log.push(`${message}: ${reason}`) };
    const result = await reconcile({ active, cluster, logger }, limits);
    this.events.push(...cluster.announcements);
    return { ...result, writes: this.#writes.splice(0) };
  }

  /** For plugin code. As with a live look-up, the read fails only after the function has returned. */
  failRead() {
    this.#readFailure = new LookupFailure({ kind: configMaps }, 'unavailable');
  }

  /** The writes to children that run pods. */
  async podWrites() {
    return (await this.reconcile()).writes.filter((write) => !write.endsWith(' f'));
  }

  /** Adds an object of the user's, which names the Fleet as its controller. */
  addForeign(kind, name) {
    const metadata = { name, namespace: 'team', uid: `uid-${name}`, ownerReferences: ownedByFleet };
    this.store.put(kind, { kind: kind.kind, metadata, spec: {} });
  }
}

import { applyPatch } from 'rfc6902';
import { clone, getPath, setPath } from '@coxswain/sdk';
import { planCleanup } from '../../src/plan/cleanup.ts';
import { planChildren } from '../../src/plan/plan.ts';
import { offlineInput } from '../../src/tooling/offline.ts';
import { fleetPlugin, template } from './fleet.ts';

const HOUR_MS = 3_600_000;

/** One workload and its children as plain data, to look at the plans that follow from them. */
export class Planning {
  children = [];
  occupants = [];
  /** Kueue's Workloads and anything else that a look-up finds. */
  listed = [];
  /** Whether an hour has passed since any stop, or no time at all. */
  settled = true;
  /** Whether the operator's watch sees each edit, although no plan is made between them. */
  isWatched = true;

  constructor({ plugin = fleetPlugin(), spec = {}, metadata = {}, overrides = {} } = {}) {
    this.plugin = plugin;
    this.overrides = overrides;
    this.workload = {
      apiVersion: 'test.coxswain.dev/v1',
      kind: 'Fleet',
      metadata: { name: 'f', namespace: 'team', uid: 'fleet-uid', generation: 1, ...metadata },
      spec: { template: template(), ...spec },
    };
  }

  edit(spec) {
    const { metadata } = this.workload;
    if (this.isWatched && this.workload.spec.suspend && spec.suspend === false)
      this.resumedAtGeneration = metadata.generation + 1;
    this.workload = {
      ...this.workload,
      metadata: { ...metadata, generation: metadata.generation + 1 },
      spec: { ...this.workload.spec, ...spec },
    };
    return this;
  }

  child(name) {
    return this.children.find(({ metadata }) => metadata.name === name);
  }

  plan() {
    return planChildren(this.#input());
  }

  cleanup() {
    return planCleanup(this.#input());
  }

  /** Applies one plan, and gives its writes in words. */
  step(plan = this.plan()) {
    const writes = [...plan.stops, ...(plan.stages ?? []).flat()];
    for (const write of writes) this.#apply(write);
    return writes.map(({ action, name }) => `${action} ${name}`);
  }

  settle() {
    const writes = [];
    for (let round = 0; round < 10; round++) {
      const step = this.step();
      if (step.length === 0) return writes;
      writes.push(...step);
    }
    throw new Error(`never settled: ${writes.join(', ')}`);
  }

  #input() {
    const input = offlineInput(this.plugin, this.workload, { ...this.overrides, children: this.children });
    const snapshot = {
      ...input.snapshot,
      now: new Date(this.settled ? HOUR_MS : 0),
      resumedAtGeneration: this.resumedAtGeneration,
      isAdmitting: this.isAdmitting,
      occupant: (_kind, name) => this.occupants.find(({ metadata }) => metadata.name === name),
      nameHeldForMs: (_kind, name) => (name === this.justFreed ? 1000 : 0),
      tryList: () => this.listed,
    };
    return { ...input, snapshot };
  }

  #apply(write) {
    if (write.action === 'create') {
      const created = clone(write.manifest());
      Object.assign(created.metadata, {
        uid: `uid-${created.metadata.name}`,
        resourceVersion: '1',
        generation: 1,
      });
      this.children.push(created);
    } else if (write.action === 'delete') {
      this.children = this.children.filter((child) => child !== write.object);
    } else if (write.action === 'suspend') {
      const patch = write.patch(new Date(0));
      setPath(write.object, ['spec', 'suspend'], getPath(patch, ['spec', 'suspend']));
      Object.assign((write.object.metadata.annotations ??= {}), patch.metadata.annotations);
      write.object.metadata.generation++;
    } else {
      const failure = applyPatch(
        write.object,
        clone([...(write.statusChanges ?? []), ...(write.render?.() ?? write.changes)]),
      ).find(Boolean);
      if (failure) throw failure;
    }
  }
}

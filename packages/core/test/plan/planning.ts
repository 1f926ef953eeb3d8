import { applyPatch } from 'rfc6902';
import { clone, getPath, setPath } from '@coxswain/sdk';
import { activate } from '../../src/plugin/active-plugin.ts';
import { offlineObserved } from '../../src/tooling/offline.ts';
import { OwnedChildren } from '../../src/plugin/owned-children.ts';
import { planCleanup } from '../../src/plan/cleanup.ts';
import { planChildren } from '../../src/plan/plan.ts';
import { subjectOf } from '../../src/plan/input.ts';
import { fleetPlugin, template } from '../support/fleet.ts';

/** One workload and its children as plain data, to look at the plans that follow from them. */
export class Planning {
  children = [];
  strangers = [];
  /** Kueue's Workloads and anything else that a look-up finds. */
  listed = [];
  settled = true;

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
    const { subject, owned, observed } = this.#input();
    return planCleanup(subject, owned, observed);
  }

  /** Applies one plan, and gives its writes in words. */
  step(plan = this.plan()) {
    const writes = [...plan.stops, ...plan.stages.flat()];
    for (const write of writes) this.#apply(write);
    return writes.map(
      ({ action, name, starts }) => `${action === 'update' && starts ? 'resume' : action} ${name}`,
    );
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
    const active = activate(this.plugin, this.overrides);
    const observed = offlineObserved(this.plugin, this.workload, { children: this.children });
    return {
      subject: subjectOf(active, this.workload),
      owned: new OwnedChildren(active.owns, ({ kind }) =>
        this.children.filter((child) => child.kind === kind),
      ),
      observed: { ...observed, list: () => this.listed },
      surroundings: {
        stranger: ({ name }) => this.strangers.find(({ metadata }) => metadata.name === name),
        hasSettled: () => this.settled,
        wasJustFreed: ({ name }) => name === this.justFreed,
      },
    };
  }

  #apply(write) {
    if (write.action === 'create') {
      const created = clone(write.manifest);
      Object.assign(created.metadata, {
        uid: `uid-${created.metadata.name}`,
        resourceVersion: '1',
        generation: 1,
      });
      this.children.push(created);
    } else if (write.action === 'delete') {
      this.children = this.children.filter((child) => child !== write.object);
    } else if (write.action === 'suspend') {
      setPath(write.object, ['spec', 'suspend'], getPath(write.patch, ['spec', 'suspend']));
      Object.assign((write.object.metadata.annotations ??= {}), write.patch.metadata.annotations);
      write.object.metadata.generation++;
    } else {
      const failure = applyPatch(write.object, clone([...(write.statusFirst ?? []), ...write.changes])).find(
        Boolean,
      );
      if (failure) throw failure;
    }
  }
}

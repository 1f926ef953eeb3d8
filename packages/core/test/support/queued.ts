import { child, clone, findCondition, jobs, pods, setCondition, statefulSets } from '@coxswain/sdk';
import { kueueKind } from '../../src/queue/kueue.ts';
import { fleetPlugin, template } from './fleet.ts';
import { Simulation } from './simulation.ts';

export const K = 'kueue.x-k8s.io/';
export const workloads = kueueKind('Workload', 'workloads');
export const flavors = kueueKind('ResourceFlavor', 'resourceflavors');
export const localQueues = kueueKind('LocalQueue', 'localqueues');
export const spotToleration = { key: 'spot', operator: 'Exists' };

const isComplete = (job) => findCondition(job.status?.conditions, 'Complete');

/** A Fleet with one pod for each Job. `set` is laid over its pod set. */
export function queuedFleet(overrides = {}, set = {}) {
  return fleetPlugin({
    suspension: { ...fleetPlugin().suspension, queuedAsPodSets: true },
    podSets: ({ spec }, observed) => [
      {
        name: 'main',
        count: (spec.jobs ?? 1) + (spec.pods ?? 0),
        template: spec.template,
        finished: observed.children(jobs).filter(isComplete).length,
        ...set,
      },
    ],
    *children({ spec }, { admittedCounts }) {
      for (let index = 0; index < (spec.pods ?? 0); index++)
        yield child(pods, { name: `f-pod-${index}`, build: () => spec.template });
      for (let index = 0; index < (admittedCounts?.main ?? spec.jobs ?? 1); index++)
        yield child(jobs, { name: `f-job-${index}`, build: () => ({ spec: { template: spec.template } }) });
    },
    ...overrides,
  });
}

/** A Fleet of one StatefulSet, whose template is the plugin's own. */
export function queuedService({ template }) {
  const spec = { replicas: 2, selector: {}, template };
  return queuedFleet({
    owns: [statefulSets],
    podSets: () => [{ name: 'main', count: 2, template }],
    children: () => [child(statefulSets, { name: 'f-set', build: () => ({ spec }) })],
    status: () => ({}),
  });
}

export function asking(cpu, options) {
  const pod = template(options);
  pod.spec.containers[0].resources = { requests: { cpu } };
  return { template: pod };
}

/** A queued Fleet on the in-memory cluster, where the test plays Kueue and the Job controller. */
export class Queued extends Simulation {
  constructor({ plugin = queuedFleet(), spec, labels = { [`${K}queue-name`]: 'team' }, annotations } = {}) {
    super({ plugin, spec, metadata: { labels, annotations } });
    this.put(flavors, 'spot', { spec: { nodeLabels: { pool: 'spot' }, tolerations: [spotToleration] } });
    this.put(flavors, 'reserved', { spec: { nodeLabels: { reserved: 'true' } } });
  }

  static async waiting(options) {
    const queued = new Queued(options);
    await queued.reconcile();
    return queued;
  }

  static async running(options) {
    const queued = await Queued.waiting(options);
    await queued.admit().reconcile();
    await queued.report().reconcile();
    return queued;
  }

  /** For a `queuedService`, in a queue or not. */
  static async serving(options) {
    const queued = await Queued.waiting(options);
    if (queued.entry) await queued.reportSet().admit().reconcile();
    await queued.reportSet().reconcile();
    return queued;
  }

  get statefulSet() {
    return this.store.get(statefulSets, 'f-set');
  }

  get entry() {
    return this.store.list(workloads)[0];
  }

  get started() {
    const running = this.store.list(jobs).filter(({ spec }) => !spec.suspend);
    return [...running, ...this.store.list(pods)].map(({ metadata }) => metadata.name);
  }

  get reasons() {
    return this.events.map(({ reason }) => reason);
  }

  /** Such as `False WaitForStart`. */
  condition(type) {
    const found = findCondition(this.entry.status?.conditions, type);
    return found && `${found.status} ${found.reason}`;
  }

  put(kind, name, fields = {}) {
    this.store.put(kind, { metadata: { name }, ...fields });
    return this;
  }

  label(labels) {
    this.store.put(this.plugin.resource, {
      ...this.workload,
      metadata: { ...this.workload.metadata, labels },
    });
    return this;
  }

  change(change, kind = workloads, object = this.entry) {
    const draft = clone(object);
    change(draft);
    this.store.put(kind, draft);
    return this;
  }

  set(type, status, reason) {
    return this.change((entry) => {
      const condition = { type, status, reason, message: reason };
      entry.status = { ...entry.status };
      entry.status.conditions = setCondition(entry.status.conditions, condition, new Date(this.time));
    });
  }

  reserve(flavor = 'spot', assignment = {}) {
    return this.set('QuotaReserved', true, 'QuotaReserved')
      .set('Evicted', false, 'QuotaReserved')
      .change(({ spec, status }) => {
        const podSetAssignments = spec.podSets.map(({ name }) => ({
          name,
          flavors: { cpu: flavor },
          ...assignment,
        }));
        status.admission = { clusterQueue: 'pool', podSetAssignments };
      });
  }

  admit(flavor, assignment) {
    return this.reserve(flavor, assignment).set('Admitted', true, 'Admitted');
  }

  evict(reason = 'Preempted') {
    return this.set('Evicted', true, reason);
  }

  /** Each unfinished Job reports the pod that it should have. */
  report() {
    for (const job of this.store.list(jobs).filter((each) => !isComplete(each))) {
      const stopped = { startTime: 'then', conditions: [{ type: 'Suspended', status: 'True' }] };
      this.change(
        (draft) => (draft.status = job.spec.suspend ? stopped : { active: 1, ready: 1 }),
        jobs,
        job,
      );
    }
    return this;
  }

  reportSet() {
    const { replicas } = this.statefulSet.spec;
    const counts = {
      replicas,
      readyReplicas: replicas,
      availableReplicas: replicas,
      updatedReplicas: replicas,
    };
    const status = { observedGeneration: Number.MAX_SAFE_INTEGER, ...counts };
    return this.change((draft) => (draft.status = status), statefulSets, this.statefulSet);
  }

  complete(name) {
    const status = { succeeded: 1, conditions: [{ type: 'Complete', status: 'True' }] };
    return this.change((job) => (job.status = status), jobs, this.job(name));
  }

  /** Reconciles, lets the Jobs answer, and reconciles again. */
  async settle() {
    await this.reconcile();
    return this.report().reconcile();
  }
}

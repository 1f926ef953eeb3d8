import { clone, isConditionTrue, jobs, pods, timestamp, withConditions } from '@coxswain/sdk';
import { HistoryKeeper } from '../../src/controller/history-keeper.ts';
import { WorkloadInquiries } from '../../src/controller/inquiries.ts';
import { configureRecovery } from '../../src/manager/recovery-config.ts';
import { activate } from '../../src/plugin/active-plugin.ts';
import { reconcile } from '../../src/reconcile/reconcile.ts';
import { factsOf } from '../../src/recovery/pod-facts.ts';
import { MemoryCluster } from '../../src/tooling/memory-cluster.ts';
import { fleetPlugin } from './fleet.ts';
import { Simulation } from './simulation.ts';

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** A Fleet that fails with its first Job, and ignores its bare Pods. */
export const fragileFleet = (overrides = {}) =>
  fleetPlugin({
    status(fleet, observed) {
      const all = observed.children(jobs);
      const has = (type) => (job) => isConditionTrue(job.status?.conditions, type);
      const outcomes = [
        {
          type: 'Complete',
          status: all.length > 0 && all.every(has('Complete')),
          reason: 'Done',
          message: '',
        },
        { type: 'Failed', status: all.some(has('Failed')), reason: 'JobFailed', message: '' },
      ];
      return { conditions: withConditions(fleet.status?.conditions, outcomes, observed.now) };
    },
    ...overrides,
  });

/** A Fleet with history and recovery. Each Job has one pod, which runs on a node named after it. */
export class Gang extends Simulation {
  /** The history as it is stored. */
  stored;
  warnings = [];
  /** Every write, of the history too. */
  sent = [];
  /** Given the number of a write, may give `before` or `after` to crash there, or `lost` to lose its reply. */
  fault = (_number): string | undefined => undefined;
  /** Gives the result of a write of the history in place of the store. */
  interceptSave = (): any => undefined;
  lostNodes = new Set();
  /** Gives the status of a new pod. Default: it is ready. */
  statusOf = (_pod): any => undefined;
  log: any = () => Promise.resolve('');
  refusal = '';
  /** The top-level workload, where that is not the Fleet. */
  root;
  #timers = new Set<any>();
  #process;
  #pods = 0;

  constructor({ annotations = {}, recovery = {}, spec = {}, plugin = fragileFleet() } = {}) {
    const prefixed = Object.entries(annotations).map(([key, value]) => [`coxswain.dev/${key}`, value]);
    const metadata = { annotations: Object.fromEntries(prefixed), creationTimestamp: timestamp(new Date(0)) };
    super({ plugin, spec: { jobs: 2, ...spec }, metadata });
    this.settings = configureRecovery({ recovery });
  }

  static async started(options?, prepare = (_gang) => {}) {
    const gang = new Gang(options);
    prepare(gang);
    return gang.settle();
  }

  get stamp() {
    return timestamp(new Date(this.time));
  }

  get outcomes() {
    return this.stored.spec.attempts.map(({ outcome, cause }) =>
      [outcome ?? 'open', cause?.class].join(' ').trim(),
    );
  }

  get podUids() {
    return this.store.list(pods).map(({ metadata }) => metadata.uid);
  }

  condition(type) {
    return this.workload.status?.conditions?.find((each) => each.type === type && each.status === 'True');
  }

  change(kind, name, edit) {
    const object = clone(this.store.get(kind, name));
    edit(object);
    this.store.put(kind, object);
  }

  failPod(name, { exitCode = 1, reason = 'Error', message = undefined, evicted = false } = {}) {
    this.change(pods, name, (pod) => {
      const terminated = { exitCode, reason, message, finishedAt: this.stamp };
      pod.status = { phase: 'Failed', containerStatuses: [{ name: 'main', state: { terminated } }] };
      if (evicted) pod.status.reason = 'Evicted';
    });
  }

  endJob(name, type, reason = 'BackoffLimitExceeded') {
    this.change(
      jobs,
      name,
      (job) =>
        (job.status = { conditions: [{ type, status: 'True', reason, lastTransitionTime: this.stamp }] }),
    );
  }

  crash() {
    this.#process?.keeper.stop();
    if (this.#process) this.#process.isDead = true;
    this.#process = undefined;
  }

  /** Reconciles until nothing changes. */
  async settle() {
    for (let quiet = 0, rounds = 0; quiet < 3; rounds++) {
      if (rounds > 100) throw new Error(`it never settles: ${this.sent.slice(-5)}`);
      const before = this.sent.length;
      this.result = await this.#reconcile();
      await nextTurn();
      quiet = this.#runPods() || this.sent.length > before ? 0 : quiet + 1;
    }
    return this;
  }

  async pass(seconds, step = seconds) {
    for (let passed = 0; passed < seconds; passed += step) {
      this.time += step * 1000;
      for (const timer of this.#timers)
        if (timer.at <= this.time && this.#timers.delete(timer)) timer.callback();
      await this.settle();
    }
    return this;
  }

  /** Stands for the Job controller, the garbage collector and the kubelets. */
  #runPods() {
    const before = JSON.stringify(this.store.list(pods));
    for (const { metadata } of this.store.list(pods)) {
      const [{ kind, name, uid }] = metadata.ownerReferences;
      const job = this.store.get(jobs, name);
      if (kind === 'Job' && (job?.metadata.uid !== uid || job.spec.suspend))
        this.store.remove(pods, metadata.name);
    }
    for (const job of this.store.list(jobs)) {
      const { name, uid } = job.metadata;
      if (
        job.spec.suspend ||
        job.metadata.deletionTimestamp ||
        job.status?.conditions ||
        this.store.get(pods, name) ||
        this.refusal
      )
        continue;
      const ownerReferences = [{ kind: 'Job', name, uid, controller: true }];
      const metadata = {
        name,
        namespace: 'team',
        uid: `pod-${++this.#pods}`,
        creationTimestamp: this.stamp,
        ownerReferences,
      };
      this.store.put(pods, { kind: 'Pod', metadata, spec: clone(job.spec.template.spec) });
    }
    for (const { metadata, status } of this.store.list(pods)) {
      if (status) continue;
      this.change(pods, metadata.name, (pod) => {
        pod.spec.nodeName = `node-${metadata.name}`;
        const conditions = [{ type: 'Ready', status: 'True', lastTransitionTime: this.stamp }];
        pod.status = this.statusOf(pod) ?? { phase: 'Running', conditions };
      });
    }
    for (const { metadata, status } of this.store.list(jobs)) {
      const ready = Number(isConditionTrue(this.store.get(pods, metadata.name)?.status.conditions, 'Ready'));
      if (!status?.conditions) this.change(jobs, metadata.name, (job) => (job.status = { ready }));
    }
    return JSON.stringify(this.store.list(pods)) !== before;
  }

  async #send(process, title, write, failure) {
    if (process.isDead) return failure;
    const fault = this.fault(this.sent.push(title));
    if (fault === 'before' || fault === 'after') this.crash();
    const result = fault === 'before' ? undefined : await write();
    return fault ? failure : result;
  }

  async #start() {
    const after = (ms, callback) => {
      const timer = { at: this.time + ms, callback };
      this.#timers.add(timer);
      return () => this.#timers.delete(timer);
    };
    const clock = { now: () => this.time, date: () => new Date(this.time), after };
    const save = (namespace, spec, { version, writer }) => {
      if (version !== this.stored?.metadata.resourceVersion)
        return { outcome: 'differs', stored: this.stored };
      const metadata = {
        namespace,
        resourceVersion: String(Number(version ?? 0) + 1),
        annotations: { 'coxswain.dev/writer': writer },
      };
      this.stored = JSON.parse(JSON.stringify({ metadata, spec }));
      return { outcome: 'saved', version: metadata.resourceVersion };
    };
    const store = {
      listOpen: async () => (this.stored && !this.stored.spec.endedAt ? [this.stored] : []),
      save: async (...args) =>
        this.interceptSave() ??
        this.#send(process, 'history', () => save(...args), { outcome: 'failed', error: 'no reply' }),
    };
    const reads = {
      isNodeLost: async (node) => this.lostNodes.has(node),
      refusalOf: async () => this.refusal,
      recentLog: this.settings.readLogs ? (...args) => this.log(...args) : undefined,
    };
    const keeper = new HistoryKeeper({
      store,
      clock,
      logger: { warn() {}, error: (text) => this.warnings.push(text) },
      isOurs: () => true,
    });
    const process = { keeper, inquiries: new WorkloadInquiries(reads, clock, () => {}), isDead: false };
    await keeper.load();
    return process;
  }

  async #reconcile() {
    const process = (this.#process ??= await this.#start());
    const { keeper, inquiries } = process;
    const active = activate(this.plugin);
    const cluster = new MemoryCluster(active, this.workload, {
      store: this.store,
      operator: {},
      now: () => new Date(this.time),
    });
    const write = cluster.write.bind(cluster);
    cluster.write = async (each) =>
      this.intercept(each) ??
      this.#send(process, `${each.action} ${each.name}`, () => write(each), {
        outcome: 'refused',
        message: 'no reply',
      });
    const podsOf = (kind, object) =>
      (kind === pods ? [object] : this.store.controlledBy(object, pods)).map((pod) => factsOf(pod));
    cluster.attempts = {
      settings: this.settings,
      kinds: [pods, jobs],
      inquiries,
      family: (workload) => ({ root: { plugin: this.plugin, workload: this.root ?? workload }, others: [] }),
      unitsOf: (owned) =>
        [pods, jobs].flatMap((kind) =>
          owned.ofKind(kind).map((object) => ({ kind, object, pods: podsOf(kind, object) })),
        ),
      historyOf: () => keeper.get('fleet-uid'),
      change: (_family, change) => {
        const announce = () =>
          !process.isDead && change.warning && this.warnings.push(change.warning.message);
        keeper.put('team', change, { announce, wake() {} });
      },
      waitMs: () => keeper.waitMs('fleet-uid'),
      release: () => keeper.release('fleet-uid'),
    };
    const result = await reconcile({ active, cluster, logger: { info() {} } });
    const fault = result.problems?.find(({ type }) => type === 'fault');
    if (fault) throw new Error(fault.message);
    return result;
  }
}

import plugin from '@coxswain/plugin-jobset';
import { clone, jobs } from '@coxswain/sdk';
import { admissionContext, observe } from '@coxswain/testkit';

const NOW = new Date('2030-01-01T12:00:00Z');
export const EARLIER = '2030-01-01T11:00:00Z';
export const TOPOLOGY = 'alpha.jobset.sigs.k8s.io/exclusive-topology';
export const STRATEGY = 'alpha.jobset.sigs.k8s.io/node-selector';
export const key = (name) => `jobset.sigs.k8s.io/${name}`;

/** An item of `replicatedJobs`. `job` and `pod` go in the two specs. */
export function entry(name, replicas = 1, { job, pod, jobMetadata, podMetadata, ...rest }: any = {}): any {
  const spec = { containers: [{ name: 'main', image: 'busybox' }], ...pod };
  const template = { metadata: jobMetadata, spec: { ...job, template: { metadata: podMetadata, spec } } };
  return clone({ name, replicas, ...rest, template });
}

/** A JobSet as its author writes it. */
export function written(replicatedJobs, spec = {}, metadata = {}): any {
  return {
    apiVersion: 'jobset.x-k8s.io/v1alpha2',
    kind: 'JobSet',
    metadata: { name: 'js', namespace: 'default', ...metadata },
    spec: clone({ replicatedJobs, ...spec }),
  };
}

/** A JobSet as it is stored, with its defaults. */
export function jobSet(replicatedJobs, spec = {}, { status, ...metadata }: any = {}): any {
  const stored = written(replicatedJobs, spec, { uid: 'js-uid', ...metadata });
  plugin.admission.defaults(stored, admissionContext(plugin));
  return clone({ ...stored, status });
}

const ended = (type, details = {}) => ({
  conditions: [{ type, status: 'True', lastTransitionTime: EARLIER, ...details }],
});

const JOB_STATES = {
  new: {},
  starting: { status: { active: 1 } },
  ready: { status: { active: 1, ready: 1 } },
  stopping: { spec: { suspend: true }, status: { active: 1, ready: 1 } },
  suspended: { spec: { suspend: true } },
  succeeded: { status: { succeeded: 1, ...ended('Complete') } },
  failed: { status: ended('Failed', { reason: 'BackoffLimitExceeded' }) },
};

/** The Job `js-<name>` of the first attempt, unless `attempt` or `labels` say otherwise. */
export function job(name, state = 'new', { attempt = 0, spec, status, labels, ...metadata }: any = {}): any {
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: {
      name: `js-${name}`,
      namespace: 'default',
      uid: `${name}-uid`,
      labels: { [key('restart-attempt')]: String(attempt), ...labels },
      ...metadata,
    },
    spec: { parallelism: 1, suspend: false, template: {}, ...JOB_STATES[state].spec, ...spec },
    status: { ...JOB_STATES[state].status, ...status },
  };
}

export function failedJob(name, details, options = {}): any {
  return job(name, 'failed', { status: ended('Failed', details), ...options });
}

export function condition(type, status, reason = 'Earlier'): any {
  return { type, status, reason, message: 'as it was', lastTransitionTime: EARLIER };
}

export function observed(workload, children = [], world = {}): any {
  return observe(plugin, workload, { children, now: NOW, ...world });
}

/** The JobSet once its decision, if any, and its status are stored. */
export function judged(workload, children = [], world = {}): any {
  const seen = observed(workload, children, world);
  const decision = plugin.isFinished(workload) ? undefined : plugin.decide(workload, seen);
  const decided = { ...workload, status: { ...workload.status, ...decision } };
  return { ...decided, status: { ...decided.status, ...plugin.status(decided, seen) } };
}

export function conditionsOf(workload): string[] {
  return (workload.status?.conditions ?? []).map(({ type, status, reason }) => `${type}=${status} ${reason}`);
}

export function describedJobs(workload, children = [], world = {}): any[] {
  return [...plugin.children(workload, observed(workload, children, world))].filter(
    ({ kind }) => kind === jobs,
  );
}

/** The names, less `js-`, of the described Jobs that have a flag such as `held`. */
export function flagged(flag, workload, children = [], world = {}): string[] {
  return describedJobs(workload, children, world)
    .filter((child) => child[flag])
    .map(({ name }) => name.slice('js-'.length));
}

export function findings(workload, world = {}): any[] {
  return [...plugin.admission.validate(workload, admissionContext(plugin, world))];
}

export function faults(workload, world = {}): string[] {
  return findings(workload, world).map(({ type, field }) => `${type} ${field}`);
}

// Calls a plugin as the core does, with no cluster.
import { admissionContext, observe, renderChildren } from '@coxswain/testkit';
import { KINDS } from './objects.ts';

export type World = NonNullable<Parameters<typeof observe>[2]>;

const pluginOf = (job) => KINDS[job.kind.toLowerCase()].plugin;

/** What would be created, by `Kind/name`, in order. */
export function made(job, world: World = {}): Record<string, any> {
  const manifests = renderChildren(pluginOf(job), job, world);
  return Object.fromEntries(manifests.map((child) => [`${child.kind}/${child.metadata.name}`, child]));
}

export function described(job, world: World = {}) {
  return [...pluginOf(job).children(job, observe(pluginOf(job), job, world))];
}

export function envOf(job, replica: string, world?: World) {
  const { env = [] } = made(job, world)[`Pod/net-${replica}`].spec.containers[0];
  return Object.fromEntries(env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom]));
}

/** Each as `Type field`. */
export function findings(job, previous?: object): string[] {
  const plugin = pluginOf(job);
  const all = plugin.admission.validate(job, admissionContext(plugin, { previous }));
  return [...all].map(({ type, field }) => `${type} ${field}`);
}

export const at = (second: number) =>
  new Date(Date.UTC(2030, 0, 2, 0, 0, second)).toISOString().replace('.000', '');

export function summary({ status }): string[] {
  return (status?.conditions ?? []).map(({ type, status }) => `${type}=${status}`);
}

/** The job after one reconcile, and what that reconcile announces. */
export function reconciled(job, children: object[] = [], second = 0, world: World = {}) {
  const plugin = pluginOf(job);
  const observed = observe(plugin, job, { ...world, children, now: new Date(at(second)) });
  const withStatus = (base, fields) => ({
    ...base,
    status: JSON.parse(JSON.stringify({ ...base.status, ...fields })),
  });
  const decided = withStatus(job, plugin.decide(job, observed));
  const next = withStatus(decided, plugin.status(decided, observed));
  const announced = [...plugin.announce(job, next, observed)];
  const last = next.status.conditions.at(-1);
  return {
    job: next,
    status: next.status,
    state: last.type,
    message: last.message,
    events: announced.filter(({ type }) => type === 'event'),
    counted: announced.flatMap(({ metric }) => metric?.split('_').at(-2) ?? []),
    effects: [...plugin.effects(next, observed)],
  };
}

export function withPolicy(job, runPolicy: object) {
  return { ...job, spec: { ...job.spec, runPolicy: { ...job.spec.runPolicy, ...runPolicy } } };
}

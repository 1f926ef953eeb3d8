// Calls the plugin as the core does, with no cluster.
import { observe, renderChildren } from '@coxswain/testkit';
import plugin, { type MPIJob } from '../../src/index.ts';

export type World = NonNullable<Parameters<typeof observe>[2]>;

/** What would be created, by `Kind/name`, in order. */
export function made(job: MPIJob, world: World = {}): Record<string, any> {
  const manifests = renderChildren(plugin, job, world);
  return Object.fromEntries(manifests.map((child) => [`${child.kind}/${child.metadata.name}`, child]));
}

export function described(job: MPIJob, name: string, world: World = {}) {
  return [...plugin.children(job, observe(plugin, job, world))].find((child) => child.name === name)!;
}

/** The time of the n-th reconcile. */
export const at = (second: number) => `2030-01-02T00:00:0${second}Z`;

/** The job with its status after one reconcile, and what that reconcile announces. */
export function pass(job: MPIJob, second: number, world: World = {}) {
  const observed = observe(plugin, job, { ...world, now: new Date(at(second)) });
  const status = JSON.parse(JSON.stringify({ ...job.status, ...plugin.status(job, observed) }));
  const next = { ...job, status };
  const announced = [...plugin.announce!(job, next, observed)].map((item) =>
    item.type === 'count' ? item.metric : `${item.severity} ${item.reason}`,
  );
  return { job: next, status, announced, conditions: summary(next) };
}

export function summary({ status }: MPIJob): string[] {
  return (status?.conditions ?? []).map(({ type, status, reason }) => `${type}=${status} ${reason}`);
}

export function suspended(job: MPIJob, suspend = true): MPIJob {
  return { ...job, spec: { ...job.spec, runPolicy: { ...job.spec.runPolicy, suspend } } };
}

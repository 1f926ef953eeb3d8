import { admissionContext, renderChildren } from '@coxswain/testkit';
import plugin from '../../src/index.ts';
import { runtime, trainJob } from './fixtures.ts';

/** As the core hands objects to a plugin, so that changing one throws. */
export function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** The children of a TrainJob, by `Kind/name`. */
export function render(spec = {}, base = runtime(), world = {}) {
  const workload = frozen(trainJob({ runtimeRef: { name: base.metadata.name }, ...spec }));
  const manifests = renderChildren(plugin, workload, { objects: [frozen(base)], ...world });
  return Object.fromEntries(manifests.map((child) => [`${child.kind}/${child.metadata.name}`, child]));
}

export const jobSetOf = (...args) => render(...args)['JobSet/tj'];

export function findings(workload, world) {
  const context = admissionContext(plugin, { namespace: 'ns', ...frozen(world) });
  return [...plugin.admission.validate(frozen(workload), context)];
}

export const faultsIn = (found) => found.filter(({ type }) => type !== 'Warning').map(({ field }) => field);
export const warningsIn = (found) =>
  found.filter(({ type }) => type === 'Warning').map(({ message }) => message);

/** The fields for which a new TrainJob is denied. */
export function denied(spec = {}, base = runtime(), others = []) {
  const workload = trainJob({ runtimeRef: { name: base.metadata.name }, ...spec });
  return faultsIn(findings(workload, { objects: [base, ...others] }));
}

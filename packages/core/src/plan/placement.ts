import type { JsonPath, PlacedTemplate, Plugin, SuspendLifecycle, Workload } from '@coxswain/sdk';
import { digestOf } from './digest.ts';

const REPLACED_FIELDS: readonly JsonPath[] = [
  ['spec', 'nodeSelector'],
  ['spec', 'tolerations'],
  ['spec', 'schedulingGates'],
];
const NODE_AFFINITY: JsonPath = ['spec', 'affinity', 'nodeAffinity'];

/** The fields of a pod template that a resume replaces whole. Labels and annotations go key by key. */
export function placementFieldsOf(lifecycle: SuspendLifecycle<never>): readonly JsonPath[] {
  return lifecycle.movesNodeAffinity ? [...REPLACED_FIELDS, NODE_AFFINITY] : REPLACED_FIELDS;
}

/**
 * The placement that a workload asks for. It is taken from the workload and not from rendered children, so a
 * new release, a new setting or an inherited label that changes the rendering restarts no pod.
 */
export function placementOf(plugin: Plugin, workload: Workload): string {
  const templates = Object.entries(plugin.suspension.podTemplates?.(workload) ?? []);
  return digestOf(Object.fromEntries(templates.map(([role, template]) => [role, placementIn(template)])));
}

function placementIn(template: PlacedTemplate | undefined): object {
  return {
    labels: template?.metadata?.labels,
    annotations: template?.metadata?.annotations,
    nodeSelector: template?.spec?.nodeSelector,
    tolerations: template?.spec?.tolerations,
    schedulingGates: template?.spec?.schedulingGates,
    nodeAffinity: template?.spec?.affinity?.nodeAffinity,
  };
}

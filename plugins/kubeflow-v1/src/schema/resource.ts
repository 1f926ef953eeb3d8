import type { Column, Scale } from '@coxswain/sdk';
import { statusSchema } from './status.ts';

const columns: Column[] = [
  { name: 'State', type: 'string', jsonPath: '.status.conditions[-1:].type' },
  { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
];

/** What the five resources have in common. */
export const kubeflowV1 = { group: 'kubeflow.org', version: 'v1', status: statusSchema, columns };

export function scaleOfWorkers(specsField: string): Scale {
  return {
    specReplicasPath: `.spec.${specsField}.Worker.replicas`,
    statusReplicasPath: '.status.replicaStatuses.Worker.active',
    labelSelectorPath: '.status.replicaStatuses.Worker.selector',
  };
}

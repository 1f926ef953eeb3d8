import { defineResource } from '@coxswain/sdk';
import type { ObjectOf } from '@coxswain/sdk';
import { SUSPENDED_MESSAGE } from './message.ts';
import { specSchema } from './schema/spec.ts';
import { statusSchema } from './schema/status.ts';

/**
 * A column shows the first match of its path, and the last condition may be a false one, so the states are
 * tried in order of precedence. A filter holds one comparison, and only its message sets a true `Suspended`
 * apart from a false one and from the `Running` that shares its reason.
 */
const STATES = [
  '@.type=="Succeeded"',
  '@.type=="Failed"',
  `@.message=="${SUSPENDED_MESSAGE}"`,
  '@.reason=="MPIJobRunning"',
  '@.reason=="MPIJobCreated"',
];

// The space after the bracket makes the API server read a union of filters, not one long filter.
const STATE_PATH = `.status.conditions[ ${STATES.map((test) => `?(${test})`).join(', ')}].type`;

export const mpiJobResource = defineResource({
  group: 'kubeflow.org',
  version: 'v2beta1',
  kind: 'MPIJob',
  description: 'Runs an MPI program: one launcher starts its ranks on worker pods over SSH.',
  spec: specSchema,
  status: statusSchema,
  columns: [
    { name: 'State', type: 'string', jsonPath: STATE_PATH },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  ],
});

export type MPIJob = ObjectOf<typeof mpiJobResource>;

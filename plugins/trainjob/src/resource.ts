import { defineResource, type ObjectOf } from '@coxswain/sdk';
import { GROUP, VERSION } from './names.ts';
import { runtimeSpec } from './runtime-spec.ts';
import { trainJobSpec } from './schema/spec.ts';
import { trainJobStatus } from './schema/status.ts';

export const trainJobs = defineResource({
  group: GROUP,
  version: VERSION,
  kind: 'TrainJob',
  description: 'One run of a training runtime.',
  spec: trainJobSpec,
  status: trainJobStatus,
  root: {
    'x-kubernetes-validations': [
      {
        rule: "self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
        message: 'metadata.name must be an RFC 1035 label, such as my-job-1',
      },
      { rule: 'size(self.metadata.name) <= 63', message: 'metadata.name must have at most 63 characters' },
    ],
  },
  columns: [
    { name: 'State', type: 'string', jsonPath: '.status.conditions[?(@.status=="True")].type' },
    { name: 'Suspend', type: 'boolean', jsonPath: '.spec.suspend' },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  ],
});

export const trainingRuntimes = defineResource({
  group: GROUP,
  version: VERSION,
  kind: 'TrainingRuntime',
  description: 'A template for the TrainJobs of one namespace.',
  spec: runtimeSpec,
});

export const clusterTrainingRuntimes = defineResource({
  group: GROUP,
  version: VERSION,
  kind: 'ClusterTrainingRuntime',
  clusterScoped: true,
  description: 'A template for the TrainJobs of any namespace.',
  spec: runtimeSpec,
});

export type TrainJob = ObjectOf<typeof trainJobs>;
export type TrainJobStatus = NonNullable<TrainJob['status']>;

/** Either kind of runtime. The API server does not insist on a spec. */
export type Runtime = Omit<ObjectOf<typeof trainingRuntimes>, 'spec'> &
  Partial<Pick<ObjectOf<typeof trainingRuntimes>, 'spec'>>;

import { child, definePlugin, defineResource, isConditionTrue, jobs, schema } from '@coxswain/sdk';
import { withConditions, type Job } from '@coxswain/sdk';

const INDEX = 'my.group/index';
const isComplete = (job: Job): boolean => isConditionTrue(job.status?.conditions, 'Complete');

// The CRD and the TypeScript types both come from this.
const resource = defineResource({
  group: 'my.group',
  version: 'v1alpha1',
  kind: 'MyKind',
  plural: 'mykinds',
  root: { required: ['spec'] },
  spec: schema.object({
    suspend: schema.optional(schema.boolean({ description: 'Stops the pods until it is false again.' })),
    replicas: schema.int32({ description: 'How many Jobs run.', default: 1, minimum: 1, maximum: 1000 }),
    template: schema.kubernetes('PodTemplateSpec'),
  }),
  status: schema.partial({
    active: schema.int32(),
    succeeded: schema.int32(),
    conditions: schema.keyedList('type', schema.kubernetes('Condition')),
  }),
  columns: [
    { name: 'Suspend', type: 'boolean', jsonPath: '.spec.suspend' },
    { name: 'Active', type: 'integer', jsonPath: '.status.active' },
    { name: 'Succeeded', type: 'integer', jsonPath: '.status.succeeded' },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  ],
});

export default definePlugin({
  resource,
  owns: [jobs],
  // Coxswain stops, moves and restarts the Jobs to match these fields, and has Kueue admit the pod sets.
  suspension: { field: 'spec.suspend', podTemplates: ({ spec }) => [spec.template], queuedAsPodSets: true },
  podSets({ spec: { replicas, template } }, observed) {
    const finished = observed.children(jobs).filter(isComplete).length;
    return [{ name: 'main', count: replicas, template, indexLabel: INDEX, finished }];
  },
  // Every pod has this label, so the operator need watch no others.
  podSelector: INDEX,
  propagation: { labels: ['children', 'pods'], annotations: ['children'] },

  admission: {
    *validate({ metadata }) {
      // A Job's name has at most 63 characters, and ours end in up to "-999".
      if (metadata.name.length > 59) {
        yield { type: 'TooLong', field: 'metadata.name', message: 'may have at most 59 characters' };
      }
    },
  },

  // What should exist, as if the workload ran.
  *children({ metadata, spec }) {
    for (let index = 0; index < spec.replicas; index++) {
      const labels = { ...spec.template.metadata?.labels, [INDEX]: String(index) };
      const template = { ...spec.template, metadata: { ...spec.template.metadata, labels } };
      yield child(jobs, { name: `${metadata.name}-${index}`, build: () => ({ spec: { template } }) });
    }
  },

  // What is true now. A true Complete or Failed ends the workload for good.
  status({ spec, status }, observed) {
    const all = observed.children(jobs);
    const succeeded = all.filter(isComplete).length;
    const failed = all.some((job) => isConditionTrue(job.status?.conditions, 'Failed'));
    const complete = !failed && succeeded >= spec.replicas;
    const outcomes = [
      { type: 'Complete', status: complete, reason: 'JobsSucceeded', message: 'Every Job succeeded.' },
      { type: 'Failed', status: failed, reason: 'JobFailed', message: 'A Job failed.' },
    ];
    const conditions = withConditions(status?.conditions, outcomes, observed.now);
    return { active: all.filter((job) => job.status?.active).length, succeeded, conditions };
  },
});

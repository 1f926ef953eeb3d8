import { jobSets } from '@coxswain/plugin-jobset';
import { child, clone, definePlugin, defineResource, findCondition, schema } from '@coxswain/sdk';
import { upsertBy, withConditions } from '@coxswain/sdk';
import type { PodTemplateSpec } from '@coxswain/sdk';

const sweeps = defineResource({
  group: 'example.com',
  version: 'v1alpha1',
  kind: 'Sweep',
  description: 'Runs one trial for each value of a parameter. Kueue admits all trials together.',
  root: { required: ['spec'] },
  spec: schema.object({
    suspend: schema.optional(schema.boolean()),
    parameter: schema.string({ description: 'The variable that holds the value.', pattern: '^\\w+$' }),
    // Kueue takes at most eight pod sets.
    values: schema.list(schema.string(), { minItems: 1, maxItems: 8 }),
    template: schema.kubernetes('PodTemplateSpec'),
  }),
  status: schema.partial({
    active: schema.int32(),
    succeeded: schema.int32(),
    conditions: schema.keyedList('type', schema.kubernetes('Condition')),
  }),
});

function withVariable(template: PodTemplateSpec, name: string, text: string): PodTemplateSpec {
  const copy = clone(template);
  // Kubernetes would expand $(NAME) in the value.
  const variable = { name, value: text.split('$').join('$$') };
  for (const container of copy.spec?.containers ?? []) {
    container.env = upsertBy(container.env, variable, 'name');
  }
  return copy;
}

export default definePlugin({
  resource: sweeps,
  owns: [jobSets],
  // Kueue does not know this kind. The queue name reaches the JobSet, which Kueue admits and evicts.
  suspension: { field: 'spec.suspend', queuedThroughChild: true },
  propagation: { labels: ['children', 'pods'], annotations: ['children'] },

  children: ({ metadata, spec }) => [
    child(jobSets, {
      name: metadata.name,
      build: () => ({
        spec: {
          replicatedJobs: spec.values.map((value, index) => ({
            name: `trial-${index}`,
            template: { spec: { template: withVariable(spec.template, spec.parameter, value) } },
          })),
        },
      }),
    }),
  ],

  status({ metadata, status }, observed) {
    const reported = observed.child(jobSets, metadata.name)?.status;
    const trials = reported?.replicatedJobsStatus ?? [];
    const mirrored = ['Suspended', 'Completed', 'Failed'].map((type) => {
      const found = findCondition(reported?.conditions, type);
      return { reason: 'NotReported', message: '', ...found, type, status: found?.status === 'True' };
    });
    return {
      active: trials.filter((trial) => trial.active > 0).length,
      succeeded: trials.filter((trial) => trial.succeeded > 0).length,
      conditions: withConditions(status?.conditions, mirrored, observed.now),
    };
  },
});

import { defineResource, schema as s, withVersion } from '@coxswain/sdk';

const common = {
  group: 'example.com',
  kind: 'Experiment',
  description: 'Runs a Job as a run of an experiment tracker, and copies its result.',
  root: { required: ['spec'] },
  status: s.partial({
    active: s.int32(),
    run: s.string({ description: 'The ID of its run in the tracker.' }),
    result: s.partial({ score: s.number() }),
    conditions: s.keyedList('type', s.kubernetes('Condition')),
  }),
};
const template = s.kubernetes('PodTemplateSpec');
const parameters = s.optional(s.map(s.string(), { description: 'Given to each container as env vars.' }));

const v1alpha1 = defineResource({
  ...common,
  version: 'v1alpha1',
  spec: s.object({ paused: s.optional(s.boolean()), params: parameters, pod: template }),
});
const v1 = defineResource({
  ...common,
  version: 'v1',
  spec: s.object({ suspend: s.optional(s.boolean()), parameters, template }),
  columns: [{ name: 'Score', type: 'number', jsonPath: '.status.result.score' }],
});

export const experiments = withVersion(v1, v1alpha1, {
  toHub: ({ spec, status }) => ({
    spec: { suspend: spec.paused, parameters: spec.params, template: spec.pod },
    status,
  }),
  fromHub: ({ spec, status }) => ({
    spec: { paused: spec.suspend, params: spec.parameters, pod: spec.template },
    status,
  }),
});

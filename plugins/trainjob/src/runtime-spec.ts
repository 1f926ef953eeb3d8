import { jobSetSpecSchema } from '@coxswain/plugin-jobset';
import { schema, type Infer } from '@coxswain/sdk';
import { mlPolicies } from './policies/index.ts';
import type { MlPolicy } from './policies/policy.ts';

/** The policies' own fields are read by name, and so are not in the type. */
type MlPolicySchema = ReturnType<typeof schema.partial<{ numNodes: ReturnType<typeof schema.int32> }>>;

export function mlPolicySchemaOf(policies: readonly MlPolicy[]): MlPolicySchema {
  const policyIsSet = policies.map(({ name }) => `has(self.${name})`);
  return schema.partial(
    {
      ...Object.fromEntries(policies.map(({ name, options }) => [name, options])),
      numNodes: schema.int32({
        description: 'How many pods train, unless the TrainJob says. By default, 1.',
      }),
    },
    {
      description: 'The framework that the pods are set up for.',
      'x-kubernetes-validations': [
        {
          rule: `[${policyIsSet.join(', ')}].filter(x, x).size() <= 1`,
          message: 'must set at most one policy',
        },
      ],
    },
  );
}

const podGroupPolicy = schema.partial(
  {
    coscheduling: schema.partial(
      {
        scheduleTimeoutSeconds: schema.int32({
          description: 'How long placed pods wait for the rest of the group.',
          default: 60,
        }),
      },
      { description: 'A PodGroup for the coscheduling plugin of scheduler-plugins.' },
    ),
    volcano: schema.partial(
      {
        networkTopology: schema.partial(
          {
            mode: schema.oneOf(['hard', 'soft'], {
              description: 'Whether the limit binds.',
              default: 'hard',
            }),
            highestTierAllowed: schema.integer({ description: 'The widest tier to span.', default: 1 }),
          },
          { description: 'How close together the pods must be.' },
        ),
      },
      { description: 'A PodGroup for Volcano.' },
    ),
  },
  { description: 'Has a gang scheduler start the pods all together or not at all.' },
);

export const runtimeSpec = schema.partial(
  {
    mlPolicy: mlPolicySchemaOf(mlPolicies),
    podGroupPolicy,
    template: schema.partial(
      {
        metadata: schema.kubernetes('ObjectMeta', { description: 'Labels and annotations for the JobSet.' }),
        spec: jobSetSpecSchema,
      },
      { description: 'The JobSet that each TrainJob starts from.', minProperties: 1 },
    ),
  },
  { description: 'How the TrainJobs that name this runtime are run.', minProperties: 1 },
);

export type RuntimeSpec = Infer<typeof runtimeSpec>;

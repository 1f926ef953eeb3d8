import { schema } from '@coxswain/sdk';
import { IMMUTABLE } from './immutable.ts';

const targetReplicatedJobs = schema.list(schema.string(), {
  description: 'Names of the replicated jobs that this applies to. Empty means all of them.',
  'x-kubernetes-list-type': 'atomic',
});

export const successPolicy = schema.object(
  {
    operator: schema.oneOf(['All', 'Any'], {
      description: 'Whether every targeted Job has to succeed, or one is enough.',
    }),
    targetReplicatedJobs: schema.optional(targetReplicatedJobs),
  },
  { description: 'When the JobSet is complete. By default, once all of its Jobs are.', ...IMMUTABLE },
);

export const failureRule = schema.object({
  name: schema.string({ description: 'Identifies the rule in conditions and Events.' }),
  action: schema.oneOf(
    [
      'FailJobSet',
      'RestartJobSet',
      'RestartJobSetAndIgnoreMaxRestarts',
      'RestartJob',
      'RestartJobAndIgnoreMaxRestarts',
    ],
    { description: 'What to do on a match. Restarting a single Job needs the RestartJob feature gate.' },
  ),
  onJobFailureReasons: schema.optional(
    schema.list(schema.string(), {
      description: "Reasons of the Job's Failed condition that match. Empty matches any.",
    }),
  ),
  onJobFailureMessagePatterns: schema.optional(
    schema.list(schema.string(), {
      description:
        "RE2 patterns to search for in the message of the Job's Failed condition. Empty matches any.",
    }),
  ),
  targetReplicatedJobs: schema.optional(targetReplicatedJobs),
});

export const failurePolicy = schema.partial(
  {
    maxRestarts: schema.int32({ description: 'How many counted restarts are allowed. Absent means none.' }),
    restartStrategy: schema.oneOf(['Recreate', 'BlockingRecreate', 'InPlaceRestart'], {
      description:
        'Recreate replaces each Job as soon as it is gone. BlockingRecreate waits until all are gone. ' +
        'InPlaceRestart lets an agent in each pod restart its worker, and needs the feature gate of that name.',
      default: 'Recreate',
    }),
    rules: schema.list(failureRule, {
      description: 'The first rule that matches a failed Job decides. With no match the JobSet restarts.',
    }),
  },
  { description: 'What a failed Job leads to. Without a policy it fails the JobSet.', ...IMMUTABLE },
);

export const startupPolicy = schema.object(
  {
    startupPolicyOrder: schema.oneOf(['AnyOrder', 'InOrder'], {
      description: 'InOrder starts each replicated job once all those before it are ready.',
    }),
  },
  { description: 'The order in which replicated jobs start. Deprecated: use dependsOn.', ...IMMUTABLE },
);

export const volumeClaimPolicy = schema.partial(
  {
    templates: schema.list(schema.kubernetes('PersistentVolumeClaim'), {
      description: 'Each gives one claim, <template>-<jobset>, shared by the containers that mount its name.',
      maxItems: 50,
      'x-kubernetes-list-type': 'atomic',
    }),
    retentionPolicy: schema.partial(
      {
        whenDeleted: schema.oneOf(['Delete', 'Retain'], {
          description: 'Whether the claims go with the JobSet or outlive it.',
          default: 'Delete',
        }),
      },
      { description: 'How long the claims live.' },
    ),
  },
  {
    'x-kubernetes-validations': [
      {
        rule: 'self.templates.all(t, !has(t.metadata.namespace) || size(t.metadata.namespace) == 0)',
        message: 'namespace cannot be set for VolumeClaimPolicies templates',
      },
    ],
  },
);

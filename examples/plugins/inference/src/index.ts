import { child, definePlugin, defineResource, schema, services, setCondition } from '@coxswain/sdk';
import { statefulSets } from '@coxswain/sdk';
import type { ObjectOf, PodTemplateSpec, StringMap } from '@coxswain/sdk';

const NAME = 'example.com/inference';
const GROUP = 'example.com/group';
/** Kubernetes gives each pod of a StatefulSet its index. The first of a group takes the requests. */
const INDEX = 'apps.kubernetes.io/pod-index';
const LEADER = { [INDEX]: '0' };

const inferences = defineResource({
  group: 'example.com',
  version: 'v1alpha1',
  kind: 'Inference',
  description: 'Serves a model from groups of pods, behind a Service that has the name of the Inference.',
  root: {
    required: ['spec'],
    // The name goes into those of Services, and into a label of each pod beside a group's index and a hash.
    'x-kubernetes-validations': [
      {
        rule: "self.metadata.name.matches('^[a-z][-a-z0-9]{0,46}$')",
        message: 'metadata.name must start with a letter, and have at most 47 letters, digits and dashes',
      },
    ],
  },
  spec: schema.object({
    suspend: schema.optional(schema.boolean()),
    replicas: schema.int32({ default: 1, minimum: 0, maximum: 1000, description: 'The number of groups.' }),
    groupSize: schema.int32({
      default: 1,
      minimum: 1,
      maximum: 256,
      description: 'The pods that serve one copy together.',
      // A count is not rolled, so a new size would break every group at once.
      'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'cannot be changed' }],
    }),
    port: schema.int32({ default: 8080, minimum: 1, maximum: 65535 }),
    template: schema.kubernetes('PodTemplateSpec'),
  }),
  status: schema.partial({
    replicas: schema.int32({ description: 'The groups that have pods.' }),
    readyReplicas: schema.int32({ description: 'The groups whose pods are all ready.' }),
    selector: schema.string({ description: 'Selects one pod of each group, for an autoscaler.' }),
    conditions: schema.keyedList('type', schema.kubernetes('Condition')),
  }),
  scale: {
    specReplicasPath: '.spec.replicas',
    statusReplicasPath: '.status.replicas',
    labelSelectorPath: '.status.selector',
  },
  columns: [
    { name: 'Groups', type: 'integer', jsonPath: '.spec.replicas' },
    { name: 'Ready', type: 'integer', jsonPath: '.status.readyReplicas' },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  ],
});

function podOf({ spec }: ObjectOf<typeof inferences>, labels: StringMap, leader: string): PodTemplateSpec {
  const { metadata, spec: pod } = spec.template;
  const env = [
    { name: 'LEADER_ADDRESS', value: leader },
    { name: 'GROUP_SIZE', value: String(spec.groupSize) },
  ];
  const containers = (pod?.containers ?? []).map((each) => ({ ...each, env: [...env, ...(each.env ?? [])] }));
  return {
    metadata: { labels: { ...metadata?.labels, ...labels }, annotations: metadata?.annotations },
    spec: { ...pod, containers },
  };
}

export default definePlugin({
  resource: inferences,
  owns: [services, statefulSets],
  // Coxswain scales the StatefulSets to zero on a suspend, and rolls any other edit through them one at a time.
  suspension: { field: 'spec.suspend', podTemplates: ({ spec }) => [spec.template], queuedAsPodSets: true },
  podSets({ spec: { replicas, groupSize, template } }) {
    const groups = { label: GROUP, count: replicas };
    return [{ name: 'main', count: replicas * groupSize, template, indexLabel: INDEX, groups }];
  },
  podSelector: NAME,

  *children(inference) {
    const { metadata, spec } = inference;
    const [all, peers] = [{ [NAME]: metadata.name }, `${metadata.name}-peers`];
    yield child(services, {
      name: metadata.name,
      keptInStep: ['spec.ports'],
      build: () => ({ spec: { selector: { ...all, ...LEADER }, ports: [{ port: spec.port }] } }),
    });
    // The pods of a group must find each other before they are ready.
    yield child(services, {
      name: peers,
      build: () => ({ spec: { selector: all, clusterIP: 'None', publishNotReadyAddresses: true } }),
    });
    for (let index = 0; index < spec.replicas; index++) {
      const [name, labels] = [`${metadata.name}-${index}`, { ...all, [GROUP]: String(index) }];
      yield child(statefulSets, {
        name,
        build: () => ({
          spec: {
            replicas: spec.groupSize,
            podManagementPolicy: 'Parallel',
            serviceName: peers,
            selector: { matchLabels: labels },
            template: podOf(inference, labels, `${name}-0.${peers}`),
          },
        }),
      });
    }
  },

  status({ metadata, spec, status }, observed) {
    const groups = observed.children(statefulSets).filter((group) => group.status?.replicas);
    const readyReplicas = groups.filter(
      (group) => !group.metadata.deletionTimestamp && (group.status?.readyReplicas ?? 0) >= spec.groupSize,
    ).length;
    const isAvailable = readyReplicas > 0 && !observed.suspended;
    const available = {
      type: 'Available',
      status: isAvailable,
      reason: isAvailable ? 'GroupsReady' : observed.suspended ? 'Suspended' : 'NoGroupReady',
      message: `${readyReplicas} of ${spec.replicas} groups are ready.`,
      observedGeneration: metadata.generation,
    };
    const selector = Object.entries({ [NAME]: metadata.name, ...LEADER }).map((label) => label.join('='));
    return {
      replicas: groups.length,
      readyReplicas,
      selector: selector.join(),
      conditions: setCondition(status?.conditions, available, observed.now),
    };
  },
});

import { child, definePlugin, defineResource, isConditionTrue, jobs, pods, schema } from '@coxswain/sdk';
import { services, withConditions } from '@coxswain/sdk';

const SERVER_OF = 'example.com/server-of';

const evaluations = defineResource({
  group: 'example.com',
  version: 'v1alpha1',
  kind: 'Evaluation',
  description: 'Serves a model under the name of the Evaluation, and runs a client against it.',
  root: { required: ['spec'] },
  spec: schema.object({
    suspend: schema.optional(schema.boolean()),
    server: schema.kubernetes('PodTemplateSpec'),
    client: schema.kubernetes('PodTemplateSpec'),
  }),
  status: schema.partial({
    active: schema.int32({ description: 'The pods that have not ended.' }),
    conditions: schema.keyedList('type', schema.kubernetes('Condition')),
  }),
});

export default definePlugin({
  resource: evaluations,
  owns: [services, pods, jobs],
  // A bare Pod cannot pause, so Coxswain deletes the server on a suspend and makes it again on a resume.
  suspension: {
    field: 'spec.suspend',
    podTemplates: ({ spec }) => [spec.server, spec.client],
    queuedAsPodSets: true,
  },
  podSets: ({ spec }) => [
    { name: 'server', count: 1, template: spec.server },
    { name: 'client', count: 1, template: spec.client },
  ],
  propagation: { labels: ['children', 'pods'], annotations: ['children'] },

  children({ metadata: { name }, spec: { server, client } }, observed) {
    const selector = { [SERVER_OF]: name };
    const labels = { ...server.metadata?.labels, ...selector };
    const serverPod = observed.child(pods, `${name}-server`);
    const isServing =
      !serverPod?.metadata.deletionTimestamp && isConditionTrue(serverPod?.status?.conditions, 'Ready');
    return [
      child(services, { name, build: () => ({ spec: { clusterIP: 'None', selector } }) }),
      child(pods, {
        name: `${name}-server`,
        podSet: 'server',
        build: () => ({
          metadata: { labels, annotations: server.metadata?.annotations },
          spec: { containers: [], ...server.spec },
        }),
      }),
      child(jobs, {
        name: `${name}-client`,
        podSet: 'client',
        held: !isServing,
        build: () => ({ spec: { template: client } }),
      }),
    ];
  },

  status({ metadata: { name }, status }, observed) {
    const client = observed.child(jobs, `${name}-client`)?.status;
    const server = observed.child(pods, `${name}-server`);
    const hasEnded = server !== undefined && pods.isFinished?.(server) === true;
    // A server that ends while it is being deleted was stopped on purpose.
    const isServerLost = hasEnded && !server.metadata.deletionTimestamp;
    const complete = isConditionTrue(client?.conditions, 'Complete');
    const failed = !complete && (isServerLost || isConditionTrue(client?.conditions, 'Failed'));
    const failure = isServerLost
      ? { reason: 'ServerEnded', message: 'The server ended before the client.' }
      : { reason: 'ClientFailed', message: 'The client failed.' };
    const outcomes = [
      { type: 'Complete', status: complete, reason: 'ClientSucceeded', message: 'The client succeeded.' },
      { type: 'Failed', status: failed, ...failure },
    ];
    const conditions = withConditions(status?.conditions, outcomes, observed.now);
    return { active: (client?.active ?? 0) + (server && !hasEnded ? 1 : 0), conditions };
  },
});

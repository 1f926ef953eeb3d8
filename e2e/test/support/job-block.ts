import { jobs } from '@coxswain/sdk';
import { client, run, SCENARIO, until } from './cluster.ts';

const configurations = {
  group: 'admissionregistration.k8s.io',
  version: 'v1',
  kind: 'ValidatingWebhookConfiguration',
  plural: 'validatingwebhookconfigurations',
  clusterScoped: true,
};

/** Fails every write to one Job, by a webhook whose Service does not exist, until the result is called. */
export async function blockJobWrites(job: {
  namespace: string;
  name: string;
}): Promise<() => Promise<unknown>> {
  const { namespace, name } = job;
  await client.create(configurations, {
    metadata: { name: namespace, labels: SCENARIO },
    webhooks: [
      {
        name: 'block.coxswain.test',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { service: { namespace, name: 'absent' } },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
        matchConditions: [{ name: 'job', expression: `request.name == ${JSON.stringify(name)}` }],
        rules: [{ apiGroups: ['batch'], apiVersions: ['v1'], resources: ['jobs'], operations: ['*'] }],
      },
    ],
  });
  const probe = { type: 'merge', body: { metadata: { labels: { probe: 'true' } } } } as const;
  await until(async () => {
    const outcome = await client.patch(jobs, job, probe, { dryRun: true }).then(() => '', String);
    return outcome.includes('block.coxswain.test');
  });
  return () => run('kubectl', 'delete', configurations.plural, namespace);
}

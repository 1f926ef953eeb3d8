import { randomUUID } from 'node:crypto';
import type { KubeClient } from '@coxswain/kube';
import { configMaps, type ApiKind } from '@coxswain/sdk';
import { eventually } from './eventually.ts';
import { WEBHOOK_CONFIGURATIONS } from './kinds.ts';

/**
 * Resolves once the API server acts on every webhook configuration as it is stored now. The server follows
 * them through a watch, so when it acts on one that was made last, it has seen every change before it.
 */
export async function webhooksApplied(client: KubeClient): Promise<void> {
  await Promise.all(WEBHOOK_CONFIGURATIONS.map((kind) => passMarker(client, kind)));
}

async function passMarker(client: KubeClient, kind: ApiKind): Promise<void> {
  const name = `marker-${randomUUID()}`;
  const labels = { 'coxswain.dev/marker': name };
  const webhook = {
    name: `${name}.coxswain.dev`,
    // There is no such Service, so the marker shows itself as a refusal without a connection being made.
    clientConfig: { service: { namespace: 'default', name } },
    objectSelector: { matchLabels: labels },
    rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] }],
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  };
  const manifest = { metadata: { name }, webhooks: [webhook] };
  const marker = await client.create(kind, manifest);
  await eventually(() =>
    client.create(configMaps, { metadata: { namespace: 'default', name, labels } }, { dryRun: true }).then(
      () => false,
      (error: unknown) => String(error).includes(webhook.name),
    ),
  );
  await client.delete(kind, marker.metadata, { propagation: 'Background' });
}

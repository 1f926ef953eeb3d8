import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { KubeClient } from '@coxswain/kube';
import { setPath, type ApiKind, type KubeObject } from '@coxswain/sdk';
import type { Layout } from '../control-plane/layout.ts';
import { mutatingWebhookConfigurations } from '../kinds.ts';
import { webhooksApplied } from '../webhook-barrier.ts';
import { QUEUE_NAME } from './admission.ts';
import { spelledAsGo } from './go-spelling.ts';
import { ensureKueuePatch, INTEGRATIONS, trainJobIntegration } from './integrations.ts';

interface Review {
  apiVersion: string;
  kind: string;
  request: { uid: string; object: KubeObject & { spec?: object } };
}

/** Serves and registers a webhook that suspends each new workload with a queue name, as Kueue's does. */
export async function startSuspendingWebhook(
  client: KubeClient,
  layout: Layout,
  multiKueueQueues: ReadonlySet<string>,
): Promise<Server> {
  // The API server's own certificate is good for any port of 127.0.0.1.
  const [cert, key] = await Promise.all([readFile(layout.certificate), readFile(layout.certificateKey)]);
  const server = createServer({ cert, key }, (request, response) => {
    json(request)
      .then((review) => JSON.stringify(answer(review as Review, multiKueueQueues)))
      .then((body) => response.setHeader('content-type', 'application/json').end(body))
      .catch((error: unknown) => response.writeHead(400).end(String(error)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await client.create(mutatingWebhookConfigurations, {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'simulated-kueue' },
    webhooks: [
      {
        name: 'simulated-kueue.coxswain.dev',
        clientConfig: { url, caBundle: cert.toString('base64') },
        objectSelector: { matchExpressions: [{ key: QUEUE_NAME, operator: 'Exists' }] },
        rules: INTEGRATIONS.map(onCreate),
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
      },
    ],
  });
  await webhooksApplied(client);
  return server;
}

function onCreate({ group, version, plural }: ApiKind): object {
  return { operations: ['CREATE'], apiGroups: [group], apiVersions: [version], resources: [plural] };
}

function answer(
  { apiVersion, kind, request: { uid, object } }: Review,
  multiKueueQueues: ReadonlySet<string>,
): object {
  const integration = INTEGRATIONS.find((known) => known.kind === object.kind);
  if (!integration) throw new Error(`Kueue does not know ${object.kind}`);
  const suspended = spelledAsGo(object);
  setPath(suspended, integration.suspendPath, true);
  if (multiKueueQueues.has(object.metadata.labels?.[QUEUE_NAME] ?? '')) {
    setPath(suspended, integration.suspendPath.with(-1, 'managedBy'), 'kueue.x-k8s.io/multikueue');
  }
  if (integration === trainJobIntegration) ensureKueuePatch(suspended);
  const patch = Buffer.from(JSON.stringify([{ op: 'add', path: '/spec', value: suspended.spec }]));
  const response = { uid, allowed: true, patchType: 'JSONPatch', patch: patch.toString('base64') };
  return { apiVersion, kind, response };
}

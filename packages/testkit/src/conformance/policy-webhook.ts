import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { parseJson, type KubeObject } from '@coxswain/sdk';
import type { Cluster } from '../cluster.ts';
import { mutatingWebhookConfigurations } from '../kinds.ts';
import { webhooksApplied } from '../webhook-barrier.ts';
import { namespaceLabelsFor, type Policy } from './policies.ts';

/** A webhook and not a MutatingAdmissionPolicy, which needs other flags and another API in each Kubernetes version. */
export async function startPolicyWebhook(
  { client, controlPlane: { layout } }: Cluster,
  policies: readonly Policy[],
): Promise<Server> {
  const cert = await readFile(layout.certificate);
  const server = createServer({ cert, key: await readFile(layout.certificateKey) }, (request, reply) => {
    const policy = policies.find(({ name }) => request.url?.startsWith(`/${name}?`)) as Policy;
    text(request)
      .then((review) => reply.setHeader('content-type', 'application/json').end(answer(review, policy)))
      .catch((error: unknown) => reply.writeHead(500).end(String(error)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;

  const webhooks = policies.map(({ name, operations, kinds, condition }) => ({
    name: `${name}.conformance.test`,
    clientConfig: { url: `https://127.0.0.1:${port}/${name}`, caBundle: cert.toString('base64') },
    namespaceSelector: { matchLabels: namespaceLabelsFor([name]) },
    rules: kinds.map(({ group, version, plural }) => ({
      operations,
      apiGroups: [group],
      apiVersions: [version],
      resources: [plural],
    })),
    matchConditions: condition ? [{ name: 'applies', expression: condition }] : [],
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    timeoutSeconds: 30,
  }));
  const configuration = { metadata: { name: 'conformance-policies' }, webhooks };
  await client.create(mutatingWebhookConfigurations, configuration);
  await webhooksApplied(client);
  return server;
}

function answer(review: string, policy: Policy): string {
  const { request, ...envelope } = parseJson(review) as { request: { uid: string; object: KubeObject } };
  policy.mutate(request.object);
  const operations = Object.entries(request.object).map(([field, value]: [string, unknown]) => ({
    op: 'replace',
    path: `/${field}`,
    value,
  }));
  const patch = Buffer.from(JSON.stringify(operations)).toString('base64');
  const response = { uid: request.uid, allowed: true, patchType: 'JSONPatch', patch };
  return JSON.stringify({ ...envelope, response });
}

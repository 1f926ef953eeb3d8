import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import { volcanoPodGroups } from '@coxswain/sdk/distributed';
import { mutatingWebhookConfigurations } from '../../src/kinds.ts';
import { webhooksApplied } from '../../src/webhook-barrier.ts';

/** As Volcano's webhook does, moves each PodGroup that is created here from the default queue to `queue`. */
export async function giveNamespaceQueue({ client, controlPlane: { layout } }, namespace, queue) {
  const [cert, key] = await Promise.all([readFile(layout.certificate), readFile(layout.certificateKey)]);
  const server = createServer({ cert, key }, async (incoming, outgoing) => {
    const { request, ...review } = await json(incoming);
    const isNamed = (request.object.spec.queue ?? 'default') !== 'default';
    const patch = btoa(JSON.stringify(isNamed ? [] : [{ op: 'add', path: '/spec/queue', value: queue }]));
    const response = { uid: request.uid, allowed: true, patchType: 'JSONPatch', patch };
    outgoing.setHeader('content-type', 'application/json').end(JSON.stringify({ ...review, response }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const { group, plural } = volcanoPodGroups;
  const webhook = {
    name: 'queues.volcano.example.com',
    clientConfig: { url: `https://127.0.0.1:${server.address().port}`, caBundle: cert.toString('base64') },
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    rules: [{ operations: ['CREATE'], apiGroups: [group], apiVersions: ['*'], resources: [plural] }],
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  };
  await client.create(mutatingWebhookConfigurations, { metadata: { name: namespace }, webhooks: [webhook] });
  await webhooksApplied(client);
}

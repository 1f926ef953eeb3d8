import { isConflict, isNotFound, type Informer, type KubeClient } from '@coxswain/kube';
import { pods, type Pod } from '@coxswain/sdk';
import type { Subscription } from 'rxjs';
import { isLive } from '../nodes/pod-match.ts';

/**
 * Lifts each pod's gates and binds it, in place of a queue and the scheduler. Placement is judged on the pod as
 * it was created, so a sample needs no node with its labels or devices.
 */
export function bindEveryPod(client: KubeClient, informer: Informer<Pod>): Subscription {
  return informer.changes$.subscribe(({ type, object: pod }) => {
    if (type === 'deleted' || pod.spec.nodeName || !isLive(pod)) return;
    advance(client, pod).catch((error: unknown) => {
      // The watch brings the state that won.
      if (isConflict(error) || isNotFound(error)) return;
      process.emitWarning(`cannot bind pod ${pod.metadata.namespace}/${pod.metadata.name}: ${String(error)}`);
    });
  });
}

async function advance(client: KubeClient, { metadata, spec }: Pod): Promise<void> {
  const { namespace, name, uid, resourceVersion } = metadata;
  if (spec.schedulingGates?.length) {
    const body = { metadata: { resourceVersion }, spec: { schedulingGates: null } };
    await client.patch(pods, { namespace, name }, { type: 'merge', body });
    return;
  }
  await client.request({
    method: 'POST',
    path: `/api/v1/namespaces/${namespace}/pods/${name}/binding`,
    body: { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { name: 'conformance' } },
  });
}

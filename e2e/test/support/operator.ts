import { pods, type Pod } from '@coxswain/sdk';
import { client, image, until } from './cluster.ts';
import { exec, readyPods } from './pods.ts';
import { newNamespace } from './scenario.ts';

export const OPERATOR_NAMESPACE = 'coxswain-system';

const leases = { group: 'coordination.k8s.io', version: 'v1', kind: 'Lease', plural: 'leases' };

export const replicas = () => readyPods(OPERATOR_NAMESPACE, 2, { 'app.kubernetes.io/name': 'coxswain' });

/** Waits until a ready replica holds the Lease. A restarted container has a new identity. */
export function leader(): Promise<{ identity: string; pod: Pod }> {
  return until(async () => {
    const lease: any = await client.get(leases, { namespace: OPERATOR_NAMESPACE, name: 'coxswain' });
    const identity = lease.spec.holderIdentity;
    const pod = (await replicas()).find(({ metadata }) => identity.startsWith(`${metadata.name}_`));
    if (!pod) throw new Error(`the Lease is held by "${identity}", which is no replica`);
    return { identity, pod };
  });
}

/** The certificate that a replica presents on its webhook port, as PEM. */
export function servedCertificate(replica: Pod): Promise<string> {
  const script = `
    const socket = tls.connect({ host: '127.0.0.1', port: 9443, rejectUnauthorized: false }, () => {
      console.log(socket.getPeerX509Certificate().toString());
      socket.end();
    });`;
  return exec(replica, 'node', '--eval', script);
}

/**
 * Sends SIGKILL to a pod's container, and to nothing else. Deleting the pod would let it shut down in good
 * order, and process 1 cannot be killed from inside, so a pod that sees the node's processes does it.
 */
export async function crash({ spec, status }: Pod): Promise<void> {
  const [, id] = /:\/\/(\w+)$/.exec((status as any).containerStatuses[0].containerID);
  const script = `
    for process in /proc/[0-9]*; do
      if [[ $(cat "$process/cgroup") == *"$1"* ]]; then kill -KILL "\${process#/proc/}"; fi
    done`;
  await client.create(pods, {
    metadata: { namespace: await newNamespace('crash'), name: 'crash' },
    spec: {
      nodeName: spec.nodeName,
      hostPID: true,
      restartPolicy: 'Never',
      containers: [{ name: 'main', image: image('openmpi4'), command: ['bash', '-c', script, 'bash', id] }],
    },
  });
}

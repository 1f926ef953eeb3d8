import { findCondition, nodes } from '@coxswain/sdk';
import { expect } from 'chai';
import { client, run, until } from './cluster.ts';

const HEARTBEAT_MS = 4000;

const lost = new Set<string>();

// The script would take that setting for a cluster of the user's own.
const switchNode = (position: 'on' | 'off', name: string) =>
  run('env', '--unset=E2E_KUBECONFIG', 'hack/cluster/e2e.sh', 'switch', position, name);

/** Cuts the node's power, and waits until the control plane has noticed. */
export async function loseNode(name: string): Promise<void> {
  lost.add(name);
  await switchNode('off', name);
  await until(async () => {
    const { status }: any = await client.get(nodes, { name });
    expect(findCondition(status.conditions, 'Ready'), name).to.include({ status: 'Unknown' });
  });
}

/** Switches every lost node on, and waits until it takes pods. */
export async function restoreNodes(): Promise<void> {
  for (const name of lost) {
    await switchNode('on', name);
    await until(async () => {
      const { spec, status }: any = await client.get(nodes, { name });
      expect(findCondition(status.conditions, 'Ready'), name).to.include({ status: 'True' });
      expect(spec.taints ?? [], name).to.eql([]);
    });
    lost.delete(name);
  }
}

/** Simulated nodes have no kubelet to report for them, and would soon count as lost. */
export function keepAlive(names: string[]): NodeJS.Timeout {
  return setInterval(() => {
    const conditions = [{ type: 'Ready', status: 'True', lastHeartbeatTime: new Date().toISOString() }];
    const patch = { type: 'merge', body: { status: { conditions } } } as const;
    // The node may have just been removed. Any other failure shows as a lost node.
    for (const name of names)
      client.patch(nodes, { name }, patch, { subresource: 'status' }).catch(() => undefined);
  }, HEARTBEAT_MS);
}

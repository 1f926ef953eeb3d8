import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AnyPlugin, ApiKind } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import type { Cluster } from '@coxswain/testkit';

const leases: ApiKind = { group: 'coordination.k8s.io', version: 'v1', kind: 'Lease', plural: 'leases' };

/** Stands in for the upstream operators, so that the plugins stand back. The returned function lets them start. */
export async function holdLeases(
  cluster: Cluster,
  plugins: readonly AnyPlugin[],
): Promise<() => Promise<unknown>> {
  const { client, controlPlane } = cluster;
  const names = [...new Set(plugins.flatMap(({ replaces }) => replaces?.lease ?? []))];
  // Every plugin trusts a Lease there.
  const namespace = 'kube-system';
  const spec = { holderIdentity: 'upstream', leaseDurationSeconds: 3600 };
  const manifests = names.map((name) => ({ metadata: { namespace, name }, spec }));
  const held = await Promise.all(manifests.map((manifest) => client.create(leases, manifest)));
  await eventually(async () => {
    const log = await readFile(join(controlPlane.layout.directory, 'operator.log'), 'utf8');
    return names.every((name) => log.includes(`holds its Lease ${namespace}/${name}`));
  });
  return () =>
    Promise.all(held.map(({ metadata }) => client.delete(leases, metadata, { propagation: 'Background' })));
}

// Kueue's API with no Kueue behind it. A test writes the status of the one Workload in a namespace.
import { timestamp } from '@coxswain/sdk';
import { eventually, minimalCrd } from '@coxswain/testkit';
import { queueEntries } from '../../src/why/kinds.ts';

const workloads = minimalCrd(queueEntries);
workloads.spec.versions[0].subresources = { status: {} };

export const kueueCrds = [
  workloads,
  ...[
    { kind: 'LocalQueue', plural: 'localqueues' },
    { kind: 'ResourceFlavor', plural: 'resourceflavors', clusterScoped: true },
    { kind: 'WorkloadPriorityClass', plural: 'workloadpriorityclasses', clusterScoped: true },
  ].map((names) => minimalCrd({ ...queueEntries, ...names })),
];

export function entryOf(client, namespace) {
  return eventually(async () => (await client.list(queueEntries, { namespace }))[0] ?? false);
}

/** Each of `changed` is a status, a reason and a message. The write is tried again if the operator's came first. */
export function setConditions(client, namespace, changed, rest = {}) {
  return eventually(async () => {
    const { metadata, status } = await entryOf(client, namespace);
    const conditions = [
      ...(status?.conditions ?? []).filter(({ type }) => !(type in changed)),
      ...Object.entries(changed).map(([type, [status, reason, message = '']]) => ({
        ...{ type, status, reason, message },
        lastTransitionTime: timestamp(new Date()),
      })),
    ];
    const body = { metadata: { resourceVersion: metadata.resourceVersion }, status: { ...rest, conditions } };
    return client.patch(queueEntries, metadata, { type: 'merge', body }, { subresource: 'status' });
  });
}

/** To the ClusterQueue `shared`, with no flavor. */
export async function admit(client, namespace, changed = {}) {
  const { podSets } = (await entryOf(client, namespace)).spec;
  const podSetAssignments = podSets.map(({ name, count }) => ({ name, count }));
  const admitted = { QuotaReserved: ['True', 'QuotaReserved'], Admitted: ['True', 'Admitted'] };
  const admission = { clusterQueue: 'shared', podSetAssignments };
  await setConditions(client, namespace, { ...admitted, ...changed }, { admission });
}

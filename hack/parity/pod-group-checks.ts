// Shows that the gang schedulers' own CRDs store an MPIJob's PodGroup as we mean it, and that we then leave it be.
import { equalJson, getPath, services } from '@coxswain/sdk';
import type { AnyPlugin } from '@coxswain/sdk';
import { coschedulingPodGroups, volcanoPodGroups } from '@coxswain/sdk/distributed';
import type { PodGroupKind } from '@coxswain/sdk/distributed';
import type { Cluster } from '@coxswain/testkit';
import type { Difference } from './difference.ts';
import { loadPlugin } from './kinds.ts';
import type { Outcome } from './report.ts';
import { upstreamCrd } from './upstream.ts';

interface PodGroupCheck {
  name: string;
  scheduler: string;
  kind: PodGroupKind;
  /** The stored spec for each of `POLICIES`. */
  specs: Record<keyof typeof POLICIES, object>;
}

const POLICIES = {
  plain: {},
  full: { minAvailable: 2, queue: 'fast', priorityClass: 'high', scheduleTimeoutSeconds: 30 },
  none: { minAvailable: 0 },
};

const THREE_PODS = { minMember: 3, minResources: { cpu: '1500m', memory: '3Gi' } };
const TWO_PODS = { minMember: 2, minResources: { cpu: '1', memory: '2Gi' } };

export const podGroupChecks: PodGroupCheck[] = [
  {
    name: 'mpijob-podgroup-volcano',
    scheduler: 'volcano',
    kind: volcanoPodGroups,
    specs: {
      plain: { ...THREE_PODS, queue: 'default' },
      full: { ...TWO_PODS, queue: 'fast', priorityClassName: 'high' },
      none: { queue: 'default' },
    },
  },
  {
    name: 'mpijob-podgroup-coscheduling',
    scheduler: 'scheduler-plugins-scheduler',
    kind: coschedulingPodGroups,
    specs: {
      plain: { ...THREE_PODS, scheduleTimeoutSeconds: 0 },
      full: { ...TWO_PODS, scheduleTimeoutSeconds: 30 },
      none: { scheduleTimeoutSeconds: 0 },
    },
  },
];

export async function checkPodGroups(checks: PodGroupCheck[]): Promise<Outcome[]> {
  if (checks.length === 0) return [];
  const { startCluster } = await import('@coxswain/testkit');
  const plugin = await loadPlugin('mpijob');
  const cluster = await startCluster({ jobController: false, scheduler: false });
  try {
    const outcomes: Outcome[] = [];
    for (const check of checks) {
      outcomes.push(
        await differencesUnder(cluster, plugin, check).then(
          (differences) => ({ check: check.name, differences }),
          (error: unknown) => ({ check: check.name, differences: [], error: String(error) }),
        ),
      );
    }
    return outcomes;
  } finally {
    await cluster.stop();
  }
}

async function differencesUnder(
  cluster: Cluster,
  plugin: AnyPlugin,
  check: PodGroupCheck,
): Promise<Difference[]> {
  const { kind, scheduler, specs } = check;
  const crd = upstreamCrd(kind.group, kind.plural);
  if (!crd) throw new Error(`The CRD of ${kind.group} is missing from the upstream data.`);
  await cluster.installCrds([crd, plugin]);
  const operator = await cluster.startOperator({
    plugins: [plugin],
    settings: { mpijob: { gangScheduling: scheduler } },
  });
  const namespace = await cluster.createNamespace();
  try {
    const differences: Difference[] = [];
    for (const name of Object.keys(POLICIES) as (keyof typeof POLICIES)[]) {
      const manifest = { metadata: { namespace, name }, spec: mpiJobSpec(POLICIES[name]) };
      await cluster.client.create(plugin.resource, manifest);
      await forcePasses(cluster, namespace, name);
      const spec = getPath(await cluster.client.get(kind, { namespace, name }), ['spec']);
      const writes = cluster.writes({ namespace, name, resource: kind.plural }).map(({ verb }) => verb);
      const [ours, upstream] = [
        { spec, writes },
        { spec: specs[name], writes: ['create'] },
      ];
      if (!equalJson(ours, upstream)) differences.push({ path: `podgroups/${name}`, ours, upstream });
    }
    return differences;
  } finally {
    await operator.stop();
  }
}

/** The operator has been through the job again each time that its deleted Service is back. */
async function forcePasses({ client }: Cluster, namespace: string, name: string): Promise<void> {
  const { eventually } = await import('@coxswain/testkit');
  for (let round = 0; round < 4; round++) {
    const service = await eventually(async () => (await client.get(services, { namespace, name })) ?? false);
    await client.delete(services, service.metadata, { propagation: 'Background' });
  }
}

function mpiJobSpec(schedulingPolicy: object): object {
  const requests = { cpu: '500m', memory: '1Gi' };
  const template = { spec: { containers: [{ name: 'main', image: 'mpi', resources: { requests } }] } };
  return {
    runPolicy: { schedulingPolicy },
    mpiReplicaSpecs: { Launcher: { template }, Worker: { replicas: 2, template } },
  };
}

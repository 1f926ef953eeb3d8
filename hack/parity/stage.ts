// Sets a cluster up as it was when upstream's children were recorded.
import { apiVersionOf, priorityClasses } from '@coxswain/sdk';
import type { AnyPlugin, ApiKind, Manifest } from '@coxswain/sdk';
import { startCluster } from '@coxswain/testkit';
import type { Cluster } from '@coxswain/testkit';
import { upstreamCrd, upstreamRuntimes } from './upstream.ts';

export const podGroups: ApiKind = {
  group: 'scheduling.volcano.sh',
  version: 'v1beta1',
  kind: 'PodGroup',
  plural: 'podgroups',
};

export interface Stage {
  cluster: Cluster;
  /** The resources and companions of the plugins that run. */
  kinds: ApiKind[];
}

export async function withStage<Result>(
  plugins: AnyPlugin[],
  use: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const cluster = await startCluster({
    jobController: false,
    scheduler: false,
    apiServerFlags: ['--disable-admission-plugins=ServiceAccount'],
  });
  try {
    const kinds = plugins.flatMap(({ resource, companions = [] }) => [
      resource,
      ...companions.map(({ kind }) => kind),
    ]);
    const stage = { cluster, kinds };
    await prepare(stage, plugins);
    return await use(stage);
  } finally {
    await cluster.stop();
  }
}

async function prepare(stage: Stage, plugins: AnyPlugin[]): Promise<void> {
  const { cluster } = stage;
  const volcano = upstreamCrd(podGroups.group, podGroups.plural);
  if (!volcano) throw new Error("Volcano's CRD is missing from the upstream data.");
  const priorityClass = { metadata: { name: 'high-priority' }, value: 10 };
  await cluster.client.create(priorityClasses, priorityClass);
  await cluster.installCrds([volcano, ...plugins]);
  await cluster.startOperator({ plugins });
  const runtimes = upstreamRuntimes().filter((runtime) => kindOf(stage, runtime));
  await Promise.all(runtimes.map((runtime) => create(stage, runtime)));
}

function kindOf({ kinds }: Stage, manifest: Manifest): ApiKind | undefined {
  return kinds.find((kind) => kind.kind === manifest.kind && apiVersionOf(kind) === manifest.apiVersion);
}

/** Creates an object of one of the plugins' kinds, and gives its uid. */
export async function create(stage: Stage, manifest: Manifest, namespace?: string): Promise<string> {
  const kind = kindOf(stage, manifest);
  if (!kind) throw new Error(`No plugin serves ${manifest.kind} in ${manifest.apiVersion}.`);
  const metadata = { ...manifest.metadata, namespace: kind.clusterScoped ? undefined : namespace };
  return (await stage.cluster.client.create(kind, { ...manifest, metadata })).metadata.uid;
}

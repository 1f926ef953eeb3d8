// Puts an example and its recorded children into a cluster, as upstream would have left them.
import { randomBytes } from 'node:crypto';
import {
  clone,
  configMaps,
  getPath,
  jobs,
  persistentVolumeClaims,
  pods,
  secrets,
  services,
  setPath,
} from '@coxswain/sdk';
import type { ApiKind, KubeObject, Manifest } from '@coxswain/sdk';
import { stringify } from 'yaml';
import { namespaces } from '../../../packages/testkit/src/kinds.ts';
import { create, podGroups } from '../stage.ts';
import type { Stage } from '../stage.ts';
import type { Example } from '../upstream.ts';

export interface Rebuilt {
  name: string;
  namespace: string;
  workload: KubeObject;
}

/** The API server adds these to a Job, and refuses a Job that comes with them. */
const GENERATED = [
  ['spec', 'selector'],
  ['spec', 'template', 'metadata', 'labels', 'controller-uid'],
  ['spec', 'template', 'metadata', 'labels', 'batch.kubernetes.io/controller-uid'],
];

/** Owners come before what they own. */
export function childKindsOf({ kinds }: Stage): ApiKind[] {
  const jobSets = kinds.filter(({ kind }) => kind === 'JobSet');
  return [...jobSets, configMaps, secrets, services, persistentVolumeClaims, podGroups, jobs, pods];
}

export async function rebuild(stage: Stage, { name, manifests, recording = {} }: Example): Promise<Rebuilt> {
  const { client } = stage.cluster;
  const namespace = name.slice(0, 63);
  await client.create(namespaces, { metadata: { name: namespace } });
  for (const manifest of manifests) await create(stage, manifest, namespace);
  const workload = await workloadOf(stage, namespace, manifests);

  const uids = new Map([[workload.kind, workload.metadata.uid]]);
  for (const kind of childKindsOf(stage)) {
    for (const [key, recorded] of Object.entries(recording)) {
      if (!key.startsWith(`${kind.plural}/`)) continue;
      const owner = getPath(recorded, ['metadata', 'ownerReferences', 0, 'kind']);
      const child = JSON.parse(
        JSON.stringify(recorded).replaceAll('<uid>', uids.get(String(owner)) ?? ''),
      ) as Manifest;
      child.metadata = { ...child.metadata, namespace, name: key.slice(kind.plural.length + 1) };
      if (kind === jobs) for (const path of GENERATED) setPath(child, path, undefined);
      await fillInBlanks(stage, child, workload);
      uids.set(kind.kind, (await client.create(kind, child)).metadata.uid);
    }
  }
  return { name, namespace, workload };
}

async function workloadOf(stage: Stage, namespace: string, manifests: Manifest[]): Promise<KubeObject> {
  const manifest = manifests.findLast(({ kind }) => !kind.endsWith('Runtime'));
  return read(stage, String(manifest?.kind), namespace, String(manifest?.metadata.name));
}

async function read(
  { cluster, kinds }: Stage,
  kindName: string,
  namespace: string,
  name: string,
): Promise<KubeObject> {
  const kind = kinds.find((each) => each.kind === kindName);
  const object = kind && (await cluster.client.get(kind, { namespace, name }));
  if (!object) throw new Error(`There is no ${kindName} ${name}.`);
  return object;
}

/** The recordings leave out keys, scripts and the copy of a TrainJob's runtime. */
async function fillInBlanks(stage: Stage, child: Manifest, workload: KubeObject): Promise<void> {
  const data = (child.data ?? {}) as Record<string, string>;
  for (const key of Object.keys(data).filter((each) => data[each] === '<any>')) {
    if (key !== 'runtime') {
      data[key] = randomBytes(24).toString('base64');
      continue;
    }
    const { kind, name } = getPath(workload, ['spec', 'runtimeRef']) as { kind: string; name: string };
    data[key] = stringify(clone(await read(stage, kind, workload.metadata.namespace, name)), {
      version: '1.1',
    });
  }
}

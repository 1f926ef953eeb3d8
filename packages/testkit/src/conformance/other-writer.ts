// What someone else does in the workload's namespace.
import { configMaps, getPath, setPath, type KubeObject, type Manifest } from '@coxswain/sdk';
import { countPathOf, ownedKindsOf, suspendPathOf } from './declared.ts';
import { nameOf, type Member } from './scene.ts';
import type { Trial } from './trial.ts';

const KEY = 'other.conformance.test/mark';

/** A key that another writer put on one object. */
export interface Mark extends Member {
  paths: (string | number)[][];
}

/** Labels and annotates an object and, if asked, the pod templates in it. */
export async function mark(trial: Trial, member: Member, reach: 'metadata' | 'templates'): Promise<Mark> {
  const slots = reach === 'templates' ? (member.kind.templates?.(member.object) ?? []) : [];
  const holders = [[], ...slots.filter((slot) => slot.of === 'pod').map(({ path }) => path)];
  const paths = holders.flatMap((holder) =>
    ['labels', 'annotations'].map((map) => [...holder, 'metadata', map, KEY]),
  );
  trial.note(`another writer marks ${nameOf(member.object)}`);
  const object = await trial.edit(member, (draft) => paths.forEach((path) => setPath(draft, path, 'kept')));
  return { ...member, object, paths };
}

/** A child that had to be replaced takes its marks with it. */
export function* lostMarks({ rig, namespace }: Trial, marks: readonly Mark[]): Iterable<string> {
  for (const { kind, object, paths } of marks) {
    const stored = rig.mirror.of(kind).get(namespace, object.metadata.name);
    if (stored?.metadata.uid !== object.metadata.uid) continue;
    const lost = paths.find((path) => getPath(stored, path) === undefined);
    if (lost) yield `${nameOf(object)} lost another writer's ${lost.join('.')}`;
  }
}

/** The children that can be copied without starting a pod. */
export function copiableChildren({ subject, scene }: Trial): { kind: Member['kind']; manifest: Manifest }[] {
  const kinds = ownedKindsOf(subject, subject.plugin).filter(
    ({ lifecycle }) => lifecycle?.type !== 'recreate',
  );
  return scene
    .render()
    .flatMap((manifest) =>
      kinds.filter(({ kind }) => kind === manifest.kind).map((kind) => ({ kind, manifest })),
    );
}

/** Creates a stopped copy of a child, with our label and record, that another owner controls. */
export async function createStranger(
  trial: Trial,
  { kind, manifest }: ReturnType<typeof copiableChildren>[number],
  name: string,
): Promise<Member> {
  const { client } = trial.rig.cluster;
  const owner = await client.create(configMaps, {
    metadata: { namespace: trial.namespace, generateName: 'owner-' },
  });
  const { apiVersion, metadata } = owner;
  const ownerReferences = [
    { apiVersion, kind: owner.kind, name: metadata.name, uid: metadata.uid, controller: true },
  ];
  const copy = { ...manifest, metadata: { ...manifest.metadata, name, ownerReferences } };
  const suspendPath = suspendPathOf(kind);
  if (suspendPath) setPath(copy, suspendPath, true);
  const countPath = countPathOf(kind);
  if (countPath) setPath(copy, countPath, 0);
  trial.note(`another owner creates ${nameOf(copy)}`);
  return { kind, object: await client.create<KubeObject>(kind, copy) };
}

/** A stranger that is itself a workload rightly gets a status from its own plugin. */
export function* writesTo({ proxy }: Trial, strangers: readonly Member[]): Iterable<string> {
  for (const { kind, object } of strangers) {
    for (const { verb, resource, name, subresource, code = 0 } of proxy.writes) {
      const isToIt = resource === kind.plural && name === object.metadata.name && subresource !== 'status';
      if (isToIt && code < 300)
        yield `the operator sent a ${verb} for ${nameOf(object)}, which is not its own`;
    }
  }
}

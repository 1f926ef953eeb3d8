import { getPath } from '@coxswain/sdk';
import { crdsOf } from '../../packages/core/src/tooling/manifests/index.ts';
import { compareCrds } from './compare-crds.ts';
import { kinds, loadPlugin } from './kinds.ts';
import type { Outcome } from './report.ts';
import { upstreamCrd } from './upstream.ts';

export interface CrdCheck {
  name: string;
  plugin: string;
  plural: string;
}

export const crdChecks: CrdCheck[] = kinds.flatMap(({ name, crds }) =>
  crds.map((plural) => ({ name: `${name}-crd-${plural}`, plugin: name, plural })),
);

export async function checkCrd({ name, plugin, plural }: CrdCheck): Promise<Outcome> {
  const failure = (error: string): Outcome => ({ check: name, differences: [], error });
  const crds = await crdsOf([await loadPlugin(plugin)]);
  const ours = crds.find((crd) => getPath(crd, ['spec', 'names', 'plural']) === plural);
  if (!ours) return failure(`The ${plugin} plugin ships no CRD for ${plural}.`);
  const upstream = upstreamCrd(String(getPath(ours, ['spec', 'group'])), plural);
  if (!upstream) return failure(`Upstream has no CRD named ${String(ours.metadata.name)}.`);
  return { check: name, differences: [...compareCrds(ours, upstream)] };
}

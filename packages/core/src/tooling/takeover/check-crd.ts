import type { KubeClient } from '@coxswain/kube';
import { qualifiedPluralOf, type Resource } from '@coxswain/sdk';
import type { CrdSpec } from '@coxswain/sdk/internal';
import { customResourceDefinitions } from '../../plugin/crd.ts';
import { otherVersionsOf } from '../../plugin/versions.ts';
import type { ClientConfig } from '../../webhook/configurations.ts';
import { calleeOf } from '../../webhook/registration.ts';
import { crdOf } from '../manifests/crds.ts';
import { lossesOf, obstaclesTo, storageCautionOn } from './crd-swap.ts';
import type { TakeoverReport } from './report.ts';

function cautionOn(resource: Resource, { conversion }: CrdSpec): string | undefined {
  const name = qualifiedPluralOf(resource);
  if (resource.otherVersions?.length)
    return `Coxswain converts ${name}, so from the new CRD until it is ready, what needs a conversion fails.`;
  const target = conversion?.webhook?.clientConfig as ClientConfig | undefined;
  return target && `${name} is still converted by ${calleeOf(target)}, which must keep running.`;
}

/** Adds to the report what becomes of a kind's CRD. Gives the version in which its objects can be read today. */
export async function checkCrd(
  client: KubeClient,
  resource: Resource,
  report: Required<TakeoverReport>,
): Promise<Resource | undefined> {
  const name = qualifiedPluralOf(resource);
  const installed = await client.get(customResourceDefinitions, { name });
  if (!installed) return undefined;
  report.installedCrds.push({ name, storedVersions: installed.status?.storedVersions ?? [] });
  const isServed = ({ version }: Resource): boolean =>
    installed.spec.versions.some((each) => each.served && each.name === version);

  if (resource.installedBy === 'owner') {
    const caution = cautionOn(resource, installed.spec);
    if (caution) report.cautions.push(caution);
    if (isServed(resource)) return resource;
    report.obstacles.push(`the CRD ${name} is left to its owner, and does not serve ${resource.version}`);
    return undefined;
  }

  const ours = (await crdOf(resource)).spec as CrdSpec;
  const obstacles = [...obstaclesTo(ours, installed)];
  const losses = [...lossesOf(ours, installed.spec)];
  const cautions = [cautionOn(resource, ours), storageCautionOn(ours, installed)];
  const version = [resource, ...otherVersionsOf(resource).map((other) => other.resource)].find(isServed);
  if (!version && obstacles.length === 0)
    obstacles.push(`the CRD ${name} does not serve ${resource.version}, so its objects cannot be checked`);
  report.obstacles.push(...obstacles);
  if (losses.length > 0) report.crdLosses.push({ crd: name, losses });
  report.cautions.push(...cautions.filter((caution) => caution !== undefined));
  return installed.spec.scope === ours.scope ? version : undefined;
}

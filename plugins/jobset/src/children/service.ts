import { child, services } from '@coxswain/sdk';
import type { Child, Effect, Observed } from '@coxswain/sdk';
import { KEYS } from '../keys.ts';
import { subdomainOf } from '../names.ts';
import { jobSetResource } from '../resource.ts';
import type { JobSet } from '../resource.ts';
import { SERVICE_FAILURE } from '../announce.ts';

export function hasService(jobSet: JobSet): boolean {
  return jobSet.spec.network?.enableDNSHostnames === true;
}

export function headlessService(jobSet: JobSet): Child {
  return child(services, {
    name: subdomainOf(jobSet),
    // Users bring a Service of their own to give it ports, or to let it span several JobSets.
    ifTaken: 'use',
    build: () => ({
      spec: {
        clusterIP: 'None',
        selector: { [KEYS.jobSetName]: jobSet.metadata.name },
        publishNotReadyAddresses: jobSet.spec.network?.publishNotReadyAddresses ?? true,
      },
    }),
  });
}

/** Another JobSet's Service selects only that JobSet's pods. */
export function* warnOfSharedSubdomain(jobSet: JobSet, observed: Observed): Iterable<Effect> {
  if (!hasService(jobSet)) return;
  const name = subdomainOf(jobSet);
  const owner = observed
    .borrowed(services, name)
    ?.metadata.ownerReferences?.find(({ controller }) => controller);
  if (owner?.kind !== jobSetResource.kind) return;
  const message = `Service ${name} belongs to JobSet ${owner.name}, so the pods of this one get no DNS records; give it another spec.network.subdomain`;
  yield { type: 'warning', reason: SERVICE_FAILURE, message };
}

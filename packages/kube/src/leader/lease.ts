import type { ApiKind, KubeObject } from '@coxswain/sdk';
import { microTime } from '../time.ts';

export interface LeaseSpec {
  holderIdentity?: string;
  leaseDurationSeconds?: number;
  acquireTime?: string;
  renewTime?: string;
  leaseTransitions?: number;
}

export interface Lease extends KubeObject {
  spec?: LeaseSpec;
}

export const leases: ApiKind<Lease> = {
  group: 'coordination.k8s.io',
  version: 'v1',
  kind: 'Lease',
  plural: 'leases',
};

/** The spec after `identity` takes or renews the Lease. Its times are for people; no replica reads them. */
export function heldBy(identity: string, durationMs: number, previous?: LeaseSpec): LeaseSpec {
  const now = microTime(new Date());
  const renewed = { ...previous, leaseDurationSeconds: Math.ceil(durationMs / 1000), renewTime: now };
  if (previous?.holderIdentity === identity) return renewed;
  const leaseTransitions = previous ? (previous.leaseTransitions ?? 0) + 1 : 0;
  return { ...renewed, holderIdentity: identity, acquireTime: now, leaseTransitions };
}

export function vacated(previous?: LeaseSpec): LeaseSpec {
  return { ...previous, holderIdentity: '', leaseDurationSeconds: 1, renewTime: microTime(new Date()) };
}

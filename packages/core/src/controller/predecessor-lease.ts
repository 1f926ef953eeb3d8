import type { ApiKind, KubeObject, Predecessor } from '@coxswain/sdk';
import { leases as anyLeases } from '../base/operator-objects.ts';

export interface Lease extends KubeObject {
  spec?: { holderIdentity?: string; leaseDurationSeconds?: number; renewTime?: string };
}

export const leases: ApiKind<Lease> = anyLeases;

/** Any tenant can make a Lease, so only one in these namespaces speaks for an operator of the whole cluster. */
export function isTrusted(
  namespace: string,
  { namespaces = [] }: Predecessor,
  named: readonly string[],
): boolean {
  return ['kube-system', ...namespaces, ...named].includes(namespace);
}

const DEFAULT_DURATION_SECONDS = 15;
/** Operators renew every two or three seconds, so a live one shows itself within this time. */
const PROBATION_MS = 5000;

/** The same text until the Lease is renewed or changes hands. `undefined` when nobody holds it. */
export function renewalOf({ spec }: Lease): string | undefined {
  return spec?.holderIdentity ? `${spec.holderIdentity} ${spec.renewTime ?? ''}` : undefined;
}

export function durationMsOf({ spec }: Lease): number {
  return (spec?.leaseDurationSeconds ?? DEFAULT_DURATION_SECONDS) * 1000;
}

/**
 * How long a Lease that is seen for the first time must stay unrenewed to count as abandoned. Its time comes
 * from another machine's clock, so it may shorten the wait but never end it.
 */
export function firstWaitMsOf(lease: Lease, now: Date): number {
  const duration = durationMsOf(lease);
  const remaining = Date.parse(lease.spec?.renewTime ?? '') + duration - now.getTime();
  return Number.isNaN(remaining) ? duration : Math.min(duration, Math.max(PROBATION_MS, remaining));
}

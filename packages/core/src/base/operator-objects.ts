import type { ApiKind } from '@coxswain/sdk';

/** Marks the operator's own objects. Those in its own namespace pass through none of its webhooks. */
export const OPERATOR_LABEL = { 'app.kubernetes.io/name': 'coxswain' } as const;

export const leases: ApiKind = {
  group: 'coordination.k8s.io',
  version: 'v1',
  kind: 'Lease',
  plural: 'leases',
};

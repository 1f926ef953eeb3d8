import { WorkloadError } from '@coxswain/sdk';
import type { Trial } from './trial.ts';

/** The words of each trouble, which must reach the workload's owner. */
export const CAUSE = 'the conformance suite got in the way';

export function throwBug(): never {
  throw new TypeError(CAUSE);
}

export function throwInvalidSpec(): never {
  throw new WorkloadError('InvalidSpec', CAUSE);
}

/** As a quota does. Gives the function that ends it. */
export function refuseNewChildren({ proxy }: Trial): () => void {
  const injection = proxy.inject(({ verb, resource }) => verb === 'create' && resource !== 'events', {
    type: 'refuse',
    code: 403,
    message: `exceeded quota: ${CAUSE}`,
  });
  return () => injection.remove();
}

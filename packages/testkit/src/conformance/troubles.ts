import { WorkloadError } from '@coxswain/sdk';
import { ownedKindsOf } from './declared.ts';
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

/** As a validating policy does. Gives the function that lifts it. */
export function refuseWritesToChildren({ proxy, subject }: Trial): () => void {
  const plurals = ownedKindsOf(subject, subject.plugin).map(({ plural }) => plural);
  const injection = proxy.inject(
    ({ verb, resource, subresource }) =>
      ['create', 'update', 'patch'].includes(verb) && plurals.includes(resource) && !subresource,
    { type: 'refuse', code: 403, message: `a policy denied the request: ${CAUSE}` },
  );
  return () => injection.remove();
}

import type { Keywords } from '@coxswain/sdk';

/** The API server evaluates this only while the field is present before and after; the webhook does the rest. */
export const IMMUTABLE: Keywords = {
  'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'Value is immutable' }],
};

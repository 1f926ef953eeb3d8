import type { Keywords } from '@coxswain/sdk';

export const FROZEN_RULE = { rule: 'self == oldSelf', message: 'field is immutable' };

/** The API server evaluates this only while the field is present both before and after an update. */
export const FROZEN: Keywords = { 'x-kubernetes-validations': [FROZEN_RULE] };

import type { ServiceResponse } from '@coxswain/sdk';

const REASONS = {
  403: 'Forbidden',
  404: 'NotFound',
  413: 'RequestEntityTooLarge',
  422: 'Invalid',
  429: 'TooManyRequests',
};

/** Ends a request with a Kubernetes `Status`. */
export class Refusal extends Error {
  readonly response: ServiceResponse;

  constructor(code: keyof typeof REASONS, message: string) {
    super(message);
    const body = {
      apiVersion: 'v1',
      kind: 'Status',
      status: 'Failure',
      reason: REASONS[code],
      code,
      message,
    };
    this.response = { code, body };
  }
}

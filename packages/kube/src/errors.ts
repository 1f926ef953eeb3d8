import { getPath, isJsonObject } from '@coxswain/sdk';

/** The API server could not be found, reached or understood. The message is one line, fit to show. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

export interface StatusCause {
  readonly reason?: string;
  readonly message?: string;
  readonly field?: string;
}

/** The body of a refusal, and of a watch's `ERROR` event. */
export interface Status {
  readonly code?: number;
  readonly reason?: string;
  readonly message?: string;
  readonly details?: { readonly causes?: readonly StatusCause[] };
}

/** Leaves out each field of the wrong type. A proxy or a webhook may have written the body. */
export function statusIn(body: unknown): Status {
  const textAt = (holder: unknown, field: string): string | undefined => {
    const value = getPath(holder, [field]);
    return typeof value === 'string' ? value : undefined;
  };
  const [code, listed] = [getPath(body, ['code']), getPath(body, ['details', 'causes'])];
  const causes = (Array.isArray(listed) ? listed : [])
    .filter(isJsonObject)
    .map((cause) => Object.fromEntries(Object.entries(cause).filter(([, text]) => typeof text === 'string')));
  return {
    code: typeof code === 'number' ? code : undefined,
    reason: textAt(body, 'reason'),
    message: textAt(body, 'message'),
    details: { causes },
  };
}

/** The API server refused a request. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: number;
  /** Such as `AlreadyExists` or `Conflict`, which share a code. Empty if the server gave none. */
  readonly reason: string;
  readonly causes: readonly StatusCause[];

  constructor({ code = 500, reason = '', message, details }: Status) {
    super(message ?? `the API server answered ${code}`);
    this.code = code;
    this.reason = reason;
    this.causes = details?.causes ?? [];
  }
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.code === 404;
}

export function isAlreadyExists(error: unknown): boolean {
  return error instanceof ApiError && error.code === 409 && error.reason === 'AlreadyExists';
}

/** The write was based on a version or a uid that is no longer the stored one. */
export function isConflict(error: unknown): boolean {
  return error instanceof ApiError && error.code === 409 && error.reason !== 'AlreadyExists';
}

export function hasCause(error: unknown, reason: string): boolean {
  return error instanceof ApiError && error.causes.some((cause) => cause.reason === reason);
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

export function firstLineOf(thrown: unknown): string {
  // A failed connection to a name with several addresses has no message of its own.
  const error = asError(thrown instanceof AggregateError ? thrown.errors[0] : thrown);
  return error.message.trim().split('\n', 1)[0] ?? '';
}

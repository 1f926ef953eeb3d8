import { getPath, isJsonObject } from '@coxswain/sdk';
import { ApiError, statusIn, type Status } from '../errors.ts';

const SECRETS_PATH = /\/api\/v1\/(namespaces\/[^/]+\/)?secrets([/?]|$)/;
/** The server quotes a value that it refuses, which for a bad patch is the whole patched object. */
const QUOTED_VALUE = /(?<=Invalid value: )("(\\.|[^"\\])*"|.*)/gs;
const REDACTED = '[redacted]';
/** Masking shorter strings would garble the message and hide nothing. */
const SHORTEST_SECRET = 6;

export interface Refused {
  readonly method: string;
  readonly path: string;
  readonly body?: unknown;
  readonly authorization?: string;
}

/** The error for a reply that is not a success, free of the request's token and of Secret data. */
export function refusalOf(request: Refused, code: number, replyText: string): ApiError {
  const status = parseStatus(replyText);
  // Anything else is a proxy's page, which may echo the request.
  if (!status)
    return new ApiError({ code, message: `${request.method} ${request.path} was answered ${code}` });

  const aboutSecret = SECRETS_PATH.test(request.path);
  const secrets = [
    request.authorization?.split(' ')[1],
    ...(aboutSecret ? secretValuesOf(request.body) : []),
  ];
  const redact = (text?: string): string | undefined =>
    secrets.reduce<string | undefined>(
      (rest, secret) =>
        secret && secret.length >= SHORTEST_SECRET ? rest?.replaceAll(secret, REDACTED) : rest,
      aboutSecret ? text?.replace(QUOTED_VALUE, REDACTED) : text,
    );
  const causes = status.details?.causes?.map((cause) => ({ ...cause, message: redact(cause.message) }));
  return new ApiError({ code, reason: status.reason, message: redact(status.message), details: { causes } });
}

function parseStatus(text: string): Status | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) && value.kind === 'Status' ? statusIn(value) : undefined;
  } catch {
    return undefined;
  }
}

function secretValuesOf(body: unknown): string[] {
  const valuesAt = (field: string): string[] =>
    Object.values(getPath(body, [field]) ?? {}).filter((value) => typeof value === 'string');
  const encoded = valuesAt('data');
  return [
    ...encoded,
    ...encoded.map((value) => Buffer.from(value, 'base64').toString()),
    ...valuesAt('stringData'),
  ];
}

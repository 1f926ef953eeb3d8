import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** One request of the operator, as the API server recorded it. */
export interface AuditedRequest {
  verb: string;
  /** The plural, such as `jobs`. Empty for a request that names no resource. */
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
  code?: number;
  uri: string;
  body?: unknown;
}

export type RequestFilter = Partial<Omit<AuditedRequest, 'body'>>;

interface AuditEvent {
  stage: string;
  verb: string;
  requestURI: string;
  objectRef?: Pick<RequestFilter, 'resource' | 'subresource' | 'namespace' | 'name'>;
  responseStatus?: { code?: number };
  requestObject?: unknown;
}

const WRITE_VERBS = new Set(['create', 'update', 'patch', 'delete', 'deletecollection']);

export const isWrite = (request: AuditedRequest): boolean => WRITE_VERBS.has(request.verb);

function readFrom(file: string, position: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - position));
    return bytes.subarray(0, readSync(descriptor, bytes, { position }));
  } finally {
    closeSync(descriptor);
  }
}

export class AuditLog {
  readonly #file: string;
  readonly #requests: AuditedRequest[] = [];
  #parsedBytes = 0;

  constructor(file: string) {
    this.#file = file;
  }

  read(filter: RequestFilter): AuditedRequest[] {
    this.#parseNewLines();
    const wanted = Object.entries(filter) as [keyof RequestFilter, unknown][];
    return this.#requests.filter((request) => wanted.every(([key, value]) => request[key] === value));
  }

  #parseNewLines(): void {
    const bytes = readFrom(this.#file, this.#parsedBytes);
    // The last line may be half written.
    const end = bytes.lastIndexOf('\n') + 1;
    const lines = bytes.toString('utf8', 0, end).split('\n').slice(0, -1);
    this.#parsedBytes += end;
    for (const line of lines) {
      const event = JSON.parse(line) as AuditEvent;
      // A watch is logged when it opens and again when it ends.
      if (event.verb === 'watch' && event.stage !== 'ResponseStarted') continue;
      const { resource = '', subresource, namespace, name } = event.objectRef ?? {};
      const { verb, requestURI: uri, requestObject: body, responseStatus } = event;
      this.#requests.push({
        verb,
        resource,
        subresource,
        namespace,
        name,
        code: responseStatus?.code,
        uri,
        body,
      });
    }
  }
}

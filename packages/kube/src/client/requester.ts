import { stringifyJson } from '@coxswain/sdk';
import type { Connection } from '../connection/connection.ts';
import { ApiError, asError, ConnectionError, firstLineOf } from '../errors.ts';
import { type Backoff, backoffMs, onAbort, sleep, untilAborted } from '../time.ts';
import { Cancellation } from '../transport/cancellation.ts';
import { type Channel, isConnectionLoss, UnprocessedError, type WireReply } from '../transport/channel.ts';
import { Transport } from '../transport/transport.ts';
import { Limiter } from './limiter.ts';
import type { ApiRequest, ClientOptions, OpenStream } from './options.ts';
import { withQuery } from './paths.ts';
import { refusalOf } from './refusal.ts';
import { type JsonOptions, type JsonReply, readJson, readText } from './reply.ts';
import { Warnings, warningsIn } from './warnings.ts';

const MAX_RETRIES = 10;
const MAX_REPEATED_READS = 5;
const REPEATED_READ_BACKOFF: Backoff = { initialMs: 50, maxMs: 1000 };
const DEFAULT_MAX_IN_FLIGHT = 32;
/** The API server gives up after 60 s, and its answer says more than a timeout here would. */
const DEFAULT_TIMEOUT_MS = 65_000;

export interface LazyRequest extends ApiRequest {
  /** Gives the body, each time that the request gets its turn. */
  readonly render?: () => unknown;
}

type Consume<Value> = (reply: WireReply, channel: Channel) => Value | Promise<Value>;
type Attempt<Value> = { value: Value } | { error: Error; retryAfterMs?: number };

/** Sends requests: their deadlines, the bound on those in flight, and the retries that are always safe. */
export class Requester {
  readonly #connection: Connection;
  readonly #options: ClientOptions;
  readonly #host: string;
  readonly #transport: Transport;
  readonly #limiter: Limiter;
  readonly #bulkLimiter: Limiter;
  readonly #warnings = new Warnings();
  readonly #closing = new AbortController();

  constructor(connection: Connection, options: ClientOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#host = new URL(connection.server).host;
    this.#transport = new Transport(connection);
    this.#limiter = new Limiter(options.maxInFlight ?? DEFAULT_MAX_IN_FLIGHT);
    this.#bulkLimiter = new Limiter(options.maxInFlight ?? DEFAULT_MAX_IN_FLIGHT);
  }

  json(request: LazyRequest, options: JsonOptions = {}): Promise<JsonReply> {
    const { maxBytes, omitManagedFields = this.#options.omitManagedFields } = options;
    return this.#retrying(request, (reply) => readJson(reply, { maxBytes, omitManagedFields }));
  }

  text(request: ApiRequest): Promise<string> {
    return this.#retrying(request, readText);
  }

  /** The deadline and the signal apply until the reply begins; after that the caller ends the stream. */
  stream(request: ApiRequest): Promise<OpenStream> {
    return this.#retrying({ ...request, urgent: true }, ({ body }, channel) => ({
      body,
      dropConnection: () => channel.retire(),
    }));
  }

  close(): void {
    const reason = new ConnectionError(`the client of ${this.#connection.server} is closed`);
    this.#closing.abort(reason);
    this.#transport.close(reason);
  }

  async #retrying<Value>(request: LazyRequest, consume: Consume<Value>): Promise<Value> {
    const limiter = request.urgent ? undefined : request.bulk ? this.#bulkLimiter : this.#limiter;
    const signal = waitSignalOf(request);
    let reauthenticated = false;
    for (let retries = 0; ; retries++) {
      if (limiter) await limiter.acquire(signal);
      const send = (ready: ApiRequest): Promise<Attempt<Value>> => this.#attempt(ready, consume, retries);
      // No variable here holds the rendered body, so it is freed while the request waits for a retry.
      const attempt = await (request.render ? rendered(request, signal).then(send) : send(request)).finally(
        () => limiter?.release(),
      );
      if ('value' in attempt) return attempt.value;

      if (attempt.error instanceof ApiError && attempt.error.code === 401 && !reauthenticated) {
        this.#connection.invalidate();
        reauthenticated = true;
      } else if (attempt.retryAfterMs !== undefined && retries < MAX_RETRIES) {
        await sleep(
          attempt.retryAfterMs,
          AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]),
        );
      } else {
        throw attempt.error;
      }
    }
  }

  async #attempt<Value>(
    request: ApiRequest,
    consume: Consume<Value>,
    retries: number,
  ): Promise<Attempt<Value>> {
    const { method = 'GET', timeoutMs = this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS } = request;
    const { server } = this.#connection;
    const body = request.body === undefined ? undefined : stringifyJson(request.body);
    const path = withQuery(request.path, request.query);
    const cancellation = new Cancellation();
    const exchange: { channel?: Channel; code?: number; warning?: string } = {};

    const unlink = onAbort(request.signal, (reason) => cancellation.cancel(asError(reason)));
    const unlinkUnsent = onAbort(request.cancelUnsent, (reason) => {
      if (!exchange.channel) cancellation.cancel(asError(reason));
    });
    const deadline = setTimeout(() => {
      cancellation.cancel(
        new ConnectionError(`${server} did not answer ${method} ${request.path} in ${timeoutMs} ms`),
      );
      // The connection may be dead, and the next request would wait on it just as long.
      exchange.channel?.retire();
    }, timeoutMs);
    const beforeSend = (channel: Channel): void => {
      try {
        if (method !== 'GET' && !request.unfenced) this.#options.beforeWrite?.();
      } catch (error) {
        cancellation.cancel(asError(error));
        throw error;
      }
      exchange.channel = channel;
    };

    try {
      this.#closing.signal.throwIfAborted();
      const credentials = await this.#transport.credentials(cancellation);
      const headers = this.#headersOf(request, body);
      const reply = await this.#transport.send(
        { method, path, headers, body, cancellation, beforeSend },
        credentials,
      );
      exchange.code = reply.status;
      exchange.warning = reply.headers.warning;
      if (reply.status >= 200 && reply.status < 300) {
        const value = await consume(reply, exchange.channel as Channel);
        return { value };
      }
      const refused = { ...request, method, authorization: credentials.headers.authorization };
      const error = refusalOf(refused, reply.status, await readText(reply));
      this.#options.onRefusal?.(error);
      return { error, retryAfterMs: retryAfterMsOf(reply) };
    } catch (cause) {
      if (cancellation.reason) return { error: cancellation.reason };
      if (cause instanceof ConnectionError) return { error: cause };
      const error = new ConnectionError(`cannot reach the API server at ${server}: ${firstLineOf(cause)}`, {
        cause,
      });
      if (cause instanceof UnprocessedError) return { error, retryAfterMs: 0 };
      const isRepeated = method === 'GET' && isConnectionLoss(cause) && retries < MAX_REPEATED_READS;
      return { error, retryAfterMs: isRepeated ? backoffMs(REPEATED_READ_BACKOFF, retries) : undefined };
    } finally {
      clearTimeout(deadline);
      unlink();
      unlinkUnsent();
      if (exchange.channel || !cancellation.reason) {
        this.#options.onRequest?.({ method, code: String(exchange.code ?? '<error>'), host: this.#host });
      }
      for (const text of warningsIn(exchange.warning)) {
        request.onWarning?.(text);
        if (this.#warnings.isNew(text)) this.#options.onWarning?.(text);
      }
    }
  }

  #headersOf({ accept, contentType }: ApiRequest, body?: string): Record<string, string> {
    const headers: Record<string, string> = {
      accept: accept ?? 'application/json',
      'user-agent': this.#options.userAgent ?? 'coxswain',
    };
    if (body !== undefined) {
      headers['content-type'] = contentType ?? 'application/json';
      headers['content-length'] = String(Buffer.byteLength(body));
    }
    return headers;
  }
}

/** By `cancelUnsent`. A thousand writes share one pair of signals, and joining them is slow. */
const joinedSignals = new WeakMap<AbortSignal, { signal: AbortSignal; either: AbortSignal }>();

/** What ends a request while none of its attempts is on the wire. */
function waitSignalOf({ signal, cancelUnsent }: ApiRequest): AbortSignal | undefined {
  if (!signal || !cancelUnsent) return signal ?? cancelUnsent;
  let known = joinedSignals.get(cancelUnsent);
  if (known?.signal !== signal) {
    known = { signal, either: AbortSignal.any([signal, cancelUnsent]) };
    joinedSignals.set(cancelUnsent, known);
  }
  return known.either;
}

async function rendered(request: LazyRequest, signal?: AbortSignal): Promise<ApiRequest> {
  signal?.throwIfAborted();
  return { ...request, body: await untilAborted(Promise.resolve(request.render?.()), signal) };
}

export function retryAfterMsOf({ status, headers }: WireReply): number | undefined {
  const header = headers['retry-after'];
  if (status !== 429 && (status < 500 || header === undefined)) return undefined;
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(ms) ? 1000 : ms;
}

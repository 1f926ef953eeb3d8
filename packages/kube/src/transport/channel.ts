import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { Cancellation } from './cancellation.ts';

export interface WireRequest {
  readonly method: string;
  /** Escaped, with its query. */
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Ends the exchange at any point, also while the body is being read. */
  readonly cancellation: Cancellation;
  /** Called just before the first byte leaves, with nothing awaited in between. A throw sends nothing. */
  readonly beforeSend: (channel: Channel) => void;
}

export interface WireReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Must be read to its end or destroyed. */
  readonly body: Readable;
  /** Once the body has ended: whether the server ended it, and not the loss of the connection. */
  readonly isComplete: () => boolean;
}

/** A way to the server that carries several requests at once. */
export interface Channel {
  readonly hasRoom: boolean;
  send(request: WireRequest): Promise<WireReply>;
  /** Takes no more requests, and closes when those in flight end or the peer proves dead. */
  retire(): void;
  destroy(): void;
}

/** The server turned the request away unread, as when it shuts down, so even a write may be repeated. */
export class UnprocessedError extends Error {}

/** The connection ended before the reply did. The server may have acted on the request. */
export class LostConnectionError extends Error {}

const LOSS_CODES: readonly unknown[] = [
  'ECONNRESET',
  'EPIPE',
  'ERR_HTTP2_SESSION_ERROR',
  'ERR_HTTP2_STREAM_CANCEL',
  'ERR_HTTP2_STREAM_ERROR',
];

export function isConnectionLoss(error: unknown): boolean {
  return error instanceof LostConnectionError || LOSS_CODES.includes((error as NodeJS.ErrnoException).code);
}

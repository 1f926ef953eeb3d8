import { type ClientHttp2Session, connect, constants } from 'node:http2';
import type { TLSSocket } from 'node:tls';
import {
  type Channel,
  LostConnectionError,
  UnprocessedError,
  type WireReply,
  type WireRequest,
} from './channel.ts';

const PING_INTERVAL_MS = 30_000;
const PING_TIMEOUT_MS = 15_000;
const MIB = 1024 * 1024;

/** One HTTP/2 connection. It keeps the process alive only while a request is in flight. */
export class Http2Channel implements Channel {
  readonly #authority: string;
  readonly #socket: TLSSocket;
  readonly #session: ClientHttp2Session;
  #streams = 0;
  #retired = false;
  #pingDeadline?: NodeJS.Timeout;

  constructor({ origin, host }: URL, socket: TLSSocket, onClosed: () => void) {
    // Left to itself, Node drops the brackets of an IPv6 address.
    this.#authority = host;
    this.#socket = socket;
    this.#session = connect(origin, {
      createConnection: () => socket,
      // The default windows of 64 kB would make a large list crawl over any real distance.
      settings: { enablePush: false, initialWindowSize: MIB },
      // In megabytes. Past this, which a few large writes would reach by default, Node refuses streams.
      maxSessionMemory: 256,
      // Each warning is a header, and past the default of 128 Node fails the reply.
      maxHeaderListPairs: 2000,
    });
    const pinger = setInterval(() => this.#probe(), PING_INTERVAL_MS).unref();
    this.#session
      .once('connect', () => this.#session.destroyed || this.#session.setLocalWindowSize(4 * MIB))
      // Each open stream reports the same error to its own caller.
      .on('error', () => this.destroy())
      .once('close', () => {
        clearInterval(pinger);
        clearTimeout(this.#pingDeadline);
        onClosed();
      })
      .unref();
  }

  get hasRoom(): boolean {
    if (this.#retired || this.#session.closed || this.#session.destroyed) return false;
    return this.#streams < Math.max(1, this.#session.remoteSettings.maxConcurrentStreams ?? 100);
  }

  send({ method, path, headers, body, cancellation, beforeSend }: WireRequest): Promise<WireReply> {
    return new Promise((resolve, reject) => {
      beforeSend(this);
      const stream = this.#session.request(
        { ':method': method, ':authority': this.#authority, ':path': path, ...headers },
        { endStream: body === undefined },
      );
      if (this.#streams++ === 0) this.#session.ref();
      cancellation.listen((reason) => {
        stream.close(constants.NGHTTP2_CANCEL);
        stream.destroy(reason);
      });
      let answered = false;
      const fail = (error: Error): void =>
        reject(
          stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ? new UnprocessedError(error.message) : error,
        );
      stream
        .on('error', fail)
        .once('response', (reply) => {
          answered = true;
          // A stream whose connection closes ends like any other, but for this code.
          const isComplete = (): boolean => !stream.rstCode;
          resolve({ status: reply[':status'] ?? 0, headers: reply, body: stream, isComplete });
        })
        .once('close', () => {
          if (!answered) fail(new LostConnectionError('the connection closed before the reply'));
          if (--this.#streams > 0) return;
          if (this.#retired) this.destroy();
          else this.#session.unref();
        });
      if (body !== undefined) stream.end(body);
    });
  }

  retire(): void {
    this.#retired = true;
    if (this.#streams === 0) this.destroy();
    else this.#probe();
  }

  destroy(): void {
    this.#session.destroy(new LostConnectionError('the connection was dropped'));
    // The session alone would wait for a dead peer to take its last frame.
    this.#socket.destroy();
  }

  #probe(): void {
    if (this.#pingDeadline || this.#session.destroyed) return;
    this.#pingDeadline = setTimeout(() => this.destroy(), PING_TIMEOUT_MS).unref();
    this.#session.ping(() => {
      clearTimeout(this.#pingDeadline);
      this.#pingDeadline = undefined;
    });
  }
}

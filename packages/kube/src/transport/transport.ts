import { once } from 'node:events';
import { connect, type TLSSocket } from 'node:tls';
import { equalJson } from '@coxswain/sdk';
import { tlsNameOf, unbracketed } from '../connection/address.ts';
import type { Connection, Credentials } from '../connection/connection.ts';
import type { Cancellation } from './cancellation.ts';
import type { Channel, WireReply, WireRequest } from './channel.ts';
import { Http2Channel } from './http2-channel.ts';

const HANDSHAKE_TIMEOUT_MS = 10_000;
/** A cluster's CA may be an intermediate. OpenSSL would otherwise look for the root above it. */
const TRUST = { allowPartialTrustChain: true };

/**
 * Keeps one connection to the server. It opens another only when the server allows no more streams on
 * those it has, so that no request queues behind watches, or when the certificates change.
 */
export class Transport {
  readonly #connection: Connection;
  readonly #server: URL;
  readonly #pathPrefix: string;
  readonly #channels = new Set<Channel>();
  readonly #closing = new AbortController();
  #credentials?: Credentials;
  #opening?: Promise<void>;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#server = new URL(connection.server);
    this.#pathPrefix = this.#server.pathname.replace(/\/$/, '');
  }

  async send(request: WireRequest, credentials: Credentials): Promise<WireReply> {
    for (;;) {
      if (request.cancellation.reason) throw request.cancellation.reason;
      this.#closing.signal.throwIfAborted();
      for (const channel of this.#channels) {
        if (!channel.hasRoom) continue;
        const headers = { ...request.headers, ...credentials.headers };
        return channel.send({ ...request, path: this.#pathPrefix + request.path, headers });
      }
      this.#opening ??= this.#open(this.#credentials ?? credentials).finally(
        () => (this.#opening = undefined),
      );
      await request.cancellation.race(this.#opening);
    }
  }

  /** The credentials to send now. Connections made with other certificates take no more requests. */
  async credentials(cancellation: Cancellation): Promise<Credentials> {
    const credentials = await cancellation.race(this.#connection.credentials());
    if (credentials !== this.#credentials && !equalJson(credentials.tls, this.#credentials?.tls)) {
      for (const channel of this.#channels) channel.retire();
    }
    return (this.#credentials = credentials);
  }

  close(reason: Error): void {
    this.#closing.abort(reason);
    for (const channel of this.#channels) channel.destroy();
  }

  async #open(credentials: Credentials): Promise<void> {
    const direct = this.#server.protocol === 'https:' && !credentials.newProxyAgent;
    const socket = direct ? await this.#handshake(credentials) : undefined;
    const onClosed = (): void => void this.#channels.delete(channel);
    let channel: Channel;
    if (socket?.alpnProtocol === 'h2') {
      channel = new Http2Channel(this.#server, socket, onClosed);
    } else {
      socket?.destroy();
      const { Http1Channel } = await import('./http1-channel.ts');
      channel = new Http1Channel(
        this.#server,
        { ...credentials.tls, ...TRUST },
        await credentials.newProxyAgent?.(),
        onClosed,
      );
    }
    this.#channels.add(channel);
    if (this.#closing.signal.aborted) channel.destroy();
    else if (!equalJson(credentials.tls, this.#credentials?.tls)) channel.retire();
  }

  async #handshake({ tls }: Credentials): Promise<TLSSocket> {
    const socket = connect({
      ...tls,
      ...TRUST,
      host: unbracketed(this.#server.hostname),
      port: Number(this.#server.port || 443),
      servername: tls.servername ?? tlsNameOf(this.#server),
      ALPNProtocols: ['h2', 'http/1.1'],
    });
    const deadline = setTimeout(
      () => socket.destroy(new Error('connecting timed out')),
      HANDSHAKE_TIMEOUT_MS,
    );
    try {
      await once(socket, 'secureConnect', { signal: this.#closing.signal });
      return socket;
    } catch (error) {
      // The server may have moved to a CA that is on disk but not yet read.
      if (socket.authorizationError as Error | null) this.#connection.invalidate();
      socket.destroy();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }
}

import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import type { SecureContextOptions } from 'node:tls';
import type { Observable, Subscription } from 'rxjs';
import type { KeyPair } from '../certificates/pem.ts';
import type { Logger } from '../base/logger.ts';
import { messageOf } from '../base/errors.ts';
import { StartupError } from '../base/errors.ts';
import { faultFields } from '../base/logger.ts';
import { formatAddress } from './address.ts';
import type { Address } from './address.ts';
import { sendText } from './http.ts';
import type { Handler } from './http.ts';

/** Longer than the 90 s for which the API server pools a connection, so that it never uses one we close. */
const KEEP_ALIVE_MS = 120_000;
const LAST_REQUESTS_MS = 5000;

const CAUSES: Record<string, string> = {
  EADDRINUSE: 'the port is already in use',
  EACCES: 'permission denied',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'the host name is unknown',
};

export interface TlsOptions {
  /** Default: `TLSv1.2`. */
  minVersion?: 'TLSv1.2' | 'TLSv1.3';
  /** OpenSSL names of the TLS 1.2 suites. Default: Node's. */
  cipherSuites?: readonly string[];
}

export interface ListenerOptions {
  /** What is served, for messages: `webhooks`. */
  purpose: string;
  address: Address;
  handler: Handler;
  logger: Logger;
  /** Absent for plain HTTP. Handshakes fail until the first certificate arrives. */
  tls?: TlsOptions & { certificate$: Observable<KeyPair> };
}

function secureContextOf({ minVersion, cipherSuites }: TlsOptions): SecureContextOptions {
  return { minVersion, ciphers: cipherSuites?.join(':') || undefined };
}

/** One HTTP or HTTPS port. A handler that fails costs its own request only. */
export class Listener {
  readonly #options: ListenerOptions;
  readonly #server: http.Server;
  readonly #renewals: Subscription | undefined;
  readonly #sockets = new Set<Socket>();
  #isDraining = false;

  constructor(options: ListenerOptions) {
    this.#options = options;
    const { tls } = options;
    const server = (this.#server = tls ? https.createServer() : http.createServer());
    server.keepAliveTimeout = KEEP_ALIVE_MS;
    server.on('request', (request, response) => void this.#handle(request, response));
    server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket);
      socket.on('close', () => this.#sockets.delete(socket));
    });
    this.#renewals = tls?.certificate$.subscribe(({ cert, key }) =>
      (server as https.Server).setSecureContext({ ...secureContextOf(tls), cert, key }),
    );
  }

  /** The port in use, which differs from the one asked for when that was 0. */
  get port(): number | undefined {
    return (this.#server.address() as AddressInfo | null)?.port;
  }

  async listen(): Promise<void> {
    const { address, purpose, logger } = this.#options;
    try {
      await once(this.#server.listen(address), 'listening');
    } catch (error) {
      const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
      throw new StartupError(`cannot serve ${purpose} on ${formatAddress(address)}: ${cause}`);
    }
    this.#server.on('error', (error) => logger.error(`Cannot accept a connection for ${purpose}`, { error }));
  }

  /** Goes on serving, but ends each connection after its reply, so that callers move to another replica. */
  drain(): void {
    this.#isDraining = true;
  }

  async close(): Promise<void> {
    this.drain();
    this.#renewals?.unsubscribe();
    const cutOff = setTimeout(() => this.#sockets.forEach((socket) => socket.destroy()), LAST_REQUESTS_MS);
    await new Promise((resolve) => this.#server.close(resolve));
    clearTimeout(cutOff);
  }

  async #handle(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { handler, logger, purpose } = this.#options;
    if (this.#isDraining) response.setHeader('connection', 'close');
    try {
      await handler(request, response);
    } catch (error) {
      if (request.socket.destroyed) return;
      logger.error(`A request for ${purpose} failed`, faultFields(error));
      if (response.headersSent) response.destroy();
      else sendText(response, 500, 'internal error');
    }
    // A request that began before the drain leaves its connection open, and `close` would wait for it.
    if (!this.#server.listening) this.#server.closeIdleConnections();
  }
}

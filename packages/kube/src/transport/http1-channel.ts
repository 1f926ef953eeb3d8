import http from 'node:http';
import https from 'node:https';
import type { TlsSettings } from '../connection/connection.ts';
import { type Channel, LostConnectionError, type WireReply, type WireRequest } from './channel.ts';

/** A pool of HTTP/1.1 connections: for plain HTTP, proxies, and servers that offer nothing newer. */
export class Http1Channel implements Channel {
  readonly #server: URL;
  readonly #tls: TlsSettings;
  readonly #protocol: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #onClosed: () => void;
  readonly #requests = new Set<http.ClientRequest>();
  #retired = false;

  constructor(server: URL, tls: TlsSettings, proxyAgent: http.Agent | undefined, onClosed: () => void) {
    this.#server = server;
    this.#tls = tls;
    this.#protocol = server.protocol === 'https:' ? https : http;
    this.#agent = proxyAgent ?? new this.#protocol.Agent({ keepAlive: true, keepAliveMsecs: 30_000 });
    this.#onClosed = onClosed;
  }

  get hasRoom(): boolean {
    return !this.#retired;
  }

  send({ method, path, headers, body, cancellation, beforeSend }: WireRequest): Promise<WireReply> {
    return new Promise((resolve, reject) => {
      beforeSend(this);
      const options = { ...this.#tls, method, path, headers, agent: this.#agent };
      let answered = false;
      const request = this.#protocol.request(this.#server.origin, options, (reply) => {
        answered = true;
        resolve({
          status: reply.statusCode ?? 0,
          headers: reply.headers,
          body: reply,
          isComplete: () => reply.complete,
        });
      });
      this.#requests.add(request);
      cancellation.listen((reason) => {
        // A request that still waits for a proxy's tunnel reports nothing until the tunnel opens.
        reject(reason);
        request.destroy(reason);
      });
      request.on('error', reject).once('close', () => {
        if (!answered) reject(new LostConnectionError('the connection closed before the reply'));
        this.#requests.delete(request);
        if (this.#retired && this.#requests.size === 0) this.destroy();
      });
      request.end(body);
    });
  }

  retire(): void {
    this.#retired = true;
    if (this.#requests.size === 0) this.destroy();
  }

  destroy(): void {
    this.#retired = true;
    for (const request of this.#requests)
      request.destroy(new LostConnectionError('the connection was dropped'));
    this.#agent.destroy();
    this.#onClosed();
  }
}

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createSecureServer } from 'node:http2';
import type {
  Http2SecureServer,
  IncomingHttpHeaders,
  ServerHttp2Session,
  ServerHttp2Stream,
} from 'node:http2';
import type { AddressInfo, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Cluster } from '../cluster.ts';
import { FaultRules, statusOf, type Fault, type FaultSchedule, type Injection } from './faults.ts';
import { parseRequest, type ProxiedRequest, type RequestMatch } from './request.ts';
import { breakOff, ignore } from './streams.ts';
import { headersOf, MAX_SESSION_MEGABYTES, Upstream } from './upstream.ts';
import { Watches } from './watches.ts';

/** A write that reached the proxy. `code` is absent until it is answered. */
export interface ProxiedWrite extends Omit<ProxiedRequest, 'body'> {
  code?: number;
  fault?: Fault['type'];
  /** The API server's `Warning` headers, if it sent any. */
  warning?: string;
}

/** As many as the API server allows, so that no request queues inside the proxy. */
const MAX_STREAMS = 100;

/** Give its `url` to an operator as `server`, with any kubeconfig of the cluster. */
export async function startFaultProxy({ controlPlane: { layout } }: Cluster): Promise<FaultProxy> {
  // The API server's own certificate is good for any port of 127.0.0.1.
  const [cert, key] = await Promise.all([readFile(layout.certificate), readFile(layout.certificateKey)]);
  const server = createSecureServer({
    cert,
    key,
    maxSessionMemory: MAX_SESSION_MEGABYTES,
    settings: { maxConcurrentStreams: MAX_STREAMS },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return new FaultProxy(server, () => new Upstream(layout.apiServerUrl, cert));
}

/** Stands between a client and the real API server, and passes on everything that no fault was asked for. */
export class FaultProxy {
  readonly url: string;
  /** Oldest first. */
  readonly writes: ProxiedWrite[] = [];
  readonly #server: Http2SecureServer;
  readonly #sockets = new Set<Socket>();
  readonly #sessions = new Set<ServerHttp2Session>();
  readonly #rules = new FaultRules();
  readonly #watches = new Watches();
  readonly #outages = new Set<object>();

  constructor(server: Http2SecureServer, newUpstream: () => Upstream) {
    this.#server = server;
    this.url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
    server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
      if (this.#outages.size > 0) socket.destroy();
    });
    server.on('session', (session) => this.#serve(session, newUpstream()));
  }

  inject(match: RequestMatch, fault: Fault, schedule: FaultSchedule = {}): Injection {
    return this.#rules.add(match, fault, schedule);
  }

  /** Keeps the events of matching watches, present and future, until the function that it gives is called. */
  holdWatches(match: RequestMatch = {}): () => void {
    return this.#watches.hold(match);
  }

  /** Breaks matching watches off, dropping any events held. Says how many there were. */
  cutWatches(match: RequestMatch = {}): number {
    return this.#watches.cut(match);
  }

  /** Tells matching watches that their resource version has expired, dropping any events held. */
  expireWatches(match: RequestMatch = {}): number {
    return this.#watches.expire(match);
  }

  /** Drops every connection, and each new one, until the function that it gives is called. */
  disconnect(): () => void {
    const outage = {};
    this.#outages.add(outage);
    for (const socket of this.#sockets) socket.destroy();
    for (const session of this.#sessions) session.destroy();
    return () => void this.#outages.delete(outage);
  }

  async stop(): Promise<void> {
    this.disconnect();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #serve(session: ServerHttp2Session, upstream: Upstream): void {
    this.#sessions.add(session);
    session.on('error', ignore).once('close', () => {
      this.#sessions.delete(session);
      upstream.close();
    });
    session.on('stream', (client, headers) => {
      this.#handle(client.on('error', ignore), headers, upstream).catch(() => breakOff(client));
    });
  }

  async #handle(client: ServerHttp2Stream, headers: IncomingHttpHeaders, upstream: Upstream): Promise<void> {
    let payload = await text(client.iterator({ destroyOnReturn: false }));
    const request = parseRequest(headers[':method'] ?? '', headers[':path'] ?? '', payload);
    const { body, ...summary } = request;
    const logged: ProxiedWrite = summary;
    if (request.isWrite) this.writes.push(logged);

    const before = this.#rules.take(request, 'refuse', 'ignore');
    if (before) {
      logged.fault = before.type;
      if (before.type === 'refuse') logged.code = refuse(client, before);
      return;
    }
    const rewriting = this.#rules.take(request, 'rewrite');
    if (rewriting) payload = JSON.stringify(rewriting.rewrite(request));

    const server = upstream.forward(headers, payload);
    client.once('close', () => server.destroy());
    const replyHeaders = await headersOf(server);
    logged.code = Number(replyHeaders[':status']);
    if (replyHeaders.warning) logged.warning = replyHeaders.warning;
    // A kill that another reply set off a moment ago has cut this client off, and it cannot be killed twice.
    if (client.destroyed) return;
    const succeeded = logged.code < 300;
    const after = succeeded ? this.#rules.take(request, 'lose-reply', 'kill') : undefined;
    logged.fault = (after ?? rewriting)?.type;
    if (after?.type === 'lose-reply') return breakOff(client);
    if (after) {
      const reconnect = this.disconnect();
      return after.kill().finally(reconnect);
    }

    client.respond(replyHeaders);
    server.once('error', () => breakOff(client));
    if (succeeded && request.verb === 'watch') this.#watches.relay(request, server, client);
    else server.pipe(client);
  }
}

function refuse(client: ServerHttp2Stream, fault: Extract<Fault, { type: 'refuse' }>): number {
  const { code, message, retryAfterSeconds } = fault;
  client.respond({
    ':status': code,
    'content-type': 'application/json',
    'retry-after': retryAfterSeconds?.toString(),
  });
  client.end(JSON.stringify(statusOf(code, message)));
  return code;
}

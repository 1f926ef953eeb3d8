import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { type ClientOptions, type Connection, KubeClient } from '../../src/index.ts';
import { selfSigned } from './certificate.ts';
import { afterTest } from './helpers.ts';

export const PROTOCOLS = ['HTTP/2', 'HTTP/1.1 over TLS', 'plain HTTP'] as const;
export const serverCertificate = await selfSigned('server');

/** One request, which the test answers when and how it likes. */
export class Exchange {
  readonly request: http.IncomingMessage;
  readonly response: http.ServerResponse;
  readonly text: string;
  readonly path: string;
  readonly query: Record<string, string>;
  readonly clientPort?: number;
  readonly closed: Promise<unknown>;

  constructor(request: http.IncomingMessage, response: http.ServerResponse, body: string) {
    const [path = '', query] = request.url!.split('?');
    this.request = request;
    this.response = response;
    this.text = body;
    this.path = path;
    this.query = Object.fromEntries(new URLSearchParams(query));
    this.clientPort = request.socket.remotePort;
    this.closed = new Promise((resolve) => response.once('close', resolve));
  }

  get body() {
    return JSON.parse(this.text);
  }

  reply(body: unknown, code = 200, headers = {}) {
    this.response.writeHead(code, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
    return this;
  }

  refuse(code: number, status = {}, headers = {}) {
    return this.reply({ kind: 'Status', code, message: `refused with ${code}`, ...status }, code, headers);
  }

  list(resourceVersion: string | number, items: unknown[] = [], next?: string) {
    return this.reply({ metadata: { resourceVersion: String(resourceVersion), continue: next }, items });
  }

  write(data: string) {
    this.response.write(data);
    return this;
  }

  event(type: string, object: unknown) {
    return this.write(`${JSON.stringify({ type, object })}\n`);
  }

  bookmark(resourceVersion: number) {
    return this.event('BOOKMARK', { metadata: { resourceVersion: String(resourceVersion) } });
  }

  end() {
    this.response.end();
  }
}

/** A server that knows nothing of Kubernetes. It and its clients are closed after the test. */
export async function scriptedServer(
  protocol: (typeof PROTOCOLS)[number] = 'HTTP/2',
  { address = '127.0.0.1', ...options } = {},
) {
  const exchanges: Exchange[] = [];
  const sockets: Socket[] = [];
  const tls = { ...serverCertificate, ...options };
  const server = {
    'HTTP/2': () => http2.createSecureServer(tls) as unknown as https.Server,
    'HTTP/1.1 over TLS': () => https.createServer(tls),
    'plain HTTP': () => http.createServer() as https.Server,
  }[protocol]();
  let taken = 0;
  let answer: ((exchange: Exchange) => unknown) | undefined;

  server.on('connection', (socket: Socket) => sockets.push(socket));
  server.on('request', async (request, response) => {
    const exchange = new Exchange(request, response, await text(request).catch(() => ''));
    exchanges.push(exchange);
    answer?.(exchange);
    server.emit('exchange');
  });
  await once(server.listen(0, address), 'listening');
  const dropConnections = () => sockets.forEach((socket) => socket.destroy());
  afterTest(() => {
    server.close();
    dropConnections();
  });

  const host = address.includes(':') ? `[${address}]` : address;
  const url = `${protocol === 'plain HTTP' ? 'http' : 'https'}://${host}:${(server.address() as AddressInfo).port}`;
  const credentials = { headers: { authorization: 'Bearer the-token' }, tls: { ca: serverCertificate.cert } };
  const fixed: Connection = {
    server: url,
    namespace: 'a',
    credentials: async () => credentials,
    invalidate() {},
  };
  return {
    url,
    server,
    exchanges,
    sockets,
    dropConnections,
    /** The first request that no earlier call gave. */
    async next() {
      while (taken >= exchanges.length) await once(server, 'exchange');
      return exchanges[taken++]!;
    },
    answerAll(handler: typeof answer) {
      answer = handler;
    },
    client(clientOptions?: ClientOptions, connection = fixed) {
      const client = new KubeClient(connection, clientOptions);
      afterTest(() => client.close());
      return client;
    },
  };
}

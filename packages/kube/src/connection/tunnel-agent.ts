import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { tlsNameOf } from './address.ts';

const TUNNEL_TIMEOUT_MS = 30_000;

/**
 * A pool of TLS connections through an HTTP proxy. client-node's agent takes no IPv6 address, and ends the
 * process when TLS cannot be set up inside the tunnel.
 */
export class TunnelAgent extends https.Agent {
  readonly #proxy: URL;
  readonly #closing = new AbortController();

  constructor(proxy: URL) {
    super({ keepAlive: true, keepAliveMsecs: 30_000 });
    this.#proxy = proxy;
  }

  override createConnection(
    options: https.RequestOptions,
    done: (error: Error | null, socket?: Duplex) => void,
  ): undefined {
    this.#connect(options).then((socket) => done(null, socket), done);
  }

  override destroy(): void {
    this.#closing.abort();
    super.destroy();
  }

  async #connect(options: https.RequestOptions): Promise<Duplex> {
    const { protocol, host, username, password } = this.#proxy;
    const name = options.host ?? '';
    const target = `${isIPv6(name) ? `[${name}]` : name}:${options.port}`;
    const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    const request = (protocol === 'https:' ? https : http).request(this.#proxy.origin, {
      method: 'CONNECT',
      path: target,
      headers: { host: target, ...(username && { 'proxy-authorization': `Basic ${login}` }) },
      // Node would take the name from the Host header, and look for the server's name in the proxy's certificate.
      servername: tlsNameOf(this.#proxy) ?? '',
      agent: false,
      signal: this.#closing.signal,
    });
    const deadline = setTimeout(
      () => request.destroy(new Error(`the proxy ${host} did not answer`)),
      TUNNEL_TIMEOUT_MS,
    );
    const [{ statusCode }, socket] = (await once(request.end(), 'connect').finally(() =>
      clearTimeout(deadline),
    )) as [http.IncomingMessage, Socket];
    try {
      if (statusCode !== 200) throw new Error(`the proxy ${host} answered ${statusCode}`);
      return super.createConnection({ ...options, socket } as https.RequestOptions) as Duplex;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  }
}

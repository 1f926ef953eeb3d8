import { readFile } from 'node:fs/promises';
import type { Agent } from 'node:http';
import { ConnectionError, firstLineOf } from '../errors.ts';
import type { Clock } from '../time.ts';
import type { Connection, Credentials, TlsSettings } from './connection.ts';
import { authProvider, type PluginAnswer, proxyAgent } from './delegated.ts';
import { ExecPlugin } from './exec-plugin.ts';
import type { Target } from './kubeconfig.ts';

const REREAD_MS = 30_000;

/** Reads tokens and certificates again as they age, since the kubelet rotates their files. */
export class RefreshingConnection implements Connection {
  readonly server: string;
  readonly namespace: string;
  readonly #target: Target;
  readonly #clock: Clock;
  readonly #exec?: ExecPlugin;
  /** What each file last held, by path. */
  readonly #files = new Map<string, string>();
  #current?: Promise<Credentials>;
  #readAt = 0;
  #askProvider?: () => Promise<PluginAnswer>;

  constructor(target: Target, clock: Clock, env: NodeJS.ProcessEnv) {
    this.server = target.cluster.server.replace(/\/+$/, '');
    this.namespace = target.namespace ?? 'default';
    this.#target = target;
    this.#clock = clock;
    if (target.user.exec) this.#exec = new ExecPlugin(target.user.exec, target.cluster, env);
  }

  credentials(): Promise<Credentials> {
    if (!this.#current || this.#clock.now() - this.#readAt >= REREAD_MS) {
      this.#readAt = this.#clock.now();
      this.#current = this.#read().catch((error: unknown) => {
        this.invalidate();
        // A JSON error quotes a credential plugin's output, which may hold a token.
        const cause = error instanceof SyntaxError ? 'its plugin did not print JSON' : firstLineOf(error);
        throw new ConnectionError(`cannot load the credentials of user ${this.#target.user.name}: ${cause}`);
      });
    }
    return this.#current;
  }

  invalidate(): void {
    this.#current = undefined;
    this.#askProvider = undefined;
    this.#exec?.forget();
  }

  async #read(): Promise<Credentials> {
    const { cluster, user, proxy } = this.#target;
    const ca = await this.#readPem(cluster.caFile, cluster.caData);
    if (user.authProvider && !this.#exec) this.#askProvider ??= await authProvider(cluster, user);
    const answer = await (this.#exec?.ask(ca) ?? this.#askProvider?.());
    const authorization = (await this.#authorization()) ?? answer?.authorization;
    if (authorization && /[^ -~]/.test(authorization)) throw new Error('the token is not printable ASCII');
    const tls: TlsSettings = {
      ca,
      cert: answer?.cert ?? (await this.#readPem(user.certFile, user.certData)),
      key: answer?.key ?? (await this.#readPem(user.keyFile, user.keyData)),
      servername: cluster.tlsServerName,
      rejectUnauthorized: !cluster.skipTLSVerify,
    };
    return {
      headers: {
        ...(authorization && { authorization }),
        ...(user.impersonateUser && { 'impersonate-user': user.impersonateUser }),
      },
      tls,
      newProxyAgent: proxy && (() => this.#newProxyAgent(proxy, tls)),
    };
  }

  async #newProxyAgent(proxy: URL, tls: TlsSettings): Promise<Agent> {
    if (proxy.protocol.startsWith('socks') || !this.server.startsWith('https:'))
      return proxyAgent({ ...this.#target.cluster, proxyUrl: proxy.href }, tls);
    const { TunnelAgent } = await import('./tunnel-agent.ts');
    return new TunnelAgent(proxy);
  }

  async #authorization(): Promise<string | undefined> {
    const { tokenFile, token, username, password } = this.#target.user;
    const bearer = tokenFile ? await this.#readFile(tokenFile, token) : token;
    if (bearer) return `Bearer ${bearer.trim()}`;
    return username ? `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}` : undefined;
  }

  async #readPem(file?: string, base64?: string): Promise<string | undefined> {
    if (base64) return Buffer.from(base64, 'base64').toString();
    return file ? this.#readFile(file) : undefined;
  }

  /** A file may be missing or empty while it is replaced, and what it held before is most likely still good. */
  async #readFile(path: string, initial?: string): Promise<string> {
    const last = this.#files.get(path) ?? initial;
    try {
      const text = await readFile(path, 'utf8');
      if (text.trim() === '') return last ?? text;
      this.#files.set(path, text);
      return text;
    } catch (error) {
      if (last) return last;
      throw error;
    }
  }
}

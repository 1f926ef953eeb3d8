import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import type { Agent } from 'node:http';
import type { KubeConfig } from '@kubernetes/client-node';
import { ConnectionError, firstLineOf } from '../errors.ts';
import type { Clock } from '../time.ts';
import type { Connection, Credentials } from './connection.ts';
import type { Account, Target } from './kubeconfig.ts';

const REREAD_MS = 30_000;

/** Reads tokens and certificates again as they age, since the kubelet rotates their files. */
export class RefreshingConnection implements Connection {
  readonly server: string;
  readonly namespace: string;
  readonly #target: Target;
  readonly #clock: Clock;
  #current?: Promise<Credentials>;
  #readAt = 0;
  /** Kept between reads because it remembers a credential plugin's answer until that expires. */
  #kubeConfig?: KubeConfig;

  constructor(target: Target, clock: Clock) {
    this.server = target.cluster.server.replace(/\/+$/, '');
    this.namespace = target.namespace ?? 'default';
    this.#target = target;
    this.#clock = clock;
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
    this.#kubeConfig = undefined;
  }

  async #read(): Promise<Credentials> {
    const { cluster, user } = this.#target;
    const delegated = user.exec || user.authProvider || cluster.proxyUrl ? await this.#delegate() : {};
    const pluginHeaders = delegated.headers as { Authorization?: string } | undefined;
    const authorization = (await authorizationOf(user)) ?? pluginHeaders?.Authorization;
    // Node's refusal of a bad header value would quote it.
    if (authorization && /[^ -~]/.test(authorization)) throw new Error('the token is not printable ASCII');
    return {
      headers: {
        ...(authorization && { authorization }),
        ...(user.impersonateUser && { 'impersonate-user': user.impersonateUser }),
      },
      tls: {
        ca: await readPem(cluster.caFile, cluster.caData),
        cert:
          (delegated.cert as Buffer | undefined)?.toString() ?? (await readPem(user.certFile, user.certData)),
        key: (delegated.key as Buffer | undefined)?.toString() ?? (await readPem(user.keyFile, user.keyData)),
        servername: cluster.tlsServerName,
        rejectUnauthorized: !cluster.skipTLSVerify,
      },
      proxyAgent: cluster.proxyUrl ? (delegated.agent as Agent) : undefined,
    };
  }

  /** Credential plugins and proxies are left to `KubeConfig`, which is too heavy to load for less. */
  async #delegate(): Promise<RequestOptions> {
    const { cluster, user } = this.#target;
    const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
    if (!this.#kubeConfig) {
      this.#kubeConfig = new KubeConfig();
      const skipTLSVerify = cluster.skipTLSVerify || this.server.startsWith('http:');
      this.#kubeConfig.loadFromClusterAndUser({ ...cluster, skipTLSVerify }, user);
    }
    const options: RequestOptions = {};
    await this.#kubeConfig.applyToHTTPSOptions(options);
    return options;
  }
}

async function authorizationOf({
  tokenFile,
  token,
  username,
  password,
}: Account): Promise<string | undefined> {
  const bearer = tokenFile ? await readFile(tokenFile, 'utf8') : token;
  if (bearer) return `Bearer ${bearer.trim()}`;
  return username ? `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}` : undefined;
}

async function readPem(file?: string, base64?: string): Promise<string | undefined> {
  if (base64) return Buffer.from(base64, 'base64').toString();
  return file ? readFile(file, 'utf8') : undefined;
}

import { readFile } from 'node:fs/promises';
import { ConnectionError, firstLineOf } from '../errors.ts';
import type { Clock } from '../time.ts';
import type { Connection, Credentials, TlsSettings } from './connection.ts';
import { credentialPlugin, type PluginAnswer, proxyAgent } from './delegated.ts';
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
  #askPlugin?: () => Promise<PluginAnswer>;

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
    this.#askPlugin = undefined;
  }

  async #read(): Promise<Credentials> {
    const { cluster, user } = this.#target;
    if (user.exec || user.authProvider) this.#askPlugin ??= await credentialPlugin(cluster, user);
    const answer = await this.#askPlugin?.();
    const authorization = (await authorizationOf(user)) ?? answer?.authorization;
    if (authorization && /[^ -~]/.test(authorization)) throw new Error('the token is not printable ASCII');
    const tls: TlsSettings = {
      ca: await readPem(cluster.caFile, cluster.caData),
      cert: answer?.cert ?? (await readPem(user.certFile, user.certData)),
      key: answer?.key ?? (await readPem(user.keyFile, user.keyData)),
      servername: cluster.tlsServerName,
      rejectUnauthorized: !cluster.skipTLSVerify,
    };
    return {
      headers: {
        ...(authorization && { authorization }),
        ...(user.impersonateUser && { 'impersonate-user': user.impersonateUser }),
      },
      tls,
      newProxyAgent: cluster.proxyUrl ? () => proxyAgent(cluster, tls) : undefined,
    };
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

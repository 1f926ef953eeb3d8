import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ConnectionError } from '../errors.ts';
import { type Clock, systemClock } from '../time.ts';
import type { Connection } from './connection.ts';
import { RefreshingConnection } from './credentials.ts';
import { environmentProxy } from './environment-proxy.ts';
import { ANONYMOUS, readTarget, type Target } from './kubeconfig.ts';

export interface ConnectionOptions {
  readonly kubeconfig?: string;
  readonly context?: string;
  /** Replaces the address that the kubeconfig or the pod's environment gives. */
  readonly server?: string;
}

/** The parts of the machine that are searched. */
export interface Host {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly serviceAccountDirectory: string;
  readonly clock: Clock;
}

/** Uses the first of: the named kubeconfig, `$KUBECONFIG`, the pod's service account, `~/.kube/config`. */
export async function loadConnection(
  options: ConnectionOptions = {},
  host: Host = thisHost(),
): Promise<Connection> {
  const target = await findTarget(options, host);
  const server = options.server ?? target.cluster.server;
  const url = URL.parse(server);
  if (url?.username || url?.password) {
    throw new ConnectionError('the API server address must not hold a user name or a password');
  }
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new ConnectionError(`the API server address ${JSON.stringify(server)} is not an http(s) URL`);
  }
  const connection = new RefreshingConnection(
    { ...target, cluster: { ...target.cluster, server }, proxy: proxyOf(target, url, host) },
    host.clock,
    host.env,
  );
  await connection.credentials();
  return connection;
}

/** The namespace that `loadConnection` would give, without asking for credentials. */
export async function loadNamespace(options: ConnectionOptions = {}): Promise<string> {
  return (await findTarget(options, thisHost())).namespace || 'default';
}

function proxyOf({ cluster, isOwnCluster }: Target, server: URL, { env }: Host): URL | undefined {
  // Proxy variables are often put into every pod, and that proxy can rarely reach the cluster's Service address.
  const address = cluster.proxyUrl || (isOwnCluster ? undefined : environmentProxy(server, env));
  if (!address) return undefined;
  const proxy = URL.parse(address);
  if (proxy && /^(https?|socks\w*):$/.test(proxy.protocol)) return proxy;
  const source = cluster.proxyUrl
    ? `the proxy-url of cluster ${cluster.name}`
    : `${server.protocol.slice(0, -1).toUpperCase()}_PROXY`;
  // The address is not quoted, since it may hold a password.
  throw new ConnectionError(`${source} is not an http, https or socks5 URL`);
}

function thisHost(): Host {
  return {
    env: process.env,
    home: homedir(),
    serviceAccountDirectory: '/var/run/secrets/kubernetes.io/serviceaccount',
    clock: systemClock,
  };
}

async function findTarget({ kubeconfig, context, server }: ConnectionOptions, host: Host): Promise<Target> {
  if (kubeconfig) return readTarget([kubeconfig], context);

  const listed = host.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const present = listed.filter((file) => existsSync(file));
  if (listed.length > 0) return readTarget(present.length > 0 ? present : listed, context);

  if (host.env.KUBERNETES_SERVICE_HOST && !context) return podTarget(host.env.KUBERNETES_SERVICE_HOST, host);

  const personal = join(host.home, '.kube', 'config');
  if (existsSync(personal)) return readTarget([personal], context);
  if (server && !context) return { cluster: { name: server, server, skipTLSVerify: false }, user: ANONYMOUS };
  throw new ConnectionError(
    `no kubeconfig: none was named, KUBECONFIG is not set, ${personal} does not exist, and this is not a pod`,
  );
}

async function podTarget(address: string, { env, serviceAccountDirectory }: Host): Promise<Target> {
  const file = (name: string): string => join(serviceAccountDirectory, name);
  const hostname = address.includes(':') ? `[${address}]` : address;
  const server = `https://${hostname}:${env.KUBERNETES_SERVICE_PORT ?? 443}`;
  return {
    cluster: { name: 'in-cluster', server, caFile: file('ca.crt'), skipTLSVerify: false },
    user: { name: 'in-cluster', tokenFile: file('token') },
    isOwnCluster: true,
    namespace: existsSync(file('namespace')) ? (await readFile(file('namespace'), 'utf8')).trim() : undefined,
  };
}

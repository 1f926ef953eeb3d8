// What is left to client-node's `KubeConfig`, which is too heavy to load for a token or a certificate.
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Cluster, User } from '@kubernetes/client-node';
import type { TlsSettings } from './connection.ts';

export interface PluginAnswer {
  readonly authorization?: string;
  readonly cert?: string;
  readonly key?: string;
}

/** Asks an `auth-provider` plugin. The function remembers an answer until that expires. */
export async function authProvider(cluster: Cluster, user: User): Promise<() => Promise<PluginAnswer>> {
  const resolve = await resolverOf(cluster, user);
  return async () => {
    const { headers, cert, key } = (await resolve()) as {
      headers?: Record<string, string>;
      cert?: Buffer | string;
      key?: Buffer | string;
    };
    return { authorization: headers?.Authorization, cert: cert?.toString(), key: key?.toString() };
  };
}

/** A pool of tunnels through a SOCKS proxy or to a server without TLS, bound to these certificates. */
export async function proxyAgent(cluster: Cluster, { ca, cert, key }: TlsSettings): Promise<Agent> {
  const base64 = (pem = ''): string => Buffer.from(pem).toString('base64');
  const resolve = await resolverOf(
    { ...cluster, caFile: undefined, caData: base64(ca) },
    { name: 'tunnel', certData: base64(cert), keyData: base64(key) },
  );
  const { agent } = await resolve();
  return Object.assign(agent as Agent, { keepAlive: true });
}

async function resolverOf(cluster: Cluster, user: User): Promise<() => Promise<RequestOptions>> {
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const config = new KubeConfig();
  // It refuses plain HTTP unless verification is off.
  const skipTLSVerify = cluster.skipTLSVerify || cluster.server.startsWith('http:');
  config.loadFromClusterAndUser({ ...cluster, skipTLSVerify }, user);
  return async () => {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    return options;
  };
}

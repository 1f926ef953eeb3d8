import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Cluster, Context, User } from '@kubernetes/client-node';
import { getPath } from '@coxswain/sdk';
import { ConnectionError, firstLineOf } from '../errors.ts';

/** client-node does not know `tokenFile`. */
export type Account = User & { readonly tokenFile?: string };

/** One context, resolved. */
export interface Target {
  readonly cluster: Cluster;
  readonly user: Account;
  readonly namespace?: string;
}

interface Kubeconfig {
  readonly clusters: Cluster[];
  readonly users: Account[];
  readonly contexts: Context[];
  readonly currentContext?: string;
}

export const ANONYMOUS: Account = { name: 'anonymous' };

/** Merges the files as kubectl does: the first to define a name wins. */
export async function readTarget(files: readonly string[], contextName?: string): Promise<Target> {
  const configs = await Promise.all(files.map(readKubeconfig));
  const fault = (text: string): ConnectionError =>
    new ConnectionError(`kubeconfig ${files.join(', ')}: ${text}`);
  const find = <Entry extends { name: string }>(what: string, entries: Entry[], name: string): Entry => {
    const entry = entries.find((candidate) => candidate.name === name);
    if (!entry) throw fault(`there is no ${what} named ${JSON.stringify(name)}`);
    return entry;
  };
  const contexts = configs.flatMap((config) => config.contexts);
  const clusters = configs.flatMap((config) => config.clusters);
  const users = configs.flatMap((config) => config.users);

  const name = contextName ?? configs.find((config) => config.currentContext)?.currentContext;
  if (!name) throw fault('current-context is not set, and no context was named');
  const context = find('context', contexts, name);
  const cluster = find('cluster', clusters, context.cluster);
  const { user, namespace } = context;
  // The readers take a value of any type, and YAML makes a number of `namespace: 2024`.
  if (typeof (namespace ?? '') !== 'string')
    throw fault(`the namespace of context ${JSON.stringify(name)} must be text; put it in quotes`);
  return { cluster, user: user ? find('user', users, user) : ANONYMOUS, namespace };
}

async function readKubeconfig(file: string): Promise<Kubeconfig> {
  // These are KubeConfig's own readers. The class itself would load every generated API with it.
  const { newClusters, newContexts, newUsers } = await import('@kubernetes/client-node/dist/config_types.js');
  const { parseMapping } = await import('./yaml-mapping.ts');
  const locate = (path: unknown): string | undefined =>
    typeof path === 'string' && path ? resolve(dirname(file), path) : undefined;
  try {
    const document = parseMapping(await readFile(file, 'utf8'));
    const current = document['current-context'];
    return {
      clusters: newClusters(document.clusters).map((entry) => ({ ...entry, caFile: locate(entry.caFile) })),
      users: newUsers(document.users).map((entry, index) => ({
        ...entry,
        certFile: locate(entry.certFile),
        keyFile: locate(entry.keyFile),
        tokenFile: locate(getPath(document, ['users', index, 'user', 'tokenFile'])),
      })),
      contexts: newContexts(document.contexts),
      currentContext: typeof current === 'string' ? current : undefined,
    };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new ConnectionError(`kubeconfig ${file}: ${missing ? 'no such file' : firstLineOf(error)}`);
  }
}

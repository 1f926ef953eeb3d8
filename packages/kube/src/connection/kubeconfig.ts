import { readFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Cluster, User } from '@kubernetes/client-node';
import { getPath } from '@coxswain/sdk';
import { ConnectionError, firstLineOf } from '../errors.ts';

const EXEC_EXTENSION = 'client.authentication.k8s.io/exec';

export interface ExecConfig {
  readonly apiVersion?: string;
  readonly command?: string;
  readonly args?: string[] | null;
  readonly env?: { name: string; value: string }[] | null;
  readonly installHint?: string;
  readonly interactiveMode?: string;
  readonly provideClusterInfo?: boolean;
}

/** client-node does not know `tokenFile`. */
export type Account = Omit<User, 'exec'> & { readonly tokenFile?: string; readonly exec?: ExecConfig };

/** One context, resolved. */
export interface Target {
  /** `execConfig` is what the cluster's entry holds for an exec plugin. */
  readonly cluster: Cluster & { readonly execConfig?: unknown };
  readonly user: Account;
  readonly namespace?: string;
  /** The cluster that this process is a pod of, reached with its service account. */
  readonly isOwnCluster?: boolean;
  readonly proxy?: URL;
}

interface Kubeconfig {
  readonly file: string;
  readonly document: Record<string, unknown>;
}

export const ANONYMOUS: Account = { name: 'anonymous' };

/** Merges the files as kubectl does: the first to define a name wins, and an entry that is not used may be broken. */
export async function readTarget(files: readonly string[], contextName?: string): Promise<Target> {
  // These are KubeConfig's own readers. The class itself would load every generated API with it.
  const { newClusters, newContexts, newUsers } = await import('@kubernetes/client-node/dist/config_types.js');
  const configs = await Promise.all(files.map(readKubeconfig));
  const fault = (text: string): ConnectionError =>
    new ConnectionError(`kubeconfig ${files.join(', ')}: ${text}`);

  function find<Entry>(what: string, name: unknown, read: (entries: unknown[]) => Entry[]): Found<Entry> {
    for (const { file, document } of configs) {
      const written = named(document[`${what}s`], name);
      if (!written) continue;
      try {
        return { entry: read([written])[0] as Entry, written, file };
      } catch (error) {
        const cause = firstLineOf(error).replace(`${what}s[0].`, '');
        throw new ConnectionError(`kubeconfig ${file}: ${what} ${JSON.stringify(name)}: ${cause}`);
      }
    }
    throw fault(`there is no ${what} named ${JSON.stringify(name)}`);
  }

  const current = configs.map(({ document }) => document['current-context']);
  const name = contextName ?? current.find((each) => typeof each === 'string' && each !== '');
  if (!name) throw fault('current-context is not set, and no context was named');
  const { cluster, user, namespace } = find('context', name, newContexts).entry;
  // The readers take a value of any type, and YAML makes a number of `namespace: 2024`.
  if (typeof (namespace ?? '') !== 'string')
    throw fault(`the namespace of context ${JSON.stringify(name)} must be text; put it in quotes`);
  return {
    cluster: clusterOf(find('cluster', cluster, newClusters)),
    user: user ? accountOf(find('user', user, newUsers)) : ANONYMOUS,
    namespace,
  };
}

/** An entry as client-node reads it, and as it is written in its file. */
interface Found<Entry> {
  readonly entry: Entry;
  readonly written: unknown;
  readonly file: string;
}

function clusterOf({ entry, written, file }: Found<Cluster>): Target['cluster'] {
  const extension = named(getPath(written, ['cluster', 'extensions']), EXEC_EXTENSION);
  return { ...entry, caFile: locate(file, entry.caFile), execConfig: getPath(extension, ['extension']) };
}

function accountOf({ entry, written, file }: Found<User>): Account {
  const exec = entry.exec as ExecConfig | undefined;
  // A bare name is looked up on the PATH.
  const isPath = typeof exec?.command === 'string' && exec.command.includes(sep);
  return {
    ...entry,
    certFile: locate(file, entry.certFile),
    keyFile: locate(file, entry.keyFile),
    tokenFile: locate(file, getPath(written, ['user', 'tokenFile'])),
    exec: isPath ? { ...exec, command: locate(file, exec.command) } : exec,
  };
}

function named(entries: unknown, name: unknown): unknown {
  return Array.isArray(entries) ? entries.find((entry) => getPath(entry, ['name']) === name) : undefined;
}

/** A path in a kubeconfig is relative to that file. */
function locate(file: string, path: unknown): string | undefined {
  return typeof path === 'string' && path ? resolve(dirname(file), path) : undefined;
}

async function readKubeconfig(file: string): Promise<Kubeconfig> {
  const { parseMapping } = await import('./yaml-mapping.ts');
  try {
    return { file, document: parseMapping(await readFile(file, 'utf8')) };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new ConnectionError(`kubeconfig ${file}: ${missing ? 'no such file' : firstLineOf(error)}`);
  }
}

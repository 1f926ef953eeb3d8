import { deepStrictEqual } from 'node:assert';
import type { KubeObject } from '@coxswain/sdk';
import type { Cluster } from '@coxswain/testkit';

export const WAYS_TO_APPLY = { 'client-side': [], 'server-side': ['--server-side'] };

/** Applies files twice in a new namespace. Rejects if kubectl fails, or if an object's generation rises. */
export async function applyTwice(cluster: Cluster, files: string[], flags: string[]): Promise<void> {
  const namespace = await cluster.createNamespace('apply');
  const scope = [`--namespace=${namespace}`, ...files.map((file) => `--filename=${file}`)];
  await cluster.kubectl('apply', ...flags, ...scope);
  const output = await cluster.kubectl('apply', ...flags, ...scope, '--output=json');
  const applied = JSON.parse(output) as KubeObject & { items?: KubeObject[] };
  const changed = (applied.items ?? [applied])
    .filter(({ metadata }) => metadata.generation !== 1)
    .map(({ kind, metadata }) => `${kind} ${metadata.name}`);
  deepStrictEqual(changed, [], `The second apply raised the generation of ${changed.join(', ')}.`);
}

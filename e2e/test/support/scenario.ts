import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pods } from '@coxswain/sdk';
import { client, run, SCENARIO, setting, until } from './cluster.ts';

const namespaces = { group: '', version: 'v1', kind: 'Namespace', plural: 'namespaces', clusterScoped: true };
const WORKLOADS = 'jobsets,mpijobs,trainjobs,pathwaysjobs';

const open: string[] = [];

/** A namespace whose workloads last until the end of the test. */
export async function newNamespace(prefix: string): Promise<string> {
  const manifest = { metadata: { generateName: `e2e-${prefix}-`, labels: SCENARIO } };
  const { name } = (await client.create(namespaces, manifest)).metadata;
  open.push(name);
  await until(() => run('kubectl', 'get', 'serviceaccount/default', `--namespace=${name}`));
  return name;
}

export async function saveNamespaces(): Promise<void> {
  for (const namespace of open) {
    const folder = join(setting('E2E_ARTIFACTS'), namespace);
    const save = async (file: string, ...args: string[]) => {
      const text = await run('kubectl', `--namespace=${namespace}`, ...args).catch(String);
      await writeFile(join(folder, file), text);
    };
    await mkdir(folder, { recursive: true });
    await save('objects.yaml', 'get', `${WORKLOADS},jobs,pods,services,configmaps`, '--output=yaml');
    await save('histories.yaml', 'get', 'workloadhistories', '--output=yaml');
    await save('events.txt', 'events');
    for (const { metadata } of await client.list(pods, { namespace })) {
      await save(`${metadata.name}.log`, 'logs', metadata.name, '--all-containers');
    }
  }
}

export async function deleteWorkloads(): Promise<void> {
  for (const namespace of open.splice(0)) {
    await run('kubectl', 'delete', WORKLOADS, '--all', `--namespace=${namespace}`);
  }
}

/**
 * Only at the very end. A namespace that is being deleted answers 403 to every creation, and in the audit log
 * that would look like a missing permission.
 */
export async function deleteNamespaces(): Promise<void> {
  await run('kubectl', 'delete', 'namespaces', `--selector=${Object.keys(SCENARIO).join()}`, '--wait=false');
}

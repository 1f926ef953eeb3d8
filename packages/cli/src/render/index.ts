import { loadNamespace } from '@coxswain/kube';
import { dns1123LabelFault, parseJson } from '@coxswain/sdk';
import type { WorkloadFlags } from '../configuration/flags.ts';
import { loadOfflinePlugins } from '../configuration/offline.ts';
import { readObjects } from '../files/objects.ts';
import { describePlace, type Remark } from '../files/remark.ts';
import { oneLine, paint, print } from '../terminal.ts';
import { toYamlDocuments } from '../yaml-documents.ts';
import type { Namespaces } from './inputs.ts';
import { render } from './render.ts';

export interface RenderFlags extends WorkloadFlags {
  filename?: string[];
  recursive?: boolean;
}

/** A kubeconfig is needed only if one was asked for. */
async function namespacesOf({ namespace, kubeconfig, context }: RenderFlags): Promise<Namespaces> {
  if (namespace) {
    const fault = dns1123LabelFault(namespace);
    if (fault) throw new Error(`--namespace: ${fault}`);
    return { required: namespace, fallback: namespace };
  }
  const found = loadNamespace({ kubeconfig, context });
  return { fallback: await (kubeconfig || context ? found : found.catch(() => 'default')) };
}

const COLOURS = { error: 'red', warning: 'yellow', note: 'cyan' } as const;

function printRemarks(remarks: readonly Remark[]): void {
  for (const inOneFile of Map.groupBy(remarks, ({ file }) => file).values()) {
    const lines = inOneFile
      .sort((left, right) => (left.line ?? 0) - (right.line ?? 0))
      .map((remark) => {
        const severity = paint(process.stderr, COLOURS[remark.severity], remark.severity);
        return `${oneLine(describePlace(remark))}: ${severity}: ${oneLine(remark.message)}\n`;
      });
    process.stderr.write([...new Set(lines)].join(''));
  }
}

/** Gives the exit code. After any fault nothing is printed, so that a pipe never gets half of the children. */
export async function renderFiles(paths: readonly string[], flags: RenderFlags): Promise<number> {
  const plugins = await loadOfflinePlugins(flags);
  const namespaces = await namespacesOf(flags);
  const unread: Remark[] = [];
  let lists = 0;
  const objects = await readObjects(paths, {
    recursive: flags.recursive,
    remarks: unread,
    onList: () => lists++,
  });
  const rendering = await render(objects, plugins, namespaces);

  const remarks = [...unread, ...rendering.remarks];
  printRemarks(remarks);
  if (remarks.some(({ severity }) => severity === 'error')) return 1;
  if (objects.length + lists === 0) throw new Error(`there is no Kubernetes object in ${paths.join(', ')}`);
  if (rendering.workloadCount === 0) {
    const kinds = plugins.all.map(({ resource }) => resource.kind).join(', ');
    process.stderr.write(`warning: found no workload (${kinds}); --plugin adds other kinds\n`);
  }
  for (const child of rendering.children) {
    if (!(await print(toYamlDocuments([parseJson(child) as object])))) break;
  }
  return 0;
}

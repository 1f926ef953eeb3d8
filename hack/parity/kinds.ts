import type { AnyPlugin } from '@coxswain/sdk';
import type { DeliberateDifference } from './difference.ts';
import { jobsetDifferences } from './differences/jobset.ts';
import { KUBEFLOW_V1, kubeflowV1Differences } from './differences/kubeflow-v1.ts';
import { kubernetesDifferences } from './differences/kubernetes.ts';
import { mpijobDifferences } from './differences/mpijob.ts';
import { pathwaysjobDifferences } from './differences/pathwaysjob.ts';
import { trainjobDifferences } from './differences/trainjob.ts';

/** A workload kind that has an upstream. The names of its checks start with `name`. */
export interface ComparedKind {
  name: string;
  /** The plurals of the upstream CRDs that it replaces. */
  crds: string[];
  /** The plugins that its examples need, its own first. */
  plugins: string[];
}

export const kinds: ComparedKind[] = [
  { name: 'jobset', crds: ['jobsets'], plugins: ['jobset'] },
  { name: 'mpijob', crds: ['mpijobs'], plugins: ['mpijob'] },
  { name: 'pathwaysjob', crds: ['pathwaysjobs'], plugins: ['pathwaysjob', 'jobset'] },
  {
    name: 'trainjob',
    crds: ['trainjobs', 'trainingruntimes', 'clustertrainingruntimes'],
    plugins: ['trainjob', 'jobset'],
  },
  ...KUBEFLOW_V1.map((name) => ({ name, crds: [`${name}s`], plugins: [name] })),
];

export const deliberate: DeliberateDifference[] = [
  ...kubernetesDifferences,
  ...jobsetDifferences,
  ...mpijobDifferences,
  ...pathwaysjobDifferences,
  ...trainjobDifferences,
  ...kubeflowV1Differences,
];

/** Loaded by name, so that one kind can be compared while another is being worked on. */
export async function loadPlugin(name: string): Promise<AnyPlugin> {
  const [source, exported] = KUBEFLOW_V1.includes(name) ? ['kubeflow-v1', name] : [name, 'default'];
  const plugins = (await import(`@coxswain/plugin-${source}`)) as Record<string, AnyPlugin>;
  return plugins[exported] as AnyPlugin;
}

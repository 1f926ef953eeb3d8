// Reads upstream's CRDs and webhook configurations, which are kept outside the repository.
import { join, resolve } from 'node:path';
import type { Manifest } from '@coxswain/sdk';
import { readManifests } from './manifests.ts';

const API_GROUPS = {
  jobset: 'jobset.x-k8s.io',
  trainer: 'trainer.kubeflow.org',
  'mpi-operator': 'kubeflow.org',
  pathways: 'pathways-job.pathways.domain',
};

/** The name of an upstream operator's program. */
export type UpstreamName = keyof typeof API_GROUPS;

export const UPSTREAM_NAMES = Object.keys(API_GROUPS) as UpstreamName[];

const DIRECTORY = process.env.PEER_MANIFESTS || resolve(import.meta.dirname, '../../../shared/upstream');

interface Webhook {
  rules: { resources: string[] }[];
}

let allCrds: Promise<Manifest[]> | undefined;

export async function upstreamCrdsOf(name: UpstreamName): Promise<Manifest[]> {
  const crds = await (allCrds ??= readManifests(join(DIRECTORY, 'crds')));
  return crds.filter(({ spec }) => (spec as { group: string }).group === API_GROUPS[name]);
}

/** Those of the Training Operator's five kinds that Coxswain serves. */
export function trainingOperatorCrds(): Promise<Manifest[]> {
  return readManifests(join(DIRECTORY, 'kubeflow-v1/crds'));
}

export async function upstreamWebhooksOf(name: UpstreamName): Promise<Manifest[]> {
  if (name !== 'jobset' && name !== 'trainer') return [];
  const configurations = await readManifests(join(DIRECTORY, 'webhooks', `${name}.yaml`));
  return configurations.map((configuration) => ({
    ...configuration,
    webhooks: (configuration.webhooks as Webhook[]).map(limitedToOwnPods),
  }));
}

/** The stock installation adds this selector to the generated configuration. */
function limitedToOwnPods(webhook: Webhook): object {
  if (!webhook.rules.some(({ resources }) => resources.includes('pods'))) return webhook;
  const matchExpressions = [{ key: 'jobset.sigs.k8s.io/jobset-name', operator: 'Exists' }];
  return { ...webhook, objectSelector: { matchExpressions } };
}

// As much of Kueue's API as a controller of Workloads meets.
import type { KubeClient } from '@coxswain/kube';
import { isConditionTrue } from '@coxswain/sdk';
import type { ApiKind, Condition, KubeObject, Manifest, PodTemplateSpec, StringMap } from '@coxswain/sdk';
import type { ResourceList } from '@coxswain/sdk/distributed';
import { installCrds, minimalCrd } from '../../crds.ts';
import { createIfMissing } from '../../ensure.ts';
import { flavorOf, POOLS } from '../admissions.ts';

export interface Assignment {
  name: string;
  count: number;
  /** By resource. */
  flavors: StringMap;
  /** Of all its pods together. */
  resourceUsage: ResourceList;
}

export interface KueueWorkload extends KubeObject {
  spec: { active: boolean; podSets: { name: string; count: number; template: PodTemplateSpec }[] };
  status?: {
    conditions?: Condition[];
    admission?: { clusterQueue: string; podSetAssignments: Assignment[] };
    admissionChecks?: { name: string; state: string }[];
    reclaimablePods?: { name: string; count: number }[];
  };
}

function kueueKind<T extends KubeObject>(kind: string, plural: string, clusterScoped = false): ApiKind<T> {
  return { group: 'kueue.x-k8s.io', version: 'v1beta2', kind, plural, clusterScoped };
}

export const kueueWorkloads = kueueKind<KueueWorkload>('Workload', 'workloads');
const flavors = kueueKind('ResourceFlavor', 'resourceflavors', true);
const withoutRules = [
  flavors,
  kueueKind('LocalQueue', 'localqueues'),
  kueueKind('WorkloadPriorityClass', 'workloadpriorityclasses', true),
];
export const KUEUE_KINDS: readonly ApiKind[] = [kueueWorkloads, ...withoutRules];

export function has({ status }: KueueWorkload, type: string): boolean {
  return isConditionTrue(status?.conditions, type);
}

/** How many pods of a set it still asks quota for. */
export function podsAskedFor({ spec, status }: KueueWorkload, podSet: string): number {
  const countIn = (sets: { name: string; count: number }[] = []): number =>
    sets.find(({ name }) => name === podSet)?.count ?? 0;
  return countIn(spec.podSets) - countIn(status?.reclaimablePods);
}

const OPEN = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const TEXT = { type: 'string' };
const COUNT = { type: 'integer', minimum: 0 };
const SET_NAME = { type: 'string', maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$' };

/** The API server drops any other field, and that fails a trial. */
function record(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: 'object', required: Object.keys(required), properties: { ...required, ...optional } };
}

function listBy(key: string, items: object, minItems = 0): object {
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': [key] };
  return { type: 'array', items, minItems, maxItems: 18, ...keyed };
}

const POD_SET = record(
  { name: SET_NAME, count: COUNT, template: OPEN },
  { minCount: { ...COUNT, minimum: 1 }, topologyRequest: OPEN },
);
const SPEC = record(
  { queueName: { ...TEXT, maxLength: 253 }, podSets: listBy('name', POD_SET, 1) },
  {
    active: { type: 'boolean', default: true },
    priority: { type: 'integer' },
    priorityClassRef: record({ group: TEXT, kind: TEXT, name: TEXT }),
    maximumExecutionTimeSeconds: { ...COUNT, minimum: 1 },
  },
);
const CONDITION = record(
  {
    type: TEXT,
    status: { ...TEXT, enum: ['True', 'False', 'Unknown'] },
    reason: { ...TEXT, pattern: '^[A-Z][A-Za-z0-9]*$' },
    message: { ...TEXT, maxLength: 32_768 },
    lastTransitionTime: { ...TEXT, format: 'date-time' },
  },
  { observedGeneration: COUNT },
);
const STATUS = {
  type: 'object',
  properties: {
    conditions: listBy('type', CONDITION),
    admission: OPEN,
    admissionChecks: listBy('name', record({ name: TEXT, state: TEXT })),
    reclaimablePods: listBy('name', record({ name: SET_NAME, count: COUNT })),
    accumulatedPastExecutionTimeSeconds: COUNT,
  },
};

/** What Kueue refuses while quota stays reserved, by the message. */
const WHILE_RESERVED = {
  'the queue cannot change': 'self.spec.queueName == oldSelf.spec.queueName',
  'a pod set can only lower its count':
    'size(self.spec.podSets) == size(oldSelf.spec.podSets) && self.spec.podSets.all(now, ' +
    'oldSelf.spec.podSets.exists(was, was.name == now.name && now.count <= was.count && now.template == was.template))',
  'reclaimed pods cannot be taken back':
    '!has(oldSelf.status.reclaimablePods) || oldSelf.status.reclaimablePods.all(was, has(self.status.reclaimablePods) && ' +
    'self.status.reclaimablePods.exists(now, now.name == was.name && now.count >= was.count))',
};

function workloadCrd(): Manifest {
  const staysReserved = ['self', 'oldSelf']
    .map((side) => `has(${side}.status) && has(${side}.status.admission)`)
    .join(' && ');
  const rules = Object.entries(WHILE_RESERVED).map(([message, rule]) => ({
    rule: `!(${staysReserved}) || (${rule})`,
    message: `${message} while quota is reserved`,
  }));
  const root = { ...record({ spec: SPEC }, { status: STATUS }), 'x-kubernetes-validations': rules };
  const version = {
    name: kueueWorkloads.version,
    served: true,
    storage: true,
    schema: { openAPIV3Schema: root },
    subresources: { status: {} },
  };
  const crd = minimalCrd(kueueWorkloads);
  return { ...crd, spec: { ...(crd.spec as object), versions: [version] } };
}

/** Installs the CRDs, and a ResourceFlavor for each pool. No queue is made, so none is a namespace's default. */
export async function installKueueApi(client: KubeClient): Promise<void> {
  await installCrds(client, [workloadCrd(), ...withoutRules.map((kind) => minimalCrd(kind))]);
  for (const name of POOLS) {
    const flavor = { metadata: { name }, spec: flavorOf(name) };
    await createIfMissing(client, flavors, flavor);
  }
}

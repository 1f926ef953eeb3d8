// Kueue's Workload, as far as the core reads the one that it keeps.
import { hash } from 'node:crypto';
import { controllerUidOf, defineLookup, findCondition, isConditionTrue, isJsonObject } from '@coxswain/sdk';
import type { Condition, KubeObject, Metadata, PodTemplateSpec, StringMap } from '@coxswain/sdk';
import type { Toleration, Workload } from '@coxswain/sdk';
import { effectivePodRequests } from '@coxswain/sdk/distributed';
import { isTerminating } from '../../plan/child-state.ts';
import { digestOf } from '../../plan/digest.ts';
import { kueueKind } from '../kueue.ts';
import type { TopologyRequest } from './topology.ts';

export const SENT_ANNOTATION = 'coxswain.dev/sent';

/** What the core last sent, since the API server respells it. Stored in the cluster, so every later release reads it. */
export interface Sent {
  v: 1;
  /** Of the workload, when it was last found to need no more than this. */
  generation: number;
  /** Digest of what decides quota and flavors, apart from the counts. */
  needs: string;
  /** Digest of the whole request. */
  spec: string;
}

export interface KueuePodSet {
  name: string;
  count: number;
  minCount?: number | undefined;
  topologyRequest?: TopologyRequest | undefined;
  /** Left out of the cache. */
  template?: PodTemplateSpec;
}

export interface PodSetUpdate extends Metadata {
  name: string;
  nodeSelector?: StringMap;
  tolerations?: Toleration[];
}

export interface Assignment {
  name: string;
  count?: number;
  flavors?: StringMap;
  /** Only its presence is cached. */
  topologyAssignment?: object | undefined;
}

export interface KeptWorkload extends KubeObject {
  spec: {
    active?: boolean;
    queueName?: string;
    priority?: number;
    priorityClassRef?: { group: string; kind: string; name: string };
    maximumExecutionTimeSeconds?: number;
    podSets: KueuePodSet[];
  };
  status?: {
    conditions?: Condition[];
    admission?: { clusterQueue: string; podSetAssignments: Assignment[] };
    admissionChecks?: { name: string; state: string; message?: string; podSetUpdates?: PodSetUpdate[] }[];
    reclaimablePods?: { name: string; count: number }[];
    accumulatedPastExecutionTimeSeconds?: number;
  };
  /** Stands in the cache for the templates. */
  needs?: string;
}

/** An image or a variable is left out, so that such an edit costs no admission. */
export function needsDigestOf(podSets: readonly KueuePodSet[]): string {
  const needs = podSets.map(({ name, minCount, topologyRequest, template: { spec } = {} }) => ({
    name,
    minCount,
    topologyRequest: { ...topologyRequest, subGroupCount: undefined },
    requests: effectivePodRequests(spec),
    nodeSelector: spec?.nodeSelector,
    nodeAffinity: spec?.affinity?.nodeAffinity,
    tolerations: spec?.tolerations,
    runtimeClassName: spec?.runtimeClassName,
    resourceClaims: spec?.resourceClaims,
  }));
  return digestOf({ needs }, 2);
}

/** `undefined` if a policy has stripped it. */
export function sentOf({ metadata }: KubeObject): Sent | undefined {
  try {
    const sent: unknown = JSON.parse(metadata.annotations?.[SENT_ANNOTATION] ?? '');
    return isJsonObject(sent) && sent.v === 1 ? (sent as object as Sent) : undefined;
  } catch {
    return undefined;
  }
}

/** Templates and topology assignments can be large, and the cache holds every Workload of the cluster. */
function trim(workload: KeptWorkload): object {
  const { metadata, status } = workload;
  // Anyone may create a Workload, and its schema does not require a spec.
  const spec = { podSets: [], ...(workload.spec as Partial<KeptWorkload['spec']> | undefined) };
  const { conditions, admission, admissionChecks, reclaimablePods } = status ?? {};
  const podSetAssignments = admission?.podSetAssignments.map(
    ({ name, count, flavors, topologyAssignment }) => ({
      ...{ name, count, flavors },
      topologyAssignment: topologyAssignment && {},
    }),
  );
  return {
    metadata: { labels: metadata.labels, annotations: metadata.annotations },
    spec: { ...spec, podSets: spec.podSets.map((set) => ({ ...set, template: undefined })) },
    needs: sentOf(workload)?.needs ?? needsDigestOf(spec.podSets),
    status: status && {
      ...{ conditions, admissionChecks, reclaimablePods },
      admission: admission && { clusterQueue: admission.clusterQueue, podSetAssignments },
      accumulatedPastExecutionTimeSeconds: status.accumulatedPastExecutionTimeSeconds,
    },
  };
}

export const keptWorkloads = defineLookup<KeptWorkload>({
  kind: kueueKind('Workload', 'workloads'),
  optional: true,
  groupBy: controllerUidOf,
  trim,
});

/** The name that Kueue's own integrations would give it. A fixed name makes a repeated create harmless. */
export function workloadNameOf({ apiVersion, kind, metadata: { name, uid } }: Workload): string {
  const digest = hash('sha1', [kind, apiVersion.split('/')[0], name, uid].join('\n')).slice(0, 5);
  return `${`${kind.toLowerCase()}-${name}`.slice(0, 247).replace(/\.$/, '')}-${digest}`;
}

export function has({ status }: KeptWorkload, type: string): boolean {
  return isConditionTrue(status?.conditions, type);
}

/** Why Kueue lets no pod of it run, if it does not. It completes "because …". */
export function objectionOf(workload: KeptWorkload): string | undefined {
  const title = `its Kueue Workload ${workload.metadata.name}`;
  if (isTerminating(workload)) return `${title} is being deleted`;
  if (has(workload, 'Finished')) return `${title} has finished`;
  if (has(workload, 'Evicted')) {
    const { reason, message } = findCondition(workload.status?.conditions, 'Evicted') ?? {};
    return `Kueue evicted it (${reason}): ${message}`;
  }
  if (workload.spec.active === false) return `${title} is deactivated`;
  return has(workload, 'Admitted') && workload.status?.admission ? undefined : 'Kueue has not admitted it';
}

export function reclaimedOf({ status }: KeptWorkload, podSet: string): number {
  return status?.reclaimablePods?.find(({ name }) => name === podSet)?.count ?? 0;
}

export function assignmentOf({ status }: KeptWorkload, podSet: string): Assignment | undefined {
  return status?.admission?.podSetAssignments.find(({ name }) => name === podSet);
}

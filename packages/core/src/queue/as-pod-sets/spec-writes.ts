// The writes that make a Workload, and that keep its spec and metadata in step.
import { apiVersionOf, equalJson, getKey, type Manifest } from '@coxswain/sdk';
import { GuardedPatch } from '../../plan/guarded-patch.ts';
import type { PlanInput } from '../../plan/input.ts';
import { controllerReferenceTo } from '../../plan/render.ts';
import {
  targetOf,
  updateOf,
  type CreateWrite,
  type DeleteWrite,
  type UpdateWrite,
} from '../../plan/writes.ts';
import { KUEUE_GROUP } from '../kueue.ts';
import { PRIORITY_CLASS, priorityOf, specDigestOf, type Request } from './request.ts';
import { has, keptWorkloads, SENT_ANNOTATION, sentOf, workloadNameOf } from './workload.ts';
import type { KeptWorkload, Sent } from './workload.ts';

const GATED_BY = `${KUEUE_GROUP}/admission-gated-by`;
const { kind } = keptWorkloads;

function sentText({ parent }: PlanInput, request: Request, spec = specDigestOf(request)): string {
  const sent: Sent = {
    v: 1,
    generation: parent.workload.metadata.generation ?? 0,
    needs: request.needs,
    spec,
  };
  return JSON.stringify(sent);
}

function ifAny(stored: KeptWorkload, patch: GuardedPatch, reason: string): UpdateWrite | undefined {
  return patch.isEmpty ? undefined : updateOf(kind, stored, patch, reason);
}

/**
 * It has no finalizer. Kueue's webhook must answer for one to be removed, and an operator's Role may go with the
 * namespace, so a finalizer could keep a namespace from ever going.
 */
export function creationOf(input: PlanInput, queueName: string, request: Request): CreateWrite {
  const { active, workload } = input.parent;
  const { namespace, uid, labels = {}, annotations = {} } = workload.metadata;
  const { podSets, maximumExecutionTimeSeconds } = request;
  const name = workloadNameOf(workload);
  const copiedLabels = Object.entries(labels).filter(([key]) => active.kueue.labelKeysToCopy?.includes(key));
  const copiedAnnotations = Object.entries(annotations).filter(
    ([key]) => key === GATED_BY || key.startsWith(`provreq.${KUEUE_GROUP}/`),
  );
  const manifest: Manifest = {
    apiVersion: apiVersionOf(kind),
    kind: kind.kind,
    metadata: {
      name,
      namespace,
      labels: { ...Object.fromEntries(copiedLabels), [`${KUEUE_GROUP}/job-uid`]: uid },
      annotations: { ...Object.fromEntries(copiedAnnotations), [SENT_ANNOTATION]: sentText(input, request) },
      ownerReferences: [controllerReferenceTo(workload)],
    },
    spec: {
      queueName: queueName || undefined,
      podSets,
      maximumExecutionTimeSeconds,
      ...priorityOf(input, request),
    },
  };
  const message = `It waits for Kueue to admit its Workload ${name}, in the queue ${queueName || '(none)'}.`;
  const event = { reason: 'CreatedWorkload', message };
  return {
    action: 'create',
    kind,
    name,
    reason: 'it must be queued',
    starts: false,
    manifest: () => manifest,
    event,
  };
}

export function removalOf(stored: KeptWorkload, reason: string): DeleteWrite {
  const message = `Its Kueue Workload ${stored.metadata.name} is deleted, because ${reason}.`;
  const event = { reason: 'DeletedWorkload', message };
  return {
    action: 'delete',
    ...targetOf(kind, stored, reason),
    propagation: 'Background',
    onlyAsSeen: true,
    event,
  };
}

/** For a Workload with no reservation. It keeps its place in the queue. */
export function rewriteOf(
  input: PlanInput,
  stored: KeptWorkload,
  queueName: string,
  request: Request,
): UpdateWrite | undefined {
  const patch = new GuardedPatch(stored)
    .set(['spec', 'queueName'], queueName || undefined)
    .set(['spec', 'maximumExecutionTimeSeconds'], request.maximumExecutionTimeSeconds);
  const sent = sentOf(stored);
  const countsOf = ({ podSets }: Pick<Request, 'podSets'>): number[] => podSets.map(({ count }) => count);
  const isSame = sent ? sent.spec === specDigestOf(request) : stored.needs === request.needs;
  if (!isSame || !equalJson(countsOf(stored.spec), countsOf(request))) {
    patch.set(['spec', 'podSets'], request.podSets);
    patch.set(['metadata', 'annotations', SENT_ANNOTATION], sentText(input, request));
  }
  const write = ifAny(stored, patch, 'the workload was edited');
  const message = `Its Kueue Workload ${stored.metadata.name} follows an edit.`;
  return write && { ...write, event: { reason: 'UpdatedWorkload', message } };
}

/** Kueue lets gates be removed, and none be added. */
export function metadataUpkeepOf(
  input: PlanInput,
  stored: KeptWorkload,
  request: Request,
): UpdateWrite | undefined {
  const gatesOf = (annotations: KeptWorkload['metadata']['annotations']): string[] =>
    (getKey(annotations, GATED_BY) ?? '').split(',').map((gate) => gate.trim());
  const wanted = new Set(gatesOf(input.parent.workload.metadata.annotations));
  const gates = gatesOf(stored.metadata.annotations).filter(Boolean);
  const left = gates.filter((gate) => wanted.has(gate));
  const patch = new GuardedPatch(stored);
  if (left.length < gates.length) patch.set(['metadata', 'annotations', GATED_BY], left.join() || undefined);
  const sent = sentOf(stored);
  if (sent?.needs === request.needs)
    patch.set(['metadata', 'annotations', SENT_ANNOTATION], sentText(input, request, sent.spec));
  return ifAny(stored, patch, 'the workload was edited');
}

/** Kueue follows a change of a class's value itself. Beside a reservation, only one of its own classes can replace another. */
export function priorityUpkeepOf(
  input: PlanInput,
  stored: KeptWorkload,
  request: Request,
): UpdateWrite | undefined {
  const before = stored.spec.priorityClassRef;
  const isReserved = has(stored, 'QuotaReserved');
  const isNamed = before?.name === input.parent.workload.metadata.labels?.[PRIORITY_CLASS];
  if (before?.group === KUEUE_GROUP ? isNamed : isReserved) return undefined;
  const { priority, priorityClassRef } = priorityOf(input, request);
  if (equalJson(before, priorityClassRef) || (isReserved && priorityClassRef?.group !== KUEUE_GROUP))
    return undefined;
  const patch = new GuardedPatch(stored)
    .set(['spec', 'priority'], priority)
    .set(['spec', 'priorityClassRef'], priorityClassRef);
  return ifAny(stored, patch, 'its priority class changed');
}

export function shrinkOf(stored: KeptWorkload, counts: readonly number[]): UpdateWrite | undefined {
  const patch = new GuardedPatch(stored);
  counts.forEach((count, index) => patch.set(['spec', 'podSets', index, 'count'], count));
  return ifAny(stored, patch, 'the workload has fewer pods');
}

import type { Finding, Reader } from '@coxswain/sdk';
import { VOLCANO_QUEUE_ANNOTATION } from '@coxswain/sdk/distributed';
import type { Draft } from '../build/draft.ts';
import { containerOf, countOf, jobNamed, jobsOf } from '../build/jobs.ts';
import { priorityClassesOf } from '../children/pod-groups.ts';
import { INITIALIZERS } from '../names.ts';
import { policyOf, type HasSettings } from '../policies/index.ts';
import type { Runtime, TrainJob } from '../resource.ts';
import { storedPriorityClasses } from './lookups.ts';

const MAX_NAME_LENGTH = 63;
/** The most pods that the API server lets an Indexed Job run at once. */
const MAX_INDEXED_PODS = 100_000;
/** Each costs a request to the API server, which checks any further ones when it is sent their pods. */
const MAX_CHECKED_PRIORITY_CLASSES = 32;
const SYSTEM_PRIORITY_CLASSES = ['system-cluster-critical', 'system-node-critical'];

export function* initializerFaults({ spec }: Draft, trainJob: TrainJob): Iterable<Finding> {
  for (const { field, name } of INITIALIZERS) {
    const source = trainJob.spec.initializer?.[field];
    if (!source) continue;
    const container = containerOf(jobNamed(spec, name), name);
    // A data cache serves the trainers over the network, so they share no volume with its initializer.
    const needsMount = !source.storageUri?.startsWith('cache://');
    if (container && (!needsMount || container.volumeMounts?.some((mount) => mount.name === 'initializer')))
      continue;
    const lack = container ? 'mount a volume named "initializer" in' : 'have';
    const message = `spec.initializer.${field} needs the runtime to ${lack} container "${name}" of job "${name}"`;
    yield { type: 'Invalid', field: 'spec.runtimeRef', message };
  }
}

export function* policyFaults(draft: Draft, runtime: Runtime, context: HasSettings): Iterable<Finding> {
  const chosen = policyOf(runtime.spec?.mlPolicy, context);
  if (!chosen) return;
  const { policy, options } = chosen;
  const reserved = (draft.trainer.env ?? [])
    .map(({ name }) => name)
    .filter((name) => policy.reservedEnv?.includes(name));
  if (reserved.length > 0) {
    const message = `must not set ${reserved.join(', ')}, which the ${policy.name} policy sets`;
    yield { type: 'Invalid', field: 'spec.trainer.env', message };
  }
  // A runtime may have skipped its own validation.
  for (const { type, field, message } of policy.validateOptions?.(options) ?? []) {
    yield { type, field: 'spec.runtimeRef', message: `the runtime's ${field} ${message}` };
  }
  yield* policy.validate?.(draft, options) ?? [];
}

export function* sizeFaults({ spec }: Draft): Iterable<Finding> {
  for (const job of jobsOf(spec)) {
    if (countOf(job) > MAX_INDEXED_PODS && job.template.spec?.completionMode !== 'NonIndexed') {
      const message = `job "${job.name}" would have ${countOf(job)} pods, and Kubernetes allows ${MAX_INDEXED_PODS}`;
      yield { type: 'Invalid', field: 'spec.trainer.numNodes', message };
    }
  }
}

export function* volcanoFaults({ metadata, spec }: Draft, reader: Reader): Iterable<Finding> {
  if (metadata.annotations?.[VOLCANO_QUEUE_ANNOTATION] === '') {
    const message = `the JobSet's annotation ${VOLCANO_QUEUE_ANNOTATION} must not be empty`;
    yield { type: 'Invalid', field: 'spec.runtimeRef', message };
  }
  for (const name of new Set(priorityClassesOf(spec)).values().take(MAX_CHECKED_PRIORITY_CLASSES)) {
    if (SYSTEM_PRIORITY_CLASSES.includes(name) || reader.get(storedPriorityClasses, name)) continue;
    const message = `the runtime's priorityClassName "${name}" names no PriorityClass`;
    yield { type: 'Invalid', field: 'spec.runtimeRef', message };
  }
}

/** Only a warning, because Kubeflow Trainer accepts such a name. The JobSet is then refused, with an Event. */
export function* nameLengthWarning(
  { name, spec }: Draft,
  runtime: Runtime,
  context: HasSettings,
): Iterable<Finding> {
  const podSuffixes = jobsOf(spec).map((job) => {
    const jobSuffix = `-${job.name}-${Math.max((job.replicas ?? 1) - 1, 0)}`;
    const isIndexed = job.template.spec?.completionMode !== 'NonIndexed';
    return isIndexed ? `${jobSuffix}-${Math.max(countOf(job) - 1, 0)}-xxxxx` : jobSuffix;
  });
  const claimPrefixes = (spec.volumeClaimPolicies ?? [])
    .flatMap(({ templates = [] }) => templates)
    .map(({ metadata }) => `${metadata?.name ?? ''}-`);
  const policySuffix = policyOf(runtime.spec?.mlPolicy, context)?.policy.nameSuffix ?? '';
  const added = [...podSuffixes, ...claimPrefixes, policySuffix].map((affix) => affix.length);
  const longest = MAX_NAME_LENGTH - added.reduce((most, length) => Math.max(most, length));
  if (name.length > longest) {
    const message = `is too long for the names derived from it, so no pod will start; use at most ${longest} characters`;
    yield { type: 'Warning', field: 'metadata.name', message };
  }
}

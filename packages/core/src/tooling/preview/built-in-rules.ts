// The few of Kubernetes' own rules that a slip in a workload most often breaks. The API server has many more.
import {
  deployments,
  dns1123LabelFault,
  dns1123SubdomainFault,
  getKey,
  getPath,
  isJsonObject,
  jobs,
  labelValueFault,
  pods,
  statefulSets,
} from '@coxswain/sdk';
import type { Finding, Manifest, PodSpec, PodTemplateSpec, StringMap } from '@coxswain/sdk';
import { isOfKind } from '../offline.ts';

/** These hold on every kind, whatever its schema. */
export function* checkLabels(holder: unknown, prefix = ''): Generator<Finding> {
  const labels = getPath(holder, ['metadata', 'labels']);
  for (const [key, value] of Object.entries(isJsonObject(labels) ? labels : {})) {
    const message = typeof value === 'string' ? labelValueFault(value) : undefined;
    if (message) yield { type: 'Invalid', field: `${prefix}metadata.labels[${key}]`, message };
  }
}

function* checkPodSpec(spec: Partial<PodSpec> | undefined, field: string): Generator<Finding> {
  if (!spec?.containers?.length)
    yield { type: 'Required', field: `${field}.containers`, message: 'is required' };
  const volumes = new Set(spec?.volumes?.map(({ name }) => name));
  for (const list of ['initContainers', 'containers'] as const) {
    for (const [index, { name, image, volumeMounts = [] }] of (spec?.[list] ?? []).entries()) {
      const container = `${field}.${list}[${index}]`;
      const nameFault = dns1123LabelFault(name);
      if (nameFault) yield { type: 'Invalid', field: `${container}.name`, message: nameFault };
      if (!image) yield { type: 'Required', field: `${container}.image`, message: 'is required' };
      for (const [position, mount] of volumeMounts.entries()) {
        if (volumes.has(mount.name)) continue;
        const message = `there is no volume named ${JSON.stringify(mount.name)}`;
        yield { type: 'NotFound', field: `${container}.volumeMounts[${position}].name`, message };
      }
    }
  }
}

function* checkSelector(child: Manifest, template: PodTemplateSpec | undefined): Generator<Finding> {
  const selector = getPath(child, ['spec', 'selector']) as { matchLabels?: StringMap } | undefined;
  if (!selector) yield { type: 'Required', field: 'spec.selector', message: 'is required' };
  for (const [key, value] of Object.entries(selector?.matchLabels ?? {})) {
    if (getKey(template?.metadata?.labels, key) === value) continue;
    const message = `must be ${JSON.stringify(value)}, as in spec.selector`;
    yield { type: 'Invalid', field: `spec.template.metadata.labels[${key}]`, message };
  }
}

/** For a child whose kind no plugin describes. */
export function* checkBuiltIn(child: Manifest): Generator<Finding> {
  const nameFault = dns1123SubdomainFault(child.metadata.name ?? '');
  if (nameFault) yield { type: 'Invalid', field: 'metadata.name', message: nameFault };
  yield* checkLabels(child);
  if (isOfKind(child, pods)) yield* checkPodSpec(child.spec as PodSpec | undefined, 'spec');
  const isScaled = isOfKind(child, deployments) || isOfKind(child, statefulSets);
  if (!isScaled && !isOfKind(child, jobs)) return;

  const template = getPath(child, ['spec', 'template']) as PodTemplateSpec | undefined;
  yield* checkLabels(template, 'spec.template.');
  yield* checkPodSpec(template?.spec, 'spec.template.spec');
  if (isScaled) yield* checkSelector(child, template);
  const policies = isScaled ? ['Always'] : ['Never', 'OnFailure'];
  if (!policies.includes(template?.spec?.restartPolicy ?? 'Always')) {
    const message = `must be ${policies.join(' or ')}`;
    yield { type: 'NotSupported', field: 'spec.template.spec.restartPolicy', message };
  }
}

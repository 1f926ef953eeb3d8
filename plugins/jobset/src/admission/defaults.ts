// The schema has not been checked yet. Whatever has the wrong shape is left for the API server to refuse by field.
import { canonicalQuantity, getKey, getPath, isJsonObject, setKey, setPath } from '@coxswain/sdk';
import type { JobSet } from '../resource.ts';

type Draft = Record<string, unknown>;

export interface FieldDefault {
  path: readonly string[];
  value: string | boolean;
}

/** By their paths below `spec`. */
export const NETWORK_DEFAULTS: readonly FieldDefault[] = [
  { path: ['network', 'enableDNSHostnames'], value: true },
  { path: ['network', 'publishNotReadyAddresses'], value: true },
];

/** By their paths below an entry's `template`. */
export const ENTRY_DEFAULTS: readonly FieldDefault[] = [
  { path: ['spec', 'completionMode'], value: 'Indexed' },
  { path: ['spec', 'template', 'spec', 'restartPolicy'], value: 'OnFailure' },
];

/** Fields of a claim that a Go client leaves out when they are empty. */
const OMITTED_WHEN_EMPTY = [
  ['metadata', 'namespace'],
  ['metadata', 'labels'],
  ['metadata', 'annotations'],
  ['metadata', 'finalizers'],
  ['spec', 'accessModes'],
  ['spec', 'volumeName'],
  ['spec', 'resources', 'requests'],
  ['spec', 'resources', 'limits'],
  ['spec', 'selector', 'matchLabels'],
  ['spec', 'selector', 'matchExpressions'],
];

export function applyDefaults({ spec }: JobSet): void {
  fill(spec, ['successPolicy'], { operator: 'All' });
  fill(spec, ['startupPolicy'], { startupPolicyOrder: 'AnyOrder' });
  for (const { path, value } of NETWORK_DEFAULTS) fill(spec, path, value);

  for (const { template } of itemsAt(spec, 'replicatedJobs')) {
    for (const { path, value } of ENTRY_DEFAULTS) fill(template, path, value);
  }
  for (const [position, rule] of itemsAt(spec, 'failurePolicy', 'rules').entries()) {
    if ((rule.name ?? '') === '') rule.name = `failurePolicyRule${position}`;
  }
  for (const policy of itemsAt(spec, 'volumeClaimPolicies')) {
    fill(policy, ['retentionPolicy', 'whenDeleted'], 'Delete');
    itemsAt(policy, 'templates').forEach(writeAsGoWould);
  }
}

/** The CRD compares claim templates literally, so a Go client that updates the JobSet must find nothing to rewrite. */
function writeAsGoWould(claim: Draft): void {
  for (const path of [['metadata'], ['spec', 'resources'], ['status']]) fill(claim, path, {});
  for (const path of OMITTED_WHEN_EMPTY) {
    if (isEmpty(getPath(claim, path))) setPath(claim, path, undefined);
  }
  for (const side of ['requests', 'limits']) {
    const amounts = getPath(claim, ['spec', 'resources', side]);
    if (!isJsonObject(amounts)) continue;
    for (const [name, amount] of Object.entries(amounts)) {
      if (typeof amount === 'string' || typeof amount === 'number')
        setKey(amounts, name, canonicalQuantity(amount));
    }
  }
}

function isEmpty(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
}

/** Sets a field that is absent, making the objects above it. */
export function fill(holder: unknown, [key, ...rest]: readonly string[], value: unknown): void {
  if (key === undefined || !isJsonObject(holder)) return;
  if (getKey(holder, key) == null) holder[key] = rest.length === 0 ? value : {};
  fill(holder[key], rest, value);
}

function itemsAt(root: unknown, ...path: string[]): Draft[] {
  const list = getPath(root, path);
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

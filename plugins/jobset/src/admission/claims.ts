import {
  defineLookup,
  dns1123SubdomainFault,
  equalByMeaning,
  getKey,
  isJsonObject,
  persistentVolumeClaims,
} from '@coxswain/sdk';
import type { Finding, Reader } from '@coxswain/sdk';
import { claimTemplates } from '../children/claims.ts';
import type { ClaimTemplate } from '../children/claims.ts';
import { entriesOf, mountedNames, podSpecOf } from '../entries.ts';
import { claimName } from '../names.ts';
import type { JobSet } from '../resource.ts';
import { entryField, invalidIf } from './findings.ts';

const MAX_CLAIM_NAME_LENGTH = 63;

export const existingClaims = defineLookup({ kind: persistentVolumeClaims, uncached: true });

export function* checkClaims(jobSet: JobSet, reader: Reader): Iterable<Finding> {
  const mounted = new Set(entriesOf(jobSet).flatMap((entry) => [...mountedNames(entry)]));
  const taken = new Set<string>();
  for (const claim of claimTemplates(jobSet)) {
    const { name } = claim;
    const field = `${templateField(claim)}.metadata.name`;
    const nameFault = dns1123SubdomainFault(name) ?? lengthFault(claimName(jobSet, name));
    yield* invalidIf(field, name, nameFault);
    if (taken.has(name))
      yield { type: 'Duplicate', field, message: `another template is named ${JSON.stringify(name)}` };
    if (!mounted.has(name))
      yield* invalidIf(field, name, 'must be the name of a volumeMount of some container');
    if (nameFault === undefined) yield* checkReuse(jobSet, claim, reader);
    taken.add(name);
  }
  yield* checkVolumes(jobSet, taken);
}

function templateField({ policyIndex, templateIndex }: ClaimTemplate): string {
  return `spec.volumeClaimPolicies[${policyIndex}].templates[${templateIndex}]`;
}

function lengthFault(name: string): string | undefined {
  if (name.length <= MAX_CLAIM_NAME_LENGTH) return undefined;
  return `gives the claim name ${JSON.stringify(name)}, which must be no more than ${MAX_CLAIM_NAME_LENGTH} characters`;
}

function* checkVolumes(jobSet: JobSet, templateNames: ReadonlySet<string>): Iterable<Finding> {
  for (const [position, entry] of entriesOf(jobSet).entries()) {
    for (const [index, { name }] of (podSpecOf(entry)?.volumes ?? []).entries()) {
      if (!templateNames.has(name)) continue;
      const field = `${entryField(position)}.template.spec.template.spec.volumes[${index}].name`;
      yield* invalidIf(field, name, 'is the name of a claim template, whose volume is added for you');
    }
  }
}

function* checkReuse(jobSet: JobSet, claim: ClaimTemplate, reader: Reader): Iterable<Finding> {
  const name = claimName(jobSet, claim.name);
  const existing = reader.get(existingClaims, name);
  if (!existing) return;
  if (!claim.retained) {
    const field = `spec.volumeClaimPolicies[${claim.policyIndex}].retentionPolicy.whenDeleted`;
    yield { type: 'Invalid', field, message: `must be Retain, because the claim ${name} already exists` };
  }
  const { spec = {} } = claim.template;
  if (!equalByMeaning(spec, fieldsLike(spec, existing.spec))) {
    const message = `must agree with the claim ${name}, which already exists`;
    yield { type: 'Invalid', field: `${templateField(claim)}.spec`, message };
  }
}

/** Leaves out what the template does not set, such as the volume to which the claim has since been bound. */
function fieldsLike(template: unknown, stored: unknown): unknown {
  if (!isJsonObject(template) || !isJsonObject(stored)) return stored;
  return Object.fromEntries(
    Object.keys(template).map((key) => [key, fieldsLike(template[key], getKey(stored, key))]),
  );
}

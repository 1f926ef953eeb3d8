import type { Finding } from '@coxswain/sdk';

/** One finding if a check found a fault in `value`, and otherwise none. */
export function invalidIf(field: string, value: string, fault: string | undefined): Finding[] {
  return fault === undefined
    ? []
    : [{ type: 'Invalid', field, message: `${JSON.stringify(value)} ${fault}` }];
}

export function entryField(position: number): string {
  return `spec.replicatedJobs[${position}]`;
}

export function* checkTargets(
  field: string,
  targets: readonly string[] | undefined,
  entryNames: ReadonlySet<string>,
): Iterable<Finding> {
  for (const [position, name] of (targets ?? []).entries()) {
    if (!entryNames.has(name)) yield noSuchEntry(`${field}.targetReplicatedJobs[${position}]`, name);
  }
}

export function noSuchEntry(field: string, name: string): Finding {
  return { type: 'NotFound', field, message: `${JSON.stringify(name)} is not the name of a replicated job` };
}

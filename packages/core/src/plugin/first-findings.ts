import type { Finding } from '@coxswain/sdk';

/** An object of 1 MiB can have a fault in every third byte, and each finding repeats the whole path to it. */
export const MAX_FINDINGS = 1000;

/** Faults and warnings are counted apart, so that no number of warnings can hide a fault. */
export function firstFindings(findings: Iterable<Finding>): Finding[] {
  const kept: Finding[] = [];
  let [faults, warnings] = [0, 0];
  for (const finding of findings) {
    const count = finding.type === 'Warning' ? ++warnings : ++faults;
    if (count <= MAX_FINDINGS) kept.push(finding);
    if (faults === MAX_FINDINGS) break;
  }
  return kept;
}

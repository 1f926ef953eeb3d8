// A manifest that is applied again replaces whole lists, and so drops the defaults in them. Those are immutable,
// and a JobSet may have been stored without them, so an update gets back what is stored and never a new default.
import { clone, equalByMeaning, getPath, isJsonObject, setPath } from '@coxswain/sdk';
import { entriesOf } from '../entries.ts';
import type { JobSet } from '../resource.ts';
import { applyDefaults, ENTRY_DEFAULTS, fill, NETWORK_DEFAULTS } from './defaults.ts';
import type { FieldDefault } from './defaults.ts';

const POLICIES = ['successPolicy', 'startupPolicy', 'failurePolicy', 'volumeClaimPolicies'] as const;

/** What means the same as before gets its stored spelling, so that the update is allowed and raises no generation. */
export function keepWhatIsStored(draft: JobSet, previous: JobSet): void {
  const [sent, stored] = [defaultedPolicies(draft), defaultedPolicies(previous)];
  for (const name of POLICIES) {
    if (equalByMeaning(sent[name], stored[name])) setPath(draft.spec, [name], clone(previous.spec[name]));
    // With its defaults, an edited policy is refused for the edit and not for a rule without a name.
    else if (draft.spec[name] !== undefined) setPath(draft.spec, [name], sent[name]);
  }
  restoreDefaults(draft.spec, previous.spec, NETWORK_DEFAULTS);

  const entries = draft.spec.replicatedJobs;
  // The schema has not been checked yet.
  if (!Array.isArray(entries)) return;
  for (const [position, before] of entriesOf(previous).entries()) {
    const entry = entries[position];
    if (!isJsonObject(entry)) continue;
    restoreDefaults(entry.template, before.template, ENTRY_DEFAULTS);
    if (equalByMeaning(entry, before)) entries[position] = clone(before);
  }
}

function defaultedPolicies(jobSet: JobSet): JobSet['spec'] {
  const copy = { ...jobSet, spec: clone({ ...jobSet.spec, replicatedJobs: undefined }) };
  applyDefaults(copy);
  return copy.spec;
}

function restoreDefaults(draft: unknown, stored: unknown, defaults: readonly FieldDefault[]): void {
  for (const { path, value } of defaults) if (getPath(stored, path) === value) fill(draft, path, value);
}

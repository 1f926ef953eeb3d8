import type { JobSetSpec } from '@coxswain/plugin-jobset';
import { equalJson } from '@coxswain/sdk';
import type { Container } from '@coxswain/sdk';
import { SIDECAR_CONTAINER } from '../children/names.ts';

function whatItRuns({ name, image = '', command = [], args = [], env = [] }: Container): object {
  // Upstream's operator gives the sidecar neither flags nor variables.
  if (name === SIDECAR_CONTAINER) return { image };
  // Of a reference only the name counts, since Go clients fill in its defaults.
  return { image, command, args, env: env.map((variable) => [variable.name, variable.value ?? '']) };
}

/**
 * The parts of a JobSet in which every accepted edit of a PathwaysJob shows, by a name fit for a message.
 * Metadata and placement are left out because Kueue rewrites them, and so is all that JobSet defaults.
 */
function editableParts(spec: JobSetSpec): Map<string, unknown> {
  const parts = new Map<string, unknown>([['maxRestarts', spec.failurePolicy?.maxRestarts ?? 0]]);
  for (const { name, template } of spec.replicatedJobs ?? []) {
    const pod = template.spec?.template.spec;
    for (const container of [...(pod?.initContainers ?? []), ...(pod?.containers ?? [])]) {
      parts.set(`container ${container.name} of ${name}`, whatItRuns(container));
    }
  }
  return parts;
}

/** Where a stored JobSet differs from the one that its job's present spec would give. */
export function unappliedEdits(wanted: JobSetSpec, stored: JobSetSpec): string[] {
  const wantedParts = editableParts(wanted);
  const storedParts = editableParts(stored);
  return [...new Set([...wantedParts.keys(), ...storedParts.keys()])].filter(
    (part) => !equalJson(wantedParts.get(part), storedParts.get(part)),
  );
}

import { applyTwice, WAYS_TO_APPLY } from '../../packages/cli/test/support/apply-twice.ts';
import type { Outcome } from './report.ts';
import type { Stage } from './stage.ts';
import type { Example } from './upstream.ts';

/** Applies each JobSet example twice with kubectl, in both ways. */
export async function checkApplies({ cluster }: Stage, examples: Example[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { name, file } of examples.filter((example) => example.name.startsWith('jobset-'))) {
    const errors = await Promise.all(
      Object.entries(WAYS_TO_APPLY).map(([way, flags]) =>
        applyTwice(cluster, [file], flags).catch((error: unknown) => `${way}: ${String(error)}`),
      ),
    );
    const error = errors.filter(Boolean).join(' ') || undefined;
    outcomes.push({ check: `apply-${name}`, differences: [], error });
  }
  return outcomes;
}

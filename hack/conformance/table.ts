/** One line of the file that the conformance suite appends to. */
export interface Result {
  plugin: string;
  check: string;
  passed?: boolean;
  /** Why the promise does not apply, in place of `passed`. */
  notApplicable?: string;
  faultPoints?: { tried: number; merged: number };
}

/** Of all promises together. */
function pointsIn(results: readonly Result[], which: 'tried' | 'merged'): string | undefined {
  const counts = results.flatMap(({ faultPoints }) => faultPoints?.[which] ?? []);
  return counts.length > 0 ? String(counts.reduce((sum, count) => sum + count)) : undefined;
}

export function tableOf(results: readonly Result[]): string {
  const plugins = [...new Set(results.map(({ plugin }) => plugin))].sort();
  const checks = [...new Set(results.map(({ check }) => check))];
  const row = (title: string, cellOf: (own: Result[]) => string | undefined): string[] => [
    title,
    ...plugins.map((plugin) => cellOf(results.filter((result) => result.plugin === plugin)) ?? '-'),
  ];
  const rows = [
    ['Promise', ...plugins],
    ...checks.map((check) =>
      row(check, (own) => {
        const result = own.find((candidate) => candidate.check === check);
        if (result?.notApplicable) return 'n/a';
        return result && (result.passed ? 'kept' : 'BROKEN');
      }),
    ),
    row('Fault points tried', (own) => pointsIn(own, 'tried')),
    row('  on a merged write', (own) => pointsIn(own, 'merged')),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const lines = rows.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
  const reasons = results.flatMap(({ plugin, check, notApplicable }) =>
    notApplicable ? `${check} does not apply to ${plugin}: ${notApplicable}` : [],
  );
  return [...lines, ...reasons].join('\n');
}

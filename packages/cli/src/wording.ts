export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** In its two largest units, as `2h10m`. Clocks differ, so a span below zero reads as none. */
export function describeSpan(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const index = UNITS.findIndex(([, size]) => seconds >= size);
  const [large, small] = [UNITS[index], UNITS[index + 1]];
  if (!large) return '0s';
  const rest = small ? Math.floor((seconds % large[1]) / small[1]) : 0;
  return `${Math.floor(seconds / large[1])}${large[0]}${small && rest > 0 ? `${rest}${small[0]}` : ''}`;
}

/** One line for each row, in columns. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

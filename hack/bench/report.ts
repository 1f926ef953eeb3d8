import { valuesOf, type Results } from './results.ts';
import { ROWS, type Row } from './rows.ts';
import { median } from './statistics.ts';

export interface Line {
  row: Row;
  ours: number[];
  upstream: number[];
  base: number[];
  /** Of the medians. */
  ratio?: number;
  /** Absent when what it is compared with was not measured. */
  isMet?: boolean;
}

/** One line for each row that was measured. */
export function linesOf(results: Results): Line[] {
  return ROWS.map((row): Line => {
    const ours = valuesOf(results, row.side, row.figure);
    const upstream = row.side === 'coxswain' ? valuesOf(results, 'upstream', row.figure) : [];
    if (row.isExact)
      return { row, ours, upstream, base: [], isMet: ours.every((value) => value === row.limit) };
    // What must never happen is judged by the worst run.
    const absolute = row.limit === 0 ? Math.max(...ours) : median(ours);
    if (!row.base) return { row, ours, upstream, base: [], isMet: absolute <= row.limit };
    const base = valuesOf(results, row.base.side, row.base.figure);
    if (base.length === 0) return { row, ours, upstream, base };
    const ratio = median(ours) / median(base);
    return { row, ours, upstream, base, ratio, isMet: ratio <= row.limit };
  }).filter(({ ours }) => ours.length > 0);
}

/** A Markdown table: medians, with the lowest and highest run in brackets. */
export function tableOf(lines: readonly Line[]): string {
  const header = ['Measure', 'Runs', 'Coxswain', 'Upstream', 'Compared with', 'Ratio', 'Target', 'Met'];
  const body = lines.map(({ row, ours, upstream, base, ratio, isMet }) => [
    row.unit ? `${row.label}, ${row.unit}` : row.label,
    String(ours.length),
    summaryOf(ours),
    summaryOf(upstream),
    row.base?.side === 'coxswain' ? `${row.base.name} ${summaryOf(base)}` : (row.base?.name ?? ''),
    ratio?.toFixed(2) ?? '',
    row.limit === 0 || row.isExact ? String(row.limit) : `≤ ${row.limit}`,
    isMet === undefined ? '' : isMet ? 'yes' : 'no',
  ]);
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map((cells) => cells[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

function summaryOf(values: readonly number[]): string {
  if (values.length === 0) return '';
  const [low, high] = [rounded(Math.min(...values)), rounded(Math.max(...values))];
  return low === high ? low : `${rounded(median(values))} (${low}–${high})`;
}

function rounded(value: number): string {
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en', digits);
}

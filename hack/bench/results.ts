import { readFile } from 'node:fs/promises';

/** Measurements by name. A name ends in its unit. */
export type Figures = Record<string, number>;

/** `tenfold` is Coxswain at ten times the size. */
export const SIDES = ['coxswain', 'upstream', 'tenfold'] as const;
export type Side = (typeof SIDES)[number];

export interface Run {
  side: Side;
  scenario: string;
  /** The machine's load average over the minute before. */
  load: number;
  figures: Figures;
}

export interface Results {
  version: 1;
  machine: string;
  /** 1 is the size that the rows' names state. */
  scale: number;
  runs: Run[];
}

export async function readResults(file: string): Promise<Results> {
  const results = JSON.parse(await readFile(file, 'utf8')) as Partial<Results> | null;
  if (results?.version !== 1) throw new Error(`${file} does not hold benchmark results of version 1`);
  return results as Results;
}

export function valuesOf({ runs }: Results, side: Side, figure: string): number[] {
  return runs.flatMap((run) => (run.side === side ? (run.figures[figure] ?? []) : []));
}

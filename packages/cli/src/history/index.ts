import type { WorkloadFlags } from '../configuration/flags.ts';
import { print, toJson } from '../terminal.ts';
import { withWorkload } from '../workloads/session.ts';
import { draw } from './draw.ts';
import { readHistory } from './read.ts';

export interface HistoryFlags extends WorkloadFlags {
  output?: 'text' | 'json';
  uid?: string;
}

export function showHistory(reference: string, flags: HistoryFlags): Promise<void> {
  return withWorkload(reference, flags, async (session) => {
    const now = new Date();
    const report = await readHistory(session, now, flags.uid);
    await print(flags.output === 'json' ? toJson(report, 2) : draw(report, now));
  });
}

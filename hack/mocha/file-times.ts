// Mocha hooks that end a parallel run with the time that each file took.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { timesTable, type FileTime } from './times-table.ts';

/** Names the file in which the workers leave their times for the main process. */
const REPORT = 'COXSWAIN_FILE_TIMES';
const TICKS_PER_SECOND = 100;

/** What this process has used, with those of its children that have ended, such as a control plane. */
function cpuSeconds(): number {
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

// A worker takes one file after another, so counting from the end of the last includes the loading.
let last = { seconds: 0, cpuSeconds: 0 };

export const mochaHooks = {
  afterAll(this: { test: { parent: { suites: { file: string }[] } } }): void {
    const report = process.env[REPORT];
    const file = this.test.parent.suites[0]?.file;
    if (!report || !file || process.env.MOCHA_WORKER_ID === undefined) return;
    const now = { seconds: process.uptime(), cpuSeconds: cpuSeconds() };
    const time: FileTime = {
      file: relative(process.cwd(), file),
      seconds: now.seconds - last.seconds,
      cpuSeconds: now.cpuSeconds - last.cpuSeconds,
    };
    last = now;
    appendFileSync(report, `${JSON.stringify(time)}\n`);
  },
};

export function mochaGlobalSetup(): void {
  const report = join(mkdtempSync(join(tmpdir(), 'coxswain-times-')), 'times.jsonl');
  writeFileSync(report, '');
  process.env[REPORT] = report;
}

export function mochaGlobalTeardown(): void {
  const report = process.env[REPORT] as string;
  const lines = readFileSync(report, 'utf8').split('\n').slice(0, -1);
  rmSync(dirname(report), { recursive: true });
  if (lines.length > 0) console.log(timesTable(lines.map((line) => JSON.parse(line) as FileTime)));
}

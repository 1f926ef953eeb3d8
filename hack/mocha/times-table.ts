export interface FileTime {
  file: string;
  seconds: number;
  cpuSeconds: number;
}

/** The slowest file comes last, beside the sums, where it is still on the screen. */
export function timesTable(times: readonly FileTime[]): string {
  const sum = (key: 'seconds' | 'cpuSeconds'): number => times.reduce((total, time) => total + time[key], 0);
  const all = { file: 'all files', seconds: sum('seconds'), cpuSeconds: sum('cpuSeconds') };
  const rows = [...times.toSorted((a, b) => a.seconds - b.seconds), all].map(
    ({ file, seconds, cpuSeconds }) => [seconds.toFixed(1), cpuSeconds.toFixed(1), file] as const,
  );
  return [['Seconds', 'CPU', 'File'] as const, ...rows]
    .map(([seconds, cpu, file]) => `${seconds.padStart(9)}${cpu.padStart(8)}  ${file}`)
    .join('\n');
}

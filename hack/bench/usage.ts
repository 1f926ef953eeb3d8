import { readFileSync } from 'node:fs';

export interface Usage {
  cpuSeconds: number;
  residentMiB: number;
  /** The most that was resident since the process began. */
  peakMiB: number;
}

/** Linux reports processor time to programs in these, whatever the kernel's own rate. */
const TICKS_PER_SECOND = 100;

/** What these processes use together, all threads included. */
export function usageOf(pids: readonly number[]): Usage {
  const total = { cpuSeconds: 0, residentMiB: 0, peakMiB: 0 };
  for (const pid of pids) {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The program's name comes before these fields, and may hold spaces.
    const [user, system] = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11);
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const mebibytes = (field: string): number =>
      Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
    total.cpuSeconds += (Number(user) + Number(system)) / TICKS_PER_SECOND;
    total.residentMiB += mebibytes('VmRSS');
    total.peakMiB += mebibytes('VmHWM');
  }
  return total;
}

import { WorkloadError } from '../workload-error.ts';

/** The API server's limit on the sum of a ConfigMap's values. */
const CONFIG_MAP_BYTES = 1024 * 1024;

/** How `hostfile` writes its lines, and what it says when they do not fit a ConfigMap. */
export interface HostfileOptions {
  /** Processes on each host. */
  slots: number;
  /** `openmpi` (default) writes `host slots=2`. `hydra`, for MPICH and Intel MPI, writes `host:2`. */
  format?: 'openmpi' | 'hydra';
  /** The field that sets the number of hosts, which the error names. */
  field: string;
  /** Room to leave for the ConfigMap's other keys. Default: none. */
  reservedBytes?: number;
}

/**
 * One line for each host. Throws a `WorkloadError` with the reason `ValidationError` as soon as the text
 * outgrows a ConfigMap, so hosts from a generator cost at most 1 MiB however many were asked for.
 */
export function hostfile(hosts: Iterable<string>, options: HostfileOptions): string {
  const { slots, format = 'openmpi', field, reservedBytes = 0 } = options;
  const ending = `${format === 'hydra' ? ':' : ' slots='}${String(slots)}\n`;
  const lines: string[] = [];
  let bytes = reservedBytes;
  for (const host of hosts) {
    bytes += Buffer.byteLength(host) + ending.length;
    if (bytes > CONFIG_MAP_BYTES) {
      throw new WorkloadError(
        'ValidationError',
        `${field}: the hostfile outgrows the 1 MiB that a ConfigMap holds after ${String(lines.length)} hosts, ` +
          'so use fewer hosts or a shorter name',
      );
    }
    lines.push(host + ending);
  }
  return lines.join('');
}

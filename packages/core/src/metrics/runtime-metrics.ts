import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { ClientOptions, InformersOptions, WatchSource } from '@coxswain/kube';
import { qualifiedPluralOf } from '@coxswain/sdk';
import { lacksPermission } from '../controller/blame.ts';
import type { Instruments } from './instruments.ts';

/** Each sample wakes the process, so they are few. */
const LOOP_SAMPLE_MS = 25;

export function clientMetrics(instruments: Instruments): Pick<ClientOptions, 'onRequest' | 'onRefusal'> {
  const labels = ['code', 'method', 'host'];
  const requests = instruments.counter('rest_client_requests_total', 'Requests to the API server.', labels);
  const denials = instruments.counter(
    'coxswain_permission_denials_total',
    "Requests that were refused because the operator's role lacks a right.",
  );
  return {
    onRequest: ({ code, method, host }) => requests.inc({ code, method, host }),
    onRefusal: (error) => denials.inc(Number(lacksPermission(error))),
  };
}

export function watchMetrics(
  instruments: Instruments,
): Required<Pick<InformersOptions, 'onError' | 'onHeard' | 'onRelist'>> {
  const names = ['resource', 'watched_namespace', 'selector'];
  const watches = new Map<string, { labels: Record<string, string>; heardAt: number }>();
  const relists = instruments.counter(
    'coxswain_watch_relists_total',
    'Times that a cache was listed afresh.',
    names,
  );
  const errors = instruments.counter('coxswain_watch_errors_total', 'Lists and watches that failed.', names);
  instruments.gauge(
    'coxswain_watch_silence_seconds',
    'Time since a watch last heard anything.',
    names,
    (gauge) => {
      for (const { labels, heardAt } of watches.values())
        gauge.set(labels, (performance.now() - heardAt) / 1000);
    },
  );

  function watchOf({ kind, namespace = '', labelSelector = '' }: WatchSource): {
    labels: Record<string, string>;
    heardAt: number;
  } {
    const resource = qualifiedPluralOf(kind);
    const id = `${resource}/${namespace}/${labelSelector}`;
    let watch = watches.get(id);
    if (!watch) {
      watch = {
        labels: { resource, watched_namespace: namespace, selector: labelSelector },
        heardAt: performance.now(),
      };
      watches.set(id, watch);
      for (const counter of [relists, errors]) counter.inc(watch.labels, 0);
    }
    return watch;
  }

  return {
    onHeard: (source) => void (watchOf(source).heardAt = performance.now()),
    onRelist: (source) => relists.inc(watchOf(source).labels),
    onError: (_error, source) => errors.inc(watchOf(source).labels),
  };
}

export function admissionMetrics(instruments: Instruments, paths: Iterable<string>): AdmissionMetrics {
  const prefix = 'controller_runtime_webhook';
  const total = instruments.counter(`${prefix}_requests_total`, 'Admission requests, by HTTP status.', [
    'webhook',
    'code',
  ]);
  const latency = instruments.seconds(`${prefix}_latency_seconds`, 'Time to answer an admission request.', [
    'webhook',
  ]);
  const inFlight = instruments.gauge(`${prefix}_requests_in_flight`, 'Admission requests being answered.', [
    'webhook',
  ]);
  for (const webhook of paths) {
    for (const code of [200, 500]) total.inc({ webhook, code }, 0);
    latency.zero({ webhook });
    inFlight.set({ webhook }, 0);
  }
  return {
    started(webhook) {
      const stopTimer = latency.startTimer({ webhook });
      inFlight.inc({ webhook });
      return (code) => {
        stopTimer();
        inFlight.dec({ webhook });
        total.inc({ webhook, code });
      };
    },
  };
}

/** The library's own process metrics cannot be stopped. The result stops these. */
export function processMetrics(instruments: Instruments): { stop(): void } {
  const read = (name: string, help: string, value: () => number): void =>
    void instruments.gauge(name, help, [], (gauge) => gauge.set(value()));
  read('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
  read('process_start_time_seconds', 'When the process started.', () => performance.timeOrigin / 1000);
  read('nodejs_heap_size_used_bytes', 'JavaScript heap in use.', () => process.memoryUsage().heapUsed);
  instruments.total('process_cpu_seconds_total', 'User and system CPU time.', () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });

  const loop = monitorEventLoopDelay({ resolution: LOOP_SAMPLE_MS });
  loop.enable();
  read('coxswain_event_loop_delay_seconds', 'Longest stall of the event loop since the last scrape.', () => {
    const delayMs = Math.max(0, loop.max / 1e6 - LOOP_SAMPLE_MS);
    loop.reset();
    return delayMs / 1000;
  });
  return { stop: () => void loop.disable() };
}

export function stateMetrics(
  instruments: Instruments,
  state: {
    leaseName: string | undefined;
    isLeading: () => boolean;
    certificateExpiry: () => Date | undefined;
  },
): void {
  instruments.gauge(
    'leader_election_master_status',
    '1 while this replica holds the Lease.',
    ['name'],
    (gauge) => {
      if (state.leaseName !== undefined) gauge.set({ name: state.leaseName }, Number(state.isLeading()));
    },
  );
  const help = 'When the certificate that is served expires.';
  instruments.gauge('coxswain_certificate_expiry_timestamp_seconds', help, ['certificate'], (gauge) => {
    const expiry = state.certificateExpiry();
    if (expiry) gauge.set({ certificate: 'webhook' }, +expiry / 1000);
  });
}

export interface AdmissionMetrics {
  /** Returns the function to call with the HTTP status of the reply. */
  started(path: string): (code: number) => void;
}

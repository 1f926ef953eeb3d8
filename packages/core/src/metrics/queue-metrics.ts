import type { WorkqueueObserver } from '@coxswain/kube';
import type { Instruments } from './instruments.ts';

const LABELS = ['name', 'controller'];

const now = (): number => performance.now() / 1000;

/** Declares the `workqueue_*` metrics. The result gives the observer for one controller's queue. */
export function queueMetrics(instruments: Instruments): (controller: string) => WorkqueueObserver {
  /** By controller: when each reconcile in progress began. */
  const running = new Map<string, number[]>();
  const ofAges = (name: string, help: string, summarise: (ages: number[]) => number): void =>
    void instruments.gauge(name, help, LABELS, (gauge) => {
      for (const [controller, starts] of running) {
        gauge.set({ name: controller, controller }, summarise(starts.map((start) => now() - start)));
      }
    });

  const depth = instruments.gauge('workqueue_depth', 'Workloads that wait for a reconcile.', LABELS);
  const adds = instruments.counter('workqueue_adds_total', 'Times that a workload joined the queue.', LABELS);
  const retries = instruments.counter('workqueue_retries_total', 'Reconciles put off by back-off.', LABELS);
  const waits = instruments.seconds(
    'workqueue_queue_duration_seconds',
    'Time spent waiting for a reconcile.',
    LABELS,
  );
  const work = instruments.seconds(
    'workqueue_work_duration_seconds',
    'Time that a worker spent on a key.',
    LABELS,
  );
  ofAges('workqueue_unfinished_work_seconds', 'Summed age of the reconciles in progress.', (ages) =>
    ages.reduce((sum, age) => sum + age, 0),
  );
  ofAges('workqueue_longest_running_processor_seconds', 'Age of the oldest reconcile in progress.', (ages) =>
    Math.max(0, ...ages),
  );

  return (controller) => {
    const labels = { name: controller, controller };
    const starts: number[] = [];
    running.set(controller, starts);
    for (const metric of [depth, adds, retries]) metric.inc(labels, 0);
    for (const histogram of [waits, work]) histogram.zero(labels);
    return {
      added: () => adds.inc(labels),
      retried: () => retries.inc(labels),
      depthChanged: (value) => depth.set(labels, value),
      started(waitedSeconds) {
        waits.observe(labels, waitedSeconds);
        starts.push(now());
      },
      finished(workedSeconds) {
        work.observe(labels, workedSeconds);
        // How long the reconcile took tells which one it was.
        const began = now() - workedSeconds;
        const gaps = starts.map((start) => Math.abs(start - began));
        starts.splice(gaps.indexOf(Math.min(...gaps)), 1);
      },
    };
  };
}

import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** From a millisecond, for a reconcile that finds nothing to do, to the minutes that a huge resume may take. */
const SECONDS = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];

/** Makes metrics in a registry of their own, so that operators in one process stay apart. */
export class Instruments {
  readonly registry = new Registry();

  /** `collect` runs at the start of each scrape. */
  counter(name: string, help: string, labelNames: readonly string[] = [], collect?: () => void): Counter {
    return new Counter({ name, help, labelNames, registers: [this.registry], ...(collect && { collect }) });
  }

  /** `collect` runs at each scrape. */
  gauge(
    name: string,
    help: string,
    labelNames: readonly string[] = [],
    collect?: (gauge: Gauge) => void,
  ): Gauge {
    const gauge: Gauge = new Gauge({
      name,
      help,
      labelNames,
      registers: [this.registry],
      collect: () => collect?.(gauge),
    });
    return gauge;
  }

  /** A counter of something that is counted elsewhere. */
  total(name: string, help: string, read: () => number): void {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter = new Counter({ name, help, registers: [this.registry], collect });
  }

  seconds(name: string, help: string, labelNames: readonly string[]): Histogram {
    return new Histogram({ name, help, labelNames, buckets: SECONDS, registers: [this.registry] });
  }
}

import type { MetricDeclaration, StringMap } from '@coxswain/sdk';
import { Gauge } from 'prom-client';
import type { Counter } from 'prom-client';
import type { ControllerMetrics } from '../controller/telemetry.ts';
import type { Instruments } from './instruments.ts';

interface Declared {
  metric: Counter | Gauge;
  labelNames: readonly string[];
}

interface Series {
  remove: () => void;
  /** A workload and a later one of the same name can share a series for a while. */
  owners: number;
}

/** The metrics that one plugin declares. A series with labels lasts as long as a workload that used it. */
export class DeclaredMetrics implements Pick<ControllerMetrics, 'count' | 'gauge' | 'forget'> {
  readonly #declared = new Map<string, Declared>();
  readonly #series = new Map<string, Series>();
  readonly #seriesByUid = new Map<string, Set<string>>();
  readonly #onMisuse: (message: string) => void;

  constructor(
    instruments: Instruments,
    declarations: Record<string, MetricDeclaration>,
    options: { isLeading: () => boolean; onMisuse: (message: string) => void },
  ) {
    this.#onMisuse = options.onMisuse;
    for (const [name, { type, help, labels: labelNames = [] }] of Object.entries(declarations)) {
      if (type === 'leader')
        instruments.gauge(name, help, [], (gauge) => gauge.set(Number(options.isLeading())));
      else this.#declared.set(name, { metric: instruments[type](name, help, labelNames), labelNames });
    }
  }

  count(uid: string, name: string, labels: StringMap | undefined): void {
    const declared = this.#declared.get(name);
    if (!declared || declared.metric instanceof Gauge) this.#onMisuse(`${name} is not a declared counter`);
    else declared.metric.inc(this.#own(uid, name, declared, labels));
  }

  gauge(uid: string, name: string, labels: StringMap | undefined, value: number): void {
    const declared = this.#declared.get(name);
    if (declared?.metric instanceof Gauge) declared.metric.set(this.#own(uid, name, declared, labels), value);
    else this.#onMisuse(`${name} is not a declared gauge`);
  }

  forget(uid: string): void {
    for (const id of this.#seriesByUid.get(uid) ?? []) {
      const series = this.#series.get(id);
      if (!series || --series.owners > 0) continue;
      series.remove();
      this.#series.delete(id);
    }
    this.#seriesByUid.delete(uid);
  }

  /** Gives exactly the declared labels. */
  #own(uid: string, name: string, { metric, labelNames }: Declared, given: StringMap = {}): StringMap {
    const labels = Object.fromEntries(labelNames.map((label) => [label, given[label] ?? '']));
    const id = JSON.stringify([name, labels]);
    const owned = this.#seriesByUid.get(uid) ?? new Set();
    if (labelNames.length > 0 && !owned.has(id)) {
      this.#seriesByUid.set(uid, owned.add(id));
      const owners = (this.#series.get(id)?.owners ?? 0) + 1;
      this.#series.set(id, { remove: () => metric.remove(labels), owners });
    }
    return labels;
  }
}

import { equalJson } from '@coxswain/sdk';
import type { MetricDeclaration, StringMap } from '@coxswain/sdk';
import { Gauge } from 'prom-client';
import type { Counter } from 'prom-client';
import type { ControllerMetrics } from '../controller/controller-metrics.ts';
import type { Instruments } from './instruments.ts';

interface Declared {
  metric: Counter | Gauge;
  labelNames: readonly string[];
  /** The series that rose since the last scrape. */
  unscraped: Set<string>;
  /** Those that have no workload left, oldest first. They stay until a scrape has seen them. */
  orphans: Set<string>;
}

interface Series {
  declared: Declared;
  labels: StringMap;
  /** A workload and a later one of the same name can share a series for a while. */
  owners: number;
}

/** Bounds what is kept for a scrape that never comes. */
const MAX_ORPHANS = 1000;

/**
 * The metrics that one plugin declares. A series with labels lasts as long as a workload that used it, and a count
 * until it has been scraped: a workload with a short TTL is counted and deleted in the same moment.
 */
export class DeclaredMetrics implements Pick<ControllerMetrics, 'count' | 'gauge' | 'forget'> {
  readonly #declared = new Map<string, Declared>();
  /** These two are common to all plugins. */
  readonly #everyDeclared: Map<string, Declared>;
  readonly #series: Map<string, Series>;
  readonly #seriesByUid = new Map<string, Set<string>>();
  readonly #onMisuse: (message: string) => void;

  constructor(
    instruments: Instruments,
    declarations: Record<string, MetricDeclaration>,
    options: {
      isLeading: () => boolean;
      onMisuse: (message: string) => void;
      /** Those of another plugin in the same registry. */
      beside?: DeclaredMetrics | undefined;
    },
  ) {
    this.#onMisuse = options.onMisuse;
    this.#everyDeclared = options.beside ? options.beside.#everyDeclared : new Map<string, Declared>();
    this.#series = options.beside ? options.beside.#series : new Map<string, Series>();
    for (const [name, { type, help, labels: labelNames = [] }] of Object.entries(declarations)) {
      const namesake = this.#everyDeclared.get(name);
      if (namesake) {
        const isSameType = type === (namesake.metric instanceof Gauge ? 'gauge' : 'counter');
        if (!isSameType || !equalJson(namesake.labelNames, labelNames))
          throw new Error(`another plugin declares ${name} with another type or other labels`);
        this.#declared.set(name, namesake);
      } else if (type === 'leader')
        instruments.gauge(name, help, [], (gauge) => gauge.set(Number(options.isLeading())));
      else {
        const metric = instruments[type](name, help, labelNames, () => this.#beforeScrape(declared));
        const declared: Declared = { metric, labelNames, unscraped: new Set(), orphans: new Set() };
        this.#declared.set(name, declared);
        this.#everyDeclared.set(name, declared);
      }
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
      const { unscraped, orphans } = series.declared;
      if (unscraped.has(id)) orphans.add(id);
      else this.#remove(id);
      if (orphans.size > MAX_ORPHANS) this.#remove(orphans.values().next().value ?? '');
    }
    this.#seriesByUid.delete(uid);
  }

  #beforeScrape({ unscraped, orphans }: Declared): void {
    for (const id of orphans) if (!unscraped.has(id)) this.#remove(id);
    unscraped.clear();
  }

  #remove(id: string): void {
    const series = this.#series.get(id);
    series?.declared.metric.remove(series.labels);
    series?.declared.orphans.delete(id);
    series?.declared.unscraped.delete(id);
    this.#series.delete(id);
  }

  /** Gives exactly the declared labels. */
  #own(uid: string, name: string, declared: Declared, given: StringMap = {}): StringMap {
    const { metric, labelNames } = declared;
    const labels = Object.fromEntries(labelNames.map((label) => [label, given[label] ?? '']));
    const id = JSON.stringify([name, labels]);
    const owned = this.#seriesByUid.get(uid) ?? new Set();
    if (labelNames.length > 0 && !owned.has(id)) {
      this.#seriesByUid.set(uid, owned.add(id));
      const owners = (this.#series.get(id)?.owners ?? 0) + 1;
      this.#series.set(id, { declared, labels, owners });
      declared.orphans.delete(id);
    }
    if (!(metric instanceof Gauge)) declared.unscraped.add(id);
    return labels;
  }
}

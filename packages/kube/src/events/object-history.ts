import { type EventReport, newSeries, type Series } from './event-formats.ts';

const BURST = 25;
const REFILL_MS = 300_000;
const MAX_SERIES = 32;
/** A repeat after this long is a new Event. A standing one is looked for again, since Events expire. */
const SERIES_LIFETIME_MS = 600_000;

interface Budget {
  tokens: number;
  refilledAt: number;
}

/** What was recently said about one object, and how much more may be. Times are monotonic. */
export class ObjectHistory {
  readonly #recent = new Map<string, { series: Series; endsAt: number }>();
  readonly #budgets = new Map<string, Budget>();

  /** Counts the report, and gives its series if that should be written now. */
  note(report: EventReport, now: number): Series | undefined {
    const key = keyOf(report);
    const known = this.#recent.get(key);
    const current = known && known.endsAt > now ? known.series : undefined;
    if (current && report.once) return undefined;
    const isAllowed = takeToken(this.#budgetFor(report, now), now);
    if (!isAllowed && !current) return undefined;

    const series = current ?? newSeries(report);
    series.count++;
    series.lastAt = new Date();
    setNewest(this.#recent, key, { series, endsAt: now + SERIES_LIFETIME_MS }, MAX_SERIES);
    return isAllowed ? series : undefined;
  }

  /** The series could not be written, so the next report of it starts afresh. */
  discard(series: Series): void {
    for (const [key, known] of this.#recent) if (known.series === series) this.#recent.delete(key);
  }

  #budgetFor({ isRoutine, budget: name = isRoutine ? 'routine' : '' }: EventReport, now: number): Budget {
    const budget = this.#budgets.get(name) ?? { tokens: BURST, refilledAt: now };
    this.#budgets.set(name, budget);
    return budget;
  }
}

function takeToken(budget: Budget, now: number): boolean {
  budget.tokens = Math.min(BURST, budget.tokens + (now - budget.refilledAt) / REFILL_MS);
  budget.refilledAt = now;
  if (budget.tokens < 1) return false;
  budget.tokens--;
  return true;
}

function keyOf({ api, component, severity, reason, action, message, once }: EventReport): string {
  return JSON.stringify([api, component, severity, reason, action, message, once === true]);
}

/** Sets a key as the most recent, and drops the least recent if that makes too many. */
export function setNewest<Value>(map: Map<string, Value>, key: string, value: Value, limit: number): void {
  map.delete(key);
  map.set(key, value);
  const [oldest] = map.keys();
  if (map.size > limit && oldest !== undefined) map.delete(oldest);
}

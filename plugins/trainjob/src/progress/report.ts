import { isJsonObject, timestamp } from '@coxswain/sdk';
import { Refusal } from './refusal.ts';

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** The known fields of a request's `trainerStatus`. The API server checks their types and limits. */
export function parseReport(text: string): object | undefined {
  const { trainerStatus } = asObject(parseBody(text), 'the body');
  if (trainerStatus == null) return undefined;
  const report = asObject(trainerStatus, 'trainerStatus');
  return {
    ...pick(report, ['progressPercentage', 'estimatedRemainingSeconds']),
    ...(report['metrics'] != null && { metrics: parseMetrics(report['metrics']) }),
    lastUpdatedTime: parseTime(report['lastUpdatedTime']),
  };
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(422, 'the body is not JSON');
  }
}

function parseMetrics(metrics: unknown): object[] {
  if (!Array.isArray(metrics)) throw new Refusal(422, 'trainerStatus.metrics must be a list');
  return metrics.map((metric, index) =>
    pick(asObject(metric, `trainerStatus.metrics[${index}]`), ['name', 'value']),
  );
}

/** The API server stores times that Go clients cannot read, and one of those would break their every list. */
function parseTime(time: unknown): string {
  const date = new Date(typeof time === 'string' && RFC_3339.test(time) ? time : NaN);
  // An offset can carry a time out of the years that have four digits.
  if (date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999) return timestamp(date);
  throw new Refusal(422, 'trainerStatus.lastUpdatedTime must be a time such as 2026-01-02T15:04:05Z');
}

function asObject(value: unknown, what: string): Record<string, unknown> {
  if (isJsonObject(value)) return value;
  throw new Refusal(422, `${what} must be a JSON object`);
}

function pick(source: Record<string, unknown>, keys: string[]): object {
  return Object.fromEntries(keys.filter((key) => source[key] != null).map((key) => [key, source[key]]));
}

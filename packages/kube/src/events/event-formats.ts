import { createHash } from 'node:crypto';
import type { ApiKind, KubeObject, Manifest } from '@coxswain/sdk';
import { microTime } from '../time.ts';

export interface EventReport {
  readonly object: KubeObject;
  readonly severity: 'Normal' | 'Warning';
  readonly reason: string;
  readonly message: string;
  /** The controller that reports it. */
  readonly component: string;
  readonly api: 'v1' | 'events.k8s.io/v1';
  /** `events.k8s.io/v1` needs one, and gets the reason by default. */
  readonly action?: string;
  /** A standing warning: written only if no Event says it already, so a restart writes nothing. */
  readonly once?: boolean;
  /** It is limited apart from the object's other Events, so that it cannot crowd them out. */
  readonly isRoutine?: boolean;
  /** Likewise, with a limit that only the object's Events of this name share. Use few names. */
  readonly budget?: string | undefined;
}

/** One Event object, and how often it has happened. */
export interface Series {
  readonly name: string;
  readonly namespace: string;
  /** Holds a reference, so as not to keep the whole object alive. */
  readonly report: Omit<EventReport, 'object'> & { readonly regarding: Record<string, string> };
  readonly firstAt: Date;
  lastAt: Date;
  count: number;
}

interface EventFormat {
  readonly kind: ApiKind;
  /** What never changes. */
  fixed(series: Series, instance: string): object;
  /** What a repeat changes. */
  counted(series: Series): object;
}

const MESSAGE_BYTES = 1024;
const WORD_BYTES = 128;
const NAME_PREFIX_LENGTH = 236;

const wholeSeconds = (date: Date): string => date.toISOString().replace(/\.\d+Z$/, 'Z');

export const EVENT_FORMATS: Record<EventReport['api'], EventFormat> = {
  v1: {
    kind: { group: '', version: 'v1', kind: 'Event', plural: 'events' },
    fixed: ({ report, firstAt }) => ({
      involvedObject: report.regarding,
      message: report.message,
      action: report.action,
      source: { component: report.component },
      reportingComponent: report.component,
      firstTimestamp: wholeSeconds(firstAt),
    }),
    counted: ({ count, lastAt }) => ({ count, lastTimestamp: wholeSeconds(lastAt) }),
  },
  'events.k8s.io/v1': {
    kind: { group: 'events.k8s.io', version: 'v1', kind: 'Event', plural: 'events' },
    fixed: ({ report, firstAt }, instance) => ({
      regarding: report.regarding,
      note: report.message,
      action: report.action ?? report.reason,
      reportingController: report.component,
      reportingInstance: truncate(instance, WORD_BYTES),
      eventTime: microTime(firstAt),
    }),
    counted: ({ count, lastAt }) =>
      count > 1 ? { series: { count, lastObservedTime: microTime(lastAt) } } : {},
  },
};

export function newSeries({ object, ...report }: EventReport): Series {
  const { name, namespace, uid, resourceVersion } = object.metadata;
  const now = new Date();
  const suffix = report.once ? digest([uid, report.reason, report.message]) : nextStamp(now);
  return {
    name: `${namePrefixOf(name)}.${suffix}`,
    // The Events of a cluster-scoped object live here by convention.
    namespace: namespace || 'default',
    report: {
      ...report,
      reason: truncate(report.reason, WORD_BYTES),
      message: truncate(report.message, MESSAGE_BYTES),
      action: report.action && truncate(report.action, WORD_BYTES),
      regarding: { apiVersion: object.apiVersion, kind: object.kind, namespace, name, uid, resourceVersion },
    },
    firstAt: now,
    lastAt: now,
    count: 0,
  };
}

export function manifestOf(series: Series, instance: string): Manifest {
  const { name, namespace, report } = series;
  const format = EVENT_FORMATS[report.api];
  return {
    apiVersion: report.api,
    kind: 'Event',
    metadata: { name, namespace },
    type: report.severity,
    reason: report.reason,
    ...format.fixed(series, instance),
    ...format.counted(series),
  };
}

let lastStamp = 0n;

/** Nanoseconds that never repeat, so that an object's Events sort by name in the order they happened. */
function nextStamp(now: Date): string {
  const stamp = BigInt(now.getTime()) * 1_000_000n;
  lastStamp = stamp > lastStamp ? stamp : lastStamp + 1n;
  return lastStamp.toString(16);
}

function digest(parts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}

/** Some kinds allow names that an Event may not have. */
function namePrefixOf(name: string): string {
  const allowed = name.toLowerCase().replace(/[^a-z0-9.-]/g, '-');
  return allowed.slice(0, NAME_PREFIX_LENGTH).replace(/^[.-]+|[.-]+$/g, '') || 'event';
}

/** The limits count bytes, and a character must not be cut in half. */
function truncate(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - 3));
  return `${text.slice(0, read)}...`;
}

// What a workload's annotations ask for, within what the operator's settings give and allow.
import { getKey, type Finding, type KubeObject } from '@coxswain/sdk';
import { matcherOf, type Matcher } from './pattern.ts';

/** Recovery is on when `maxRecoveries` is set. Time-outs are in milliseconds. */
export interface Policy {
  readonly maxRecoveries?: number;
  readonly startTimeout?: number;
  readonly stallTimeout?: number;
  readonly progressPattern?: Matcher;
  readonly fatalExitCodes?: readonly number[];
}

export const LIMITED = ['maxRecoveries', 'startTimeout', 'stallTimeout'] as const;

export interface Bounds {
  readonly defaults: Policy;
  readonly limits: Pick<Policy, (typeof LIMITED)[number]>;
}

export interface RecoverySettings extends Bounds {
  readonly namespaces: ReadonlyMap<string, Bounds>;
  readonly maxInfrastructureRecoveries: number;
  readonly readLogs: boolean;
  readonly forceDeleteAfterMs?: number | undefined;
  readonly retentionMs: number;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const MAX_VALUE_LENGTH = 1024;

/** Each reader gives a value, or as text what it expected. */
export function readDuration(text: string): number | string {
  const isDuration = text.length <= 32 && /^(\d{1,6}(\.\d+)?[smhd])+$/.test(text);
  const ms = isDuration
    ? text
        .matchAll(/([\d.]+)(.)/g)
        .reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0)
    : 0;
  return ms >= 1000 ? Math.round(ms) : 'must be a duration of at least 1s, such as 90s, 15m or 1h30m';
}

export function describeDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? ['s', 1000];
  return `${ms / size}${unit}`;
}

export function readCount(text: string): number | string {
  return /^\d{1,6}$/.test(text) ? Number(text) : 'must be a whole number from 0 to 999999';
}

function readExitCodes(text: string): number[] | string {
  const codes = text.split(',').map((code) => (/^\s*\d{1,3}\s*$/.test(code) ? Number(code) : 0));
  return codes.every((code) => code >= 1 && code <= 255)
    ? codes
    : 'must be exit codes from 1 to 255, such as 2,64';
}

export const FIELDS: {
  [Name in keyof Policy]-?: { annotation: string; read(text: string): Policy[Name] | string };
} = {
  maxRecoveries: { annotation: 'coxswain.dev/max-recoveries', read: readCount },
  startTimeout: { annotation: 'coxswain.dev/start-timeout', read: readDuration },
  stallTimeout: { annotation: 'coxswain.dev/stall-timeout', read: readDuration },
  progressPattern: { annotation: 'coxswain.dev/progress-pattern', read: matcherOf },
  fatalExitCodes: { annotation: 'coxswain.dev/fatal-exit-codes', read: readExitCodes },
};

const ENTRIES = Object.entries(FIELDS);

function readAnnotations({ metadata }: KubeObject): { asked: Policy; faults: Map<string, string> } {
  const asked: Record<string, unknown> = {};
  const faults = new Map<string, string>();
  for (const [name, field] of ENTRIES) {
    // A request has not been checked against any schema when a mutating webhook sees it.
    const text: unknown = getKey(metadata.annotations, field.annotation);
    if (typeof text !== 'string') continue;
    const value = text.length > MAX_VALUE_LENGTH ? 'is too long' : field.read(text);
    if (typeof value === 'string') faults.set(field.annotation, value);
    else asked[name] = value;
  }
  return { asked, faults };
}

/** For admission. A value that was stored before is let through, or it would block every other edit. */
export function annotationFindings(object: KubeObject, previous: KubeObject | undefined): Finding[] {
  return [...readAnnotations(object).faults]
    .filter(([key]) => object.metadata.annotations?.[key] !== previous?.metadata.annotations?.[key])
    .map(([key, message]) => ({ type: 'Invalid', field: `metadata.annotations[${key}]`, message }));
}

/** `remarks` tell the owner of each annotation that is not taken as it is written. A later workload's values win. */
export function policyOf(
  workloads: readonly KubeObject[],
  settings: RecoverySettings,
): { policy: Policy; remarks: string[] } {
  const read = workloads.map(readAnnotations);
  const remarks = read.flatMap(({ faults }) =>
    Array.from(faults, ([key, fault]) => `The annotation ${key} is ignored: it ${fault}.`),
  );
  const { defaults, limits } = settings.namespaces.get(workloads[0]?.metadata.namespace ?? '') ?? settings;
  const asked = read.reduce<Policy>((all, each) => ({ ...all, ...each.asked }), {});
  const policy = { ...defaults, ...asked };
  for (const name of LIMITED) {
    const limit = limits[name] ?? Infinity;
    if ((policy[name] ?? 0) <= limit) continue;
    policy[name] = limit;
    const shown = name === 'maxRecoveries' ? limit : describeDuration(limit);
    if (name in asked)
      remarks.push(`The annotation ${FIELDS[name].annotation} is lowered to the operator's limit, ${shown}.`);
  }
  return { policy, remarks };
}

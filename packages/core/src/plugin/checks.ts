import { isJsonObject } from '@coxswain/sdk';
import { describeUnknown } from '../base/unknown-name.ts';

/** Gives the first fault in a value, as `field: cause`. */
export type Check = (value: unknown, field: string) => string | undefined;

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value);
  return isJsonObject(value) ? 'an object' : String(value);
}

export function must(expected: string, accepts: (value: unknown) => boolean): Check {
  return (value, field) => {
    if (accepts(value)) return undefined;
    return value === undefined
      ? `${field}: is missing; give ${expected}`
      : `${field}: must be ${expected}, not ${describe(value)}`;
  };
}

export const text = must('a string', (value) => typeof value === 'string');
export const flag = must('true or false', (value) => typeof value === 'boolean');
export const object = must('an object', isJsonObject);
export const callable = must('a function', (value) => typeof value === 'function');

export function oneOf(...choices: string[]): Check {
  const expected = choices.map((choice) => `'${choice}'`).join(' or ');
  return must(expected, (value) => choices.includes(value as string));
}

export function named(faultOf: (name: string) => string | undefined): Check {
  return (value, field) => {
    if (typeof value !== 'string') return text(value, field);
    const fault = faultOf(value);
    return fault && `${field}: ${JSON.stringify(value)} is not a valid name: ${fault}`;
  };
}

export function optional(check: Check): Check {
  return (value, field) => (value === undefined ? undefined : check(value, field));
}

export function listOf(item: Check, expected = 'a list'): Check {
  return (value, field) =>
    Array.isArray(value)
      ? Array.from(value, (each, index) => item(each, `${field}[${index}]`)).find(Boolean)
      : must(expected, Array.isArray)(value, field);
}

export function mapOf(item: Check): Check {
  return (value, field) =>
    isJsonObject(value)
      ? Object.entries(value)
          .map(([key, each]) => item(each, `${field}.${key}`))
          .find(Boolean)
      : object(value, field);
}

/** An object that has these fields, and perhaps others. */
export function having(checks: Record<string, Check>, expected = 'an object'): Check {
  return (value, field) =>
    isJsonObject(value)
      ? Object.entries(checks)
          .map(([key, check]) => check(value[key], field ? `${field}.${key}` : key))
          .find(Boolean)
      : must(expected, isJsonObject)(value, field);
}

/** An object with no other fields, since a mistyped one would be ignored in silence. `T` keeps the list whole. */
export function exactly<T>(checks: Record<keyof T & string, Check>, expected?: string): Check {
  const known = Object.keys(checks);
  return (value, field) => {
    const stranger = isJsonObject(value) ? Object.keys(value).find((key) => !known.includes(key)) : undefined;
    if (stranger === undefined) return having(checks, expected)(value, field);
    return `${field && `${field}: `}${describeUnknown('field', stranger, known)}`;
  };
}

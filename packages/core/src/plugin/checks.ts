// TypeBox checks a declaration. Each schema says in `expected` what it takes, from which a fault is worded.
import { isJsonObject } from '@coxswain/sdk';
import * as box from '@sinclair/typebox';
import type { TProperties, TSchema } from '@sinclair/typebox';
import { Errors, ValueErrorType } from '@sinclair/typebox/errors';
import type { ValueError } from '@sinclair/typebox/errors';
import { describeUnknown } from '../base/unknown-name.ts';

type NameRule = (name: string) => string | undefined;
type Predicate = (value: unknown) => boolean;

const PREDICATE = 'CoxswainPredicate';
box.TypeRegistry.Set<{ accepts: Predicate }>(PREDICATE, ({ accepts }, value) => accepts(value));

export const text = box.String({ expected: 'a string' });
export const flag = box.Boolean({ expected: 'true or false' });
export const callable = box.Function([], box.Unknown(), { expected: 'a function' });
export const optional = box.Optional;
export const hook = optional(callable);
export const object = having({});

/** For what JSON Schema cannot say. */
export function must(expected: string, accepts: Predicate): TSchema {
  return box.Unsafe({ [box.Kind]: PREDICATE, accepts, expected });
}

export function named(rule: NameRule): TSchema {
  return { ...must('a string', (value) => typeof value === 'string' && !rule(value)), rule };
}

export function oneOf(...choices: string[]): TSchema {
  const literals = choices.map((choice) => box.Literal(choice));
  return box.Union(literals, { expected: choices.map((choice) => `'${choice}'`).join(' or ') });
}

export function listOf(item: TSchema, expected = 'a list'): TSchema {
  return box.Array(item, { expected });
}

export function mapOf(item: TSchema): TSchema {
  return box.Object({}, { additionalProperties: item, expected: 'an object' });
}

/** An object that has these fields, and perhaps others. */
export function having(fields: TProperties, expected = 'an object'): TSchema {
  return box.Object(fields, { expected });
}

/** An object with no other fields, since a mistyped one would be ignored in silence. `T` keeps the list whole. */
export function exactly<T>(fields: Record<keyof T & string, TSchema>, expected = 'an object'): TSchema {
  return box.Object(fields, { additionalProperties: false, expected });
}

/** What a function gives depends on the settings, so that is checked when the plugin is activated. */
export function configured(shape: TSchema): TSchema {
  return { ...shape, isConfigured: true };
}

function isFault({ type, schema, value }: ValueError): boolean {
  if (schema.isConfigured && typeof value === 'function') return false;
  // This check misses a method on a prototype. A field that is really absent is reported again, as undefined.
  return type !== ValueErrorType.ObjectRequiredProperty;
}

function fieldOf(root: string, steps: string[]): string {
  const parts = steps.map((step) => (/^\d+$/.test(step) ? `[${step}]` : `.${step}`));
  return (root + parts.join('')).replace(/^\./, '');
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value);
  return isJsonObject(value) ? 'an object' : String(value);
}

function causeOf({ schema, value }: ValueError): string {
  const { expected, rule } = schema as { expected?: string; rule?: NameRule };
  if (value === undefined) return `is missing; give ${expected}`;
  if (rule && typeof value === 'string') return `${describe(value)} is not a valid name: ${rule(value)}`;
  return `must be ${expected}, not ${describe(value)}`;
}

/** The first fault in a value, as `field: cause`. `root` is the name of the value itself. */
export function faultIn(shape: TSchema, value: unknown, root: string): string | undefined {
  const error = [...Errors(shape, value)].find(isFault);
  if (!error) return undefined;
  const steps = error.path
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const cause =
    error.type === ValueErrorType.ObjectAdditionalProperties
      ? describeUnknown('field', steps.pop() ?? '', Object.keys(error.schema.properties as object))
      : causeOf(error);
  return [fieldOf(root, steps), cause].filter(Boolean).join(': ');
}

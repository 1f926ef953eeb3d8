import * as box from '@sinclair/typebox';
import type { Static, TObject, TProperties, TSchema, TUnsafe } from '@sinclair/typebox';
import type { KubernetesTypes, MoreKubernetesTypes } from './wire.ts';

/** What the functions of `schema` give: a part of a CRD's schema, which also carries its TypeScript type. */
export type Schema = TSchema;

/** The TypeScript type of the values that a schema accepts. */
export type Infer<S extends Schema> = Static<S>;

/** OpenAPI keywords, copied into the CRD as they are. */
export interface Keywords {
  description?: string;
  default?: unknown;
  format?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  'x-kubernetes-list-type'?: 'atomic' | 'set' | 'map';
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: 'atomic' | 'granular';
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-validations'?: { rule: string; message?: string; [option: string]: unknown }[];
}

/** Marks a schema that stands for a built-in type. The CRD generator fills it in. */
export const KUBERNETES_TYPE = 'x-coxswain-type';

function typed<T>(schema: object): TUnsafe<T> {
  return box.Unsafe<T>(schema);
}

function kubernetes<Name extends keyof MoreKubernetesTypes>(
  name: Name,
  keywords?: Keywords,
): TUnsafe<MoreKubernetesTypes[Name]>;
function kubernetes<Name extends keyof KubernetesTypes>(
  name: Name,
  keywords?: Keywords,
): TUnsafe<KubernetesTypes[Name]>;
function kubernetes(name: string, keywords?: Keywords): TUnsafe<unknown> {
  return typed({ ...keywords, [KUBERNETES_TYPE]: name });
}

/** Builds the schemas from which a resource's CRD and its TypeScript type both come. */
export const schema = {
  /** Every property is required unless it is wrapped in `optional`. */
  object: <Properties extends TProperties>(
    properties: Properties,
    keywords?: Keywords,
  ): TObject<Properties> => box.Object(properties, keywords),
  optional: <S extends Schema>(value: S): box.TOptionalWithFlag<S, true> => box.Optional(value),
  /** An object whose properties are all optional. */
  partial: <Properties extends TProperties>(
    properties: Properties,
    keywords?: Keywords,
  ): TUnsafe<Partial<Static<TObject<Properties>>>> => typed({ ...keywords, type: 'object', properties }),
  string: (keywords?: Keywords): TUnsafe<string> => typed({ ...keywords, type: 'string' }),
  boolean: (keywords?: Keywords): TUnsafe<boolean> => typed({ ...keywords, type: 'boolean' }),
  integer: (keywords?: Keywords): TUnsafe<number> => typed({ ...keywords, type: 'integer' }),
  int32: (keywords?: Keywords): TUnsafe<number> => typed({ ...keywords, type: 'integer', format: 'int32' }),
  int64: (keywords?: Keywords): TUnsafe<number> => typed({ ...keywords, type: 'integer', format: 'int64' }),
  number: (keywords?: Keywords): TUnsafe<number> => typed({ ...keywords, type: 'number' }),
  time: (keywords?: Keywords): TUnsafe<string> => typed({ ...keywords, type: 'string', format: 'date-time' }),
  oneOf: <const Value extends string>(values: readonly Value[], keywords?: Keywords): TUnsafe<Value> =>
    typed({ ...keywords, type: 'string', enum: values }),
  list: <S extends Schema>(items: S, keywords?: Keywords): TUnsafe<Static<S>[]> =>
    typed({ ...keywords, type: 'array', items }),
  /** A list in which `key` names each item, so that server-side apply merges by it. */
  keyedList: <S extends Schema>(key: string, items: S, keywords?: Keywords): TUnsafe<Static<S>[]> =>
    typed({
      ...keywords,
      type: 'array',
      items,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': [key],
    }),
  map: <S extends Schema>(values: S, keywords?: Keywords): TUnsafe<Record<string, Static<S>>> =>
    typed({ ...keywords, type: 'object', additionalProperties: values }),
  /** A built-in type, such as `PodTemplateSpec`. */
  kubernetes,
};

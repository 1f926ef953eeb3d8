// A CRD's schema is a small part of JSON Schema, with keywords of its own. The general libraries know none of those,
// follow references out of the file, and would spell each pod template out in a type that no Job accepts.
import type { ChosenCrd } from './choose.ts';
import { extraFieldsOfConditions, fieldNamed } from './shape.ts';
import type { Field, Shape } from './shape.ts';
import { docComment, isIdentifier, quoted } from './source-text.ts';

const OPEN = '{ [key: string]: unknown }';
const OF_EVERY_OBJECT = ['apiVersion', 'kind', 'metadata', 'spec', 'status'];

function literalsOf({ is, schema }: Shape): string[] {
  const values: unknown[] = Array.isArray(schema.enum) ? schema.enum.filter((value) => value !== null) : [];
  if (!values.every((value) => typeof value === is)) return [];
  return values.map((value) => (typeof value === 'string' ? quoted(value) : String(value)));
}

function membersOf(fields: readonly Field[], indent: string): string[] {
  return fields.flatMap(({ name, description, shape, isRequired, hasDefault }) => {
    const key = `${isIdentifier(name) ? name : quoted(name)}${isRequired || hasDefault ? '' : '?'}`;
    // An object that lacks a field such as `constructor` inherits one, and the compiler knows that.
    const inherited = name in Object.prototype ? ['object'] : [];
    const member = `${key}: ${[...choicesOf(shape, indent), ...inherited].join(' | ')};`;
    return [...docComment(description), member].map((line) => indent + line);
  });
}

function objectTypeOf(fields: readonly Field[], indent: string): string {
  return ['{', ...membersOf(fields, `${indent}  `), `${indent}}`].join('\n');
}

function listTypeOf(list: Shape, item: Shape, indent: string): string {
  const extra = extraFieldsOfConditions(list);
  if (extra)
    return extra.length > 0 ? `(sdk.Condition & ${objectTypeOf(extra, indent)})[]` : 'sdk.Condition[]';
  const choices = choicesOf(item, indent);
  return choices.length > 1 ? `(${choices.join(' | ')})[]` : `${choices.join('')}[]`;
}

function presentChoicesOf(shape: Shape, indent: string): string[] {
  switch (shape.is) {
    case 'object':
      return [objectTypeOf(shape.fields, indent)];
    case 'list':
      return [listTypeOf(shape, shape.item, indent)];
    case 'map':
      return [`{ [key: string]: ${choicesOf(shape.item, indent).join(' | ')} }`];
    case 'podTemplate':
      return ['sdk.PodTemplateSpec'];
    case 'intOrString':
      return ['string', 'number'];
    case 'anything':
      return ['unknown'];
    default: {
      const literals = literalsOf(shape);
      return literals.length > 0 ? literals : [shape.is];
    }
  }
}

/** The members of the union that is the shape's type. */
function choicesOf(shape: Shape, indent: string): string[] {
  return [...presentChoicesOf(shape, indent), ...(shape.schema.nullable === true ? ['null'] : [])];
}

function declarationOf(name: string, field: Field | undefined): string {
  const declaration =
    field?.shape.is === 'object'
      ? `export interface ${name} ${objectTypeOf(field.shape.fields, '')}`
      : `export type ${name} = ${field ? presentChoicesOf(field.shape, '').join(' | ') : OPEN};`;
  return [...docComment(field?.description ?? ''), declaration].join('\n');
}

/**
 * The text of `src/resource.ts`. It names no global type and only lower-case imports, so that no kind can clash
 * with one.
 */
export function resourceSourceOf({ resource, root }: ChosenCrd, isWorkload: boolean): string {
  const { kind, version, description = '', installedBy } = resource;
  const [spec, status] = [fieldNamed(root, 'spec'), fieldNamed(root, 'status')];
  const others =
    root.is === 'object' ? root.fields.filter(({ name }) => !OF_EVERY_OBJECT.includes(name)) : [];
  const [hasSpec, hasStatus] = [isWorkload || spec, isWorkload || status];
  const options = `version: ${quoted(version)}${installedBy === 'owner' ? ", installedBy: 'owner'" : ''}`;
  const object = [
    ...docComment(typeof description === 'string' ? description : ''),
    `export interface ${kind} extends sdk.KubeObject {`,
    // The core hands a plugin `{}` in place of a workload's missing spec.
    ...(hasSpec ? [`  spec${isWorkload || spec?.isRequired ? '' : '?'}: ${kind}Spec;`] : []),
    ...(hasStatus ? [`  status?: ${kind}Status;`] : []),
    ...membersOf(others, '  '),
    '}',
  ];
  return [
    `// These types were generated from crd.json. When that changes, change them to match.
import { resourceFromCrd } from '@coxswain/sdk';
import type * as sdk from '@coxswain/sdk';
import crd from './crd.json' with { type: 'json' };`,
    `export const resource = resourceFromCrd<${kind}>(crd, { ${options} });`,
    object.join('\n'),
    ...(hasSpec ? [declarationOf(`${kind}Spec`, spec)] : []),
    ...(hasStatus ? [declarationOf(`${kind}Status`, status)] : []),
  ]
    .map((part) => `${part}\n`)
    .join('\n');
}

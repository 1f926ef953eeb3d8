import { clone } from '@coxswain/sdk';
import type { Finding, Manifest, Resource } from '@coxswain/sdk';
import { firstFindings } from '../../../plugin/first-findings.ts';
import type { JsonSchema } from '../../../plugin/json-schema.ts';
import { resolveSchema } from '../resolve.ts';
import { findDuplicates } from './duplicates.ts';
import { checkName, withGeneratedName, withObjectFields } from './metadata.ts';
import { normalize } from './normalize.ts';
import { checkRules } from './rules.ts';
import { compileStructure } from './structure.ts';

export interface SchemaResult {
  /** As the API server would store it: with defaults, and without unknown fields, nulls or a status. */
  object: Manifest;
  /** Why a create with strict field validation would be refused. A `Warning` names a rule that was not checked. */
  findings: Finding[];
}

/** Changes an object in place, as a mutating webhook would. It is not yet known to be well formed. */
export type Mutation = (draft: Manifest) => void;

interface Prepared {
  schema: JsonSchema;
  checkStructure: (object: unknown) => Finding[];
}

const prepared = new WeakMap<Resource, Prepared>();

async function prepare(resource: Resource): Promise<Prepared> {
  const schema = withObjectFields(await resolveSchema(resource));
  const result = { schema, checkStructure: compileStructure(schema) };
  prepared.set(resource, result);
  return result;
}

export async function simulateCreate(
  resource: Resource,
  manifest: Manifest,
  mutate?: Mutation,
): Promise<SchemaResult> {
  const { schema, checkStructure } = prepared.get(resource) ?? (await prepare(resource));
  const object = clone(manifest);
  const unknownFields = normalize(schema, object);
  if (mutate) {
    mutate(object);
    // What a webhook adds is defaulted too, and pruned without complaint.
    normalize(schema, object);
  }
  if (resource.status) delete object.status;

  // The validators know plain numbers only, and not the long integers that are kept digit for digit.
  const plain = JSON.parse(JSON.stringify(object)) as Manifest;
  const malformed = checkStructure(plain);
  return {
    object,
    findings: [unknownFields, malformed.length > 0 ? malformed : checkContent(schema, plain)].flatMap(
      firstFindings,
    ),
  };
}

/** The checks that rely on the types being right. */
function checkContent(schema: JsonSchema, object: Manifest): Finding[] {
  const badName = checkName(object);
  // A rule may read the name.
  if (badName.length > 0) return badName;
  return [...findDuplicates(schema, object), ...checkRules(schema, withGeneratedName(object))];
}

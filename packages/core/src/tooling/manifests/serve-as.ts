import { apiVersionOf, clone } from '@coxswain/sdk';
import type { Manifest, Resource } from '@coxswain/sdk';
import type { JsonSchema } from '../../plugin/json-schema.ts';
import { convert } from '../../plugin/versions.ts';
import { withObjectFields } from './apply/metadata.ts';
import { normalize } from './apply/normalize.ts';
import { resolveSchema } from './resolve.ts';

const schemas = new WeakMap<Resource, JsonSchema>();

/** An object as the API server would serve it in one version of its kind, and the fields that it loses there. */
export async function serveAs(
  hub: Resource,
  stored: Manifest,
  version = hub,
): Promise<{ object: Manifest; dropped: string[] }> {
  const schema = schemas.get(version) ?? withObjectFields(await resolveSchema(version));
  schemas.set(version, schema);
  // No CRD describes an object's own metadata.
  const { metadata, ...content } = convert(hub, stored, apiVersionOf(version));
  const object = clone(content);
  const dropped = normalize(schema, object).map(({ field }) => field);
  return { object: { ...object, metadata }, dropped };
}

import { clone, getKey, KUBERNETES_TYPE } from '@coxswain/sdk';
import type { Resource } from '@coxswain/sdk';
import { amend } from './amendments.ts';
import { givenSchemaOf } from '../../plugin/crd.ts';
import { mapSubschemas } from '../../plugin/json-schema.ts';
import type { JsonSchema } from '../../plugin/json-schema.ts';
import { ownTypes } from './own-types.ts';

/** The whole schema of a resource, with the built-in types that it embeds filled in. */
export async function resolveSchema(resource: Resource): Promise<JsonSchema> {
  const given = givenSchemaOf(resource);
  if (given) return clone(given);

  // Loaded on demand, because a running operator never needs it.
  const stored = await import('./published-types.json', { with: { type: 'json' } });
  const publishedTypes = stored.default.types as Record<string, JsonSchema>;

  function builtInType(name: string): JsonSchema {
    const type = getKey(ownTypes, name) ?? getKey(publishedTypes, name);
    if (!type)
      throw new Error(
        `The schema of ${resource.kind} embeds "${name}", which is not a known Kubernetes type`,
      );
    return amend(name, type);
  }

  function resolve({ [KUBERNETES_TYPE]: name, ...keywords }: JsonSchema): JsonSchema {
    return mapSubschemas(name === undefined ? keywords : { ...builtInType(name), ...keywords }, resolve);
  }

  // The copy shares nothing with the definitions and leaves the schema builder's symbols behind.
  return clone(resolve(rootSchema(resource)));
}

function rootSchema({ description, root, spec, status }: Resource): JsonSchema {
  return {
    description,
    ...root,
    type: 'object',
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec,
      ...(status && { status }),
    },
  };
}

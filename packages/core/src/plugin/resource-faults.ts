// What can be wrong with a resource beyond the types of its fields. Each fault reads `field: cause; fix`.
import { getKey, getPath, qualifiedPluralOf } from '@coxswain/sdk';
import type { Plugin, Resource, Scale } from '@coxswain/sdk';
import { givenSchemaOf, resourcesOf } from './crd.ts';
import type { JsonSchema } from './json-schema.ts';
import { schemaOfKey } from './schema-walk.ts';

/** Why a kind from `resourceFromCrd` cannot be a workload. The declaration may have any shape. */
export function givenCrdFault(declaration: unknown): string | undefined {
  if (!Array.isArray(getPath(declaration, ['resource', 'crd', 'spec', 'versions']))) return undefined;
  const { resource } = declaration as Plugin;
  const root = givenSchemaOf(resource);
  const fault = (cause: string, fix: string): string =>
    `resource: ${qualifiedPluralOf(resource)} cannot be a workload, since ${cause}; ${fix}, or list it under companions`;
  if (resource.clusterScoped)
    return fault('it is cluster-scoped and a workload lives in a namespace', 'choose a namespaced kind');
  const lacking = ['spec', 'status'].find(
    (field) => !root?.['x-kubernetes-preserve-unknown-fields'] && !getKey(root?.properties, field),
  );
  if (lacking) return fault(`the schema of ${resource.version} has no ${lacking}`, 'add one to the CRD');
  if (!resource.status)
    return fault(
      `${resource.version} has no status subresource`,
      'add subresources: { status: {} } to the CRD',
    );
  return undefined;
}

const SCALE_PATHS: Record<keyof Scale, { roots: string[]; type: string; builder: string }> = {
  specReplicasPath: { roots: ['spec'], type: 'integer', builder: 'int32' },
  statusReplicasPath: { roots: ['status'], type: 'integer', builder: 'int32' },
  labelSelectorPath: { roots: ['status', 'spec'], type: 'string', builder: 'string' },
};

/** Whether a value of this type survives at the path. What a built-in type holds is not known here. */
function keeps(schema: JsonSchema | undefined, [step, ...rest]: string[], type: string): boolean {
  if (!schema) return false;
  if (step === undefined) return schema.type === type;
  if (schema['x-coxswain-type']) return true;
  const inner = schemaOfKey(schema, step);
  return inner ? keeps(inner, rest, type) : schema['x-kubernetes-preserve-unknown-fields'] === true;
}

/** The API server takes a path that leads nowhere, and `kubectl scale` then succeeds and changes nothing. */
function scaleFault({ scale, spec, status, crd }: Resource): string | undefined {
  if (!scale || crd) return undefined;
  const schema = { properties: { spec, status } } as JsonSchema;
  for (const [field, { roots, type, builder }] of Object.entries(SCALE_PATHS)) {
    const path: unknown = scale[field as keyof Scale];
    if (path === undefined && field === 'labelSelectorPath') continue;
    if (typeof path !== 'string' || !roots.some((root) => path.startsWith(`.${root}.`))) {
      const starts = roots.map((root) => `".${root}."`).join(' or ');
      return `scale.${field}: must be a path that starts with ${starts}, not ${JSON.stringify(path)}`;
    }
    if (!keeps(schema, path.split('.').slice(1), type))
      return `scale.${field}: ${JSON.stringify(path)} is not of type ${type} in the schema; add it with schema.${builder}()`;
  }
  return undefined;
}

/** The first fault in the resources of a declaration whose fields have the right types. */
export function resourceFault(plugin: Plugin): string | undefined {
  for (const resource of resourcesOf(plugin)) {
    const index = plugin.companions?.findIndex(({ kind }) => kind === resource);
    const field = resource === plugin.resource ? 'resource' : `companions[${index}].kind`;
    const fault = scaleFault(resource);
    if (fault) return `${field}.${fault}`;
  }
  return undefined;
}

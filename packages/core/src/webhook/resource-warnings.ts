// A CRD accepts requests that Kubernetes later refuses in a Job or a pod, where the workload's owner does not look.
import {
  getPath,
  isJsonObject,
  isResource,
  jobs,
  KUBERNETES_TYPE,
  parseQuantity,
  pods,
  schema,
} from '@coxswain/sdk';
import type { ApiKind, Finding, Quantity } from '@coxswain/sdk';
import { walk } from '../plugin/schema-walk.ts';
import type { JsonSchema } from '../plugin/json-schema.ts';
import { isSameKind } from '../plugin/owned-children.ts';

const MAX_WARNINGS = 10;

const resources = schema.kubernetes('ResourceRequirements');
const containers = schema.list(schema.partial({ resources }));
const podSpec = schema.partial({ resources, initContainers: containers, containers });
const podTemplate = schema.partial({ spec: podSpec });
const jobSpec = schema.partial({ template: podTemplate });

/** Where the built-in types keep requests and limits. */
const OUTLINES = new Map<string | undefined, JsonSchema>([
  ['PodTemplateSpec', podTemplate],
  ['JobTemplateSpec', schema.partial({ spec: jobSpec })],
]);

/** Warns of the requests in an object's spec that do not fit their limits. The spec may have any shape. */
export function resourceWarnings(kind: ApiKind, object: object): Finding[] {
  const warnings: Finding[] = [];
  let more = 0;
  for (const warning of misfitsIn(specSchemaOf(kind), getPath(object, ['spec']), 'spec')) {
    if (warnings.length < MAX_WARNINGS) warnings.push(warning);
    else more++;
  }
  if (more > 0)
    warnings.push({ type: 'Warning', field: '', message: `${more} more requests do not fit their limits` });
  return warnings;
}

function specSchemaOf(kind: ApiKind): JsonSchema {
  if (isSameKind(kind, jobs)) return jobSpec;
  if (isSameKind(kind, pods)) return podSpec;
  return isResource(kind) ? kind.spec : {};
}

function* misfitsIn(root: JsonSchema, spec: unknown, prefix: string): Generator<Finding> {
  for (const {
    schema: { [KUBERNETES_TYPE]: type },
    value,
    field,
  } of walk(root, spec, prefix)) {
    const outline = OUTLINES.get(type);
    if (outline) yield* misfitsIn(outline, value, field);
    const requests = type === 'ResourceRequirements' ? getPath(value, ['requests']) : undefined;
    if (!isJsonObject(requests)) continue;
    for (const [name, request] of Object.entries(requests)) {
      const message = misfitOf(
        name,
        request as Quantity,
        getPath(value, ['limits', name]) as Quantity | undefined,
      );
      if (message) yield { type: 'Warning', field: `${field}.requests[${name}]`, message };
    }
  }
}

function misfitOf(name: string, request: Quantity, limit: Quantity | undefined): string | undefined {
  const [requested, allowed] = [parseQuantity(request)?.nanos, parseQuantity(limit)?.nanos];
  if (requested === undefined) return undefined;
  if (canOvercommit(name)) {
    const isAbove = allowed !== undefined && requested > allowed;
    return isAbove
      ? `${request} is above the limit of ${limit}, and Kubernetes refuses such a pod`
      : undefined;
  }
  const rule = 'and Kubernetes refuses a pod whose limit for this resource does not equal its request';
  if (allowed === undefined) return `has no limit beside it, ${rule}`;
  return requested === allowed ? undefined : `${request} differs from the limit of ${limit}, ${rule}`;
}

/** Huge pages and extended resources, such as GPUs, cannot be. */
function canOvercommit(name: string): boolean {
  return !name.startsWith('hugepages-') && (!name.includes('/') || name.includes('kubernetes.io/'));
}

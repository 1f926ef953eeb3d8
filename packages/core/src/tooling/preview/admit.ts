import { apiVersionOf, clone, equalJson, getPath } from '@coxswain/sdk';
import type { AnyPlugin, Context, Finding, KubeObject, Manifest, Resource } from '@coxswain/sdk';
import { firstFindings, MAX_FINDINGS } from '../../plugin/first-findings.ts';
import { givenVersionOf } from '../../plugin/crd.ts';
import { isSameKind } from '../../plugin/owned-children.ts';
import { convert, servedVersionsOf } from '../../plugin/versions.ts';
import { pluginVerdictOn } from '../../webhook/verdict.ts';
import { webhooksOf, type Webhook } from '../../webhook/webhooks.ts';
import { applySchema, type SchemaResult } from '../manifests/index.ts';
import { serveAs } from '../manifests/serve-as.ts';
import { isWorkloadError } from '../../plugin/problems.ts';
import { messageOf } from '../../base/errors.ts';
import { checkLabels } from './built-in-rules.ts';
import { isOfKind } from '../offline.ts';

export interface Judges {
  plugins: readonly AnyPlugin[];
  contextOf(plugin: AnyPlugin): Context;
}

const LEADING_FIELD = /^((?:spec|metadata)\S*): (.*)$/s;
const NEXT_FIELD = /; (?=(?:spec|metadata)\S*: )/;

export function isFault({ type }: Finding): boolean {
  return type !== 'Warning';
}

/** A message that starts with a field, as `spec.replicas: must be…` does, becomes a finding about that field. */
export function findingFrom(type: Finding['type'], text: string): Finding {
  const [, field = '', message = text] = LEADING_FIELD.exec(text) ?? [];
  return { type, field, message };
}

/** One `WorkloadError` may list several fields. */
export function failuresOf(error: unknown, { name }: AnyPlugin): Finding[] {
  const text = isWorkloadError(error) ? error.message : `the ${name} plugin failed: ${messageOf(error)}`;
  return text.split(NEXT_FIELD, MAX_FINDINGS).map((part) => findingFrom('Invalid', part));
}

/** A plugin's `validate` is promised the types and the required fields of its schema. */
function breaksShape({ type, message }: Finding): boolean {
  return type === 'Required' || message.startsWith('must be of type');
}

function isSentTo({ annotation, objectSelector }: Webhook, object: unknown): boolean {
  if (annotation !== undefined && getPath(object, ['metadata', 'annotations', annotation]) === undefined)
    return false;
  return (objectSelector?.matchExpressions ?? []).every(({ key, operator, values = [] }) => {
    const label = getPath(object, ['metadata', 'labels', key]);
    const isListed = values.some((value) => value === label);
    const exists = label !== undefined;
    return { In: isListed, NotIn: !isListed, Exists: exists, DoesNotExist: !exists }[operator];
  });
}

async function validate(webhook: Webhook, object: KubeObject, context: Context): Promise<Finding[]> {
  const request = { uid: '', operation: 'CREATE', namespace: object.metadata.namespace, object };
  const { refusal, warnings = [] } = await pluginVerdictOn(request, webhook, (run) =>
    Promise.resolve(run(context)),
  );
  const causes = refusal ? (refusal.details?.causes ?? [{ field: '', message: refusal.message }]) : [];
  return [
    ...causes.map(({ field, message }): Finding => ({ type: 'Invalid', field, message })),
    ...warnings.map((warning) => findingFrom('Warning', warning)),
  ];
}

/** The API server converts an object for a mutating webhook, and back only if that changed it. */
function mutateInHub(hub: Resource, draft: Manifest, mutate: (draft: Manifest) => void): void {
  if (isOfKind(draft, hub)) return mutate(draft);
  const inHub = convert(hub, draft, apiVersionOf(hub));
  const before = clone(inHub);
  mutate(inHub);
  if (equalJson(before, inHub)) return;
  const back = convert(hub, inHub, draft.apiVersion);
  for (const key of Object.keys(draft)) Reflect.deleteProperty(draft, key);
  Object.assign(draft, back);
}

function deprecationOf(hub: Resource, version: Resource): Finding[] {
  const given = givenVersionOf(version);
  const message = given?.deprecated
    ? (given.deprecationWarning ?? `${apiVersionOf(version)} is deprecated`)
    : hub.otherVersions?.find(({ resource }) => resource === version)?.deprecationWarning;
  return message === undefined ? [] : [{ type: 'Warning', field: 'apiVersion', message }];
}

/**
 * Takes a new object through its CRD and the plugins' webhooks, in the API server's order. One that is admitted
 * comes back in the version of `resource`, whichever it was written in.
 */
export async function admit(resource: Resource, manifest: Manifest, routes: Judges): Promise<SchemaResult> {
  const version = servedVersionsOf(resource).find((each) => isOfKind(manifest, each)) ?? resource;
  const webhooks = routes.plugins.flatMap((plugin) =>
    webhooksOf(plugin)
      .filter(
        ({ kind, operations }) =>
          isSameKind(kind, resource) && kind.version === resource.version && operations.includes('CREATE'),
      )
      .map((webhook) => ({ plugin, webhook })),
  );
  const { mutating = [], validating = [] } = Object.groupBy(webhooks, ({ webhook }) => webhook.phase);

  const refusals: Finding[] = [];
  const { object: written, findings } = await applySchema(version, manifest, (draft) => {
    for (const { plugin, webhook } of mutating) {
      if (!isSentTo(webhook, draft)) continue;
      try {
        mutateInHub(resource, draft, (inHub) => {
          inHub.spec ??= {};
          webhook.admission.defaults?.(inHub as KubeObject, routes.contextOf(plugin));
        });
      } catch (error) {
        refusals.push(...failuresOf(error, plugin));
      }
    }
  });
  findings.push(...firstFindings(checkLabels(written)), ...deprecationOf(resource, version));
  // `defaults` may have tripped over the same fault, which the schema names better.
  if (findings.some(breaksShape)) return { object: written, findings };

  let object = written;
  try {
    if (version !== resource) ({ object } = await serveAs(resource, written));
  } catch (error) {
    return { object, findings: [...findings, { type: 'Invalid', field: '', message: messageOf(error) }] };
  }

  for (const { plugin, webhook } of validating) {
    if (!isSentTo(webhook, object)) continue;
    const verdict = validate(webhook, object as KubeObject, routes.contextOf(plugin));
    refusals.push(...(await verdict.catch((error: unknown) => failuresOf(error, plugin))));
  }
  const refused = new Set(findings.filter(isFault).map(({ field }) => field));
  return {
    object,
    findings: [...findings, ...refusals.filter(({ field }) => !field || !refused.has(field))],
  };
}

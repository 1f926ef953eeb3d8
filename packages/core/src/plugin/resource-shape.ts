import { dns1035LabelFault, dns1123SubdomainFault, isJsonObject } from '@coxswain/sdk';
import type { ChildKind, OtherVersion, Resource, Scale } from '@coxswain/sdk';
import * as box from '@sinclair/typebox';
import {
  callable,
  exactly,
  flag,
  having,
  hook,
  listOf,
  must,
  named,
  object,
  oneOf,
  optional,
  text,
} from './checks.ts';
import { lifecycle, podRecognition } from './kind-shape.ts';

export function groupFault(group: string): string | undefined {
  return (
    dns1123SubdomainFault(group) ?? (group.includes('.') ? undefined : 'use a domain, such as example.com')
  );
}

export function kindFault(kind: string): string | undefined {
  return /^[A-Z][A-Za-z0-9]{0,58}$/.test(kind)
    ? undefined
    : 'start with a capital, and use at most 59 letters and digits';
}

const objectSchema = must(
  'the result of schema.object() or schema.partial()',
  (value) => isJsonObject(value) && value.type === 'object',
);

export const otherVersions = optional(
  listOf(
    exactly<OtherVersion>({
      resource: having(
        { version: named(dns1035LabelFault), spec: objectSchema },
        'the result of defineResource()',
      ),
      toHub: callable,
      fromHub: callable,
      storage: optional(flag),
      served: optional(flag),
      deprecationWarning: optional(text),
    }),
  ),
);

export const resource = exactly<Omit<Resource & ChildKind, 'objectType'>>(
  {
    group: named(groupFault),
    version: named(dns1035LabelFault),
    kind: named(kindFault),
    plural: named(dns1035LabelFault),
    clusterScoped: optional(box.Literal(false, { expected: 'false, since a workload lives in a namespace' })),
    description: optional(text),
    shortNames: optional(listOf(named(dns1035LabelFault))),
    categories: optional(listOf(named(dns1035LabelFault))),
    spec: objectSchema,
    status: objectSchema,
    root: optional(object),
    columns: optional(
      listOf(
        having({ name: text, type: oneOf('string', 'integer', 'number', 'boolean', 'date'), jsonPath: text }),
      ),
    ),
    scale: optional(
      exactly<Scale>({ specReplicasPath: text, statusReplicasPath: text, labelSelectorPath: optional(text) }),
    ),
    otherVersions,
    crd: optional(object),
    installedBy: optional(oneOf('plugin', 'owner')),
    // A resource may also be another plugin's child kind.
    lifecycle,
    templates: hook,
    isFinished: hook,
    pods: podRecognition,
    countPods: hook,
    optional: optional(flag),
    deletion: optional(oneOf('Foreground', 'Background')),
  },
  'the result of defineResource()',
);

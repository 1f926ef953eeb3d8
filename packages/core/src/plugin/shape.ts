import { dns1035LabelFault, dns1123LabelFault, dns1123SubdomainFault, isJsonObject } from '@coxswain/sdk';
import type { Admission, Companion, EventStyle, Plugin, Propagation, Resource } from '@coxswain/sdk';
import type { ChildKind, Suspension, Workload } from '@coxswain/sdk';
import * as box from '@sinclair/typebox';
import { callable, configured, exactly, faultIn, flag, having, listOf, mapOf } from './checks.ts';
import { must, named, oneOf, text } from './checks.ts';

const optional = box.Optional;
const object = having({});
const hook = optional(callable);
const milliseconds = optional(box.Number({ minimum: 0, expected: 'a number that is not negative' }));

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

const lifecycle = optional(
  having({ controllerLagMs: milliseconds, nameReuseDelayMs: milliseconds, reportsSuspended: hook }),
);

const resource = exactly<Omit<Resource & ChildKind, 'objectType'>>(
  {
    group: named(groupFault),
    version: named(dns1035LabelFault),
    kind: named(kindFault),
    plural: named(dns1035LabelFault),
    clusterScoped: optional(box.Literal(false, { expected: 'false, since a workload lives in a namespace' })),
    description: optional(text),
    shortNames: optional(listOf(named(dns1035LabelFault))),
    spec: objectSchema,
    status: objectSchema,
    root: optional(object),
    columns: optional(
      listOf(having({ name: text, type: oneOf('string', 'integer', 'boolean', 'date'), jsonPath: text })),
    ),
    // A resource may also be another plugin's child kind.
    lifecycle,
    templates: hook,
    isFinished: hook,
    optional: optional(flag),
    deletion: optional(oneOf('Foreground', 'Background')),
  },
  'the result of defineResource()',
);

const kind = having(
  { group: text, version: text, kind: text, plural: text, lifecycle },
  'a kind, such as jobs from the sdk',
);

const admission = exactly<Admission>({
  defaults: hook,
  validate: hook,
  refusal: optional(oneOf('Invalid', 'Forbidden')),
  mutating: optional(object),
  validating: optional(object),
});

const reaches = optional(listOf(oneOf('children', 'pods')));

const owns = listOf(kind, 'a list of child kinds, such as [jobs]');
const reads = listOf(having({ kind }, 'the result of defineLookup()'));

const plugin = exactly<Plugin>({
  contractVersion: box.Integer({ expected: 'a whole number' }),
  resource,
  name: named(dns1123LabelFault),
  owns: configured(owns),
  reads: optional(configured(reads)),
  admission: optional(admission),
  suspension: exactly<Suspension<Workload>>(
    {
      field: text,
      podTemplates: hook,
      liveEdits: optional(oneOf('restart', 'defer')),
      queuedThroughChild: optional(flag),
    },
    "an object such as { field: 'spec.suspend' }",
  ),
  propagation: optional(exactly<Propagation>({ labels: reaches, annotations: reaches })),
  children: callable,
  status: callable,
  decide: hook,
  isFinished: hook,
  cleanup: hook,
  expiresAt: hook,
  isManagedElsewhere: hook,
  recognizes: hook,
  announce: hook,
  effects: hook,
  evictsPods: optional(flag),
  events: optional(
    exactly<EventStyle>({
      component: optional(text),
      api: optional(oneOf('v1', 'events.k8s.io/v1')),
      action: optional(text),
      reasonFor: hook,
    }),
  ),
  metrics: optional(mapOf(having({ type: oneOf('counter', 'gauge', 'leader'), help: text }))),
  settings: optional(object),
  validateSettings: hook,
  featureGates: optional(mapOf(flag)),
  companions: optional(
    listOf(
      exactly<Companion>({ kind, admission: optional(admission), retiredFinalizers: optional(listOf(text)) }),
    ),
  ),
  services: optional(
    configured(listOf(having({ name: text, port: box.Integer({ expected: 'a port' }), handle: callable }))),
  ),
  userAccess: optional(object),
  replaces: optional(having({ namespaces: optional(listOf(named(dns1123LabelFault))) })),
  stock: hook,
});

/** Gives the first fault in a value, as `field: cause`. */
type Check = (value: unknown, field: string) => string | undefined;

export const pluginShape: Check = (value, field) => faultIn(plugin, value, field);
export const ownsShape: Check = (value, field) => faultIn(owns, value, field);
export const readsShape: Check = (value, field) => faultIn(reads, value, field);

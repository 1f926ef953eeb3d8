import { dns1123LabelFault } from '@coxswain/sdk';
import type {
  Admission,
  Companion,
  EventStyle,
  Plugin,
  Propagation,
  Suspension,
  Workload,
} from '@coxswain/sdk';
import type { Action, Failures, Finalize, Probe } from '@coxswain/sdk';
import * as box from '@sinclair/typebox';
import { callable, configured, exactly, faultIn, flag, having, hook, listOf, mapOf } from './checks.ts';
import { named, object, oneOf, optional, text } from './checks.ts';
import { kind } from './kind-shape.ts';
import { permissions } from './permissions-shape.ts';
import { resource } from './resource-shape.ts';

const admission = exactly<Admission>({
  defaults: hook,
  validate: hook,
  refusal: optional(oneOf('Invalid', 'Forbidden')),
  mutating: optional(object),
  validating: optional(object),
});

const reaches = optional(listOf(oneOf('children', 'pods')));

const duration = (minimum: number): box.TSchema =>
  optional(box.Number({ minimum, expected: `a number of milliseconds, at least ${minimum}` }));
const timeoutMs = duration(1);

const owns = listOf(kind, 'a list of child kinds, such as [jobs]');
const reads = listOf(having({ kind }, 'the result of defineLookup()'));

const plugin = exactly<Plugin>({
  contractVersion: box.Integer({ expected: 'a whole number' }),
  resource,
  name: named(dns1123LabelFault),
  owns: configured(owns),
  reads: optional(configured(reads)),
  permissions: optional(configured(permissions)),
  admission: optional(admission),
  suspension: exactly<Suspension<Workload>>(
    {
      field: text,
      podTemplates: hook,
      liveEdits: optional(oneOf('restart', 'defer')),
      queuedThroughChild: optional(flag),
      queuedAsPodSets: optional(flag),
    },
    "an object such as { field: 'spec.suspend' }",
  ),
  propagation: optional(exactly<Propagation>({ labels: reaches, annotations: reaches })),
  children: callable,
  podSets: hook,
  podSelector: optional(text),
  status: callable,
  decide: hook,
  isFinished: hook,
  failures: optional(
    exactly<Failures<Workload>>({ policy: hook, fail: hook, restarts: hook, progress: hook }),
  ),
  cleanup: hook,
  expiresAt: hook,
  isManagedElsewhere: hook,
  recognizes: hook,
  announce: hook,
  announceExpiry: hook,
  effects: hook,
  evictsPods: optional(flag),
  events: optional(
    exactly<EventStyle>({
      component: optional(text),
      api: optional(oneOf('v1', 'events.k8s.io/v1')),
      action: optional(text),
      reportsWrites: optional(flag),
      reasonFor: hook,
    }),
  ),
  metrics: optional(mapOf(having({ type: oneOf('counter', 'gauge', 'leader'), help: text }))),
  probes: optional(
    listOf(
      exactly<Probe>(
        { name: text, everyMs: duration(100), timeoutMs, read: callable },
        'the result of defineProbe()',
      ),
    ),
  ),
  actions: optional(
    mapOf(exactly<Action<Workload>>({ when: callable, run: callable, occasion: hook, timeoutMs })),
  ),
  finalize: optional(exactly<Finalize<Workload>>({ run: callable, timeoutMs, giveUpAfterMs: duration(0) })),
  settings: optional(object),
  validateSettings: hook,
  configureResource: hook,
  extensionPoints: optional(mapOf(callable)),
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
  replaces: optional(
    having({
      namespaces: optional(listOf(named(dns1123LabelFault))),
      pods: optional(having({ labelSelector: text, serves: hook })),
    }),
  ),
  stock: hook,
});

/** Gives the first fault in a value, as `field: cause`. */
type Check = (value: unknown, field: string) => string | undefined;

export const pluginShape: Check = (value, field) => faultIn(plugin, value, field);
export const ownsShape: Check = (value, field) => faultIn(owns, value, field);
export const readsShape: Check = (value, field) => faultIn(reads, value, field);

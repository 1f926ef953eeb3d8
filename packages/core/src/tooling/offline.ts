import { hash } from 'node:crypto';
import {
  apiVersionOf,
  controllerUidOf,
  type AnyPlugin,
  type ApiKind,
  type Context,
  type KubeObject,
  type Lookup,
  type Manifest,
  type Observed,
  type OperatorAddress,
  type Problem,
  type Workload,
} from '@coxswain/sdk';
import { activate, type PluginOverrides } from '../plugin/active-plugin.ts';
import { trimmed } from '../controller/lookup-watch.ts';
import { describeChildren } from '../plugin/children.ts';
import { observedFrom } from '../plugin/observed.ts';
import { OwnedChildren } from '../plugin/owned-children.ts';
import { planMissingChild } from '../plan/plan-child.ts';
import { subjectOf, withSpec } from '../plan/input.ts';

/** A cluster, given as plain lists. */
export interface OfflineWorld extends PluginOverrides {
  /** Taken as the workload's own, whatever their owner references say. */
  children?: readonly KubeObject[];
  /** Everything else: what look-ups find, and children by their owner references. */
  objects?: readonly KubeObject[];
  now?: Date;
  problems?: readonly Problem[];
  operator?: OperatorAddress;
  /** Told of each look-up that is read, so that a caller can fetch what `objects` lacks and ask again. */
  onLookup?: (lookup: Lookup) => void;
}

function isOfKind(object: KubeObject, kind: ApiKind): boolean {
  return object.kind === kind.kind && object.apiVersion === apiVersionOf(kind);
}

function visibleIn(world: OfflineWorld, kind: ApiKind, namespace: string): KubeObject[] {
  return (world.objects ?? []).filter(
    (object) =>
      isOfKind(object, kind) &&
      (kind.clusterScoped || (object.metadata.namespace || namespace) === namespace),
  );
}

/** What a plugin's admission functions see, with no cluster. */
export function offlineContext(plugin: AnyPlugin, namespace: string, world: OfflineWorld = {}): Context {
  const { configuration, reads } = activate(plugin, world);
  const find = <T extends KubeObject>(lookup: Lookup<T>): T[] => {
    if (!reads.includes(lookup))
      throw new Error(`the look-up of ${lookup.kind.plural} is not in the plugin's reads`);
    world.onLookup?.(lookup);
    return visibleIn(world, lookup.kind, namespace).map((object) => trimmed(lookup, object) as T);
  };
  return {
    ...configuration,
    now: world.now ?? new Date(),
    operator: world.operator ?? { namespace: 'coxswain-system', serviceName: 'coxswain' },
    get: (lookup, name) => find(lookup).find((object) => object.metadata.name === name),
    list: (lookup, key) => find(lookup).filter((object) => lookup.groupBy?.(object) === key),
  };
}

/** What a plugin sees in a pass, with no cluster. Its random bytes are fixed, so they are no secret. */
export function offlineObserved(plugin: AnyPlugin, workload: Workload, world: OfflineWorld = {}): Observed {
  const active = activate(plugin, world);
  const { namespace, uid } = workload.metadata;
  const isOwned = (object: KubeObject): boolean => (controllerUidOf(object) ?? false) === uid;
  return observedFrom({
    context: offlineContext(plugin, namespace, world),
    suspended: subjectOf(active, workload).suspended,
    owned: new OwnedChildren(active.owns, (kind) => [
      ...(world.children ?? []).filter((object) => isOfKind(object, kind)),
      ...visibleIn(world, kind, namespace).filter(isOwned),
    ]),
    problems: world.problems ?? [],
    borrowed: (kind, name) =>
      visibleIn(world, kind, namespace).find((object) => object.metadata.name === name && !isOwned(object)),
    randomBytes: (length) => hash('shake256', `${uid}`, { outputEncoding: 'buffer', outputLength: length }),
  });
}

/**
 * The children that the operator would create now if none existed. `includeWaiting` adds those that are held
 * back, and those that a suspended workload would get once resumed. Throws what the plugin throws.
 */
export function renderChildren(
  plugin: AnyPlugin,
  workload: Workload,
  world: OfflineWorld & { includeWaiting?: boolean } = {},
): Manifest[] {
  return [...eachRenderedChild(plugin, workload, world)];
}

/** As `renderChildren`, but builds one child at a time, so that a caller can stop before memory runs out. */
export function* eachRenderedChild(
  plugin: AnyPlugin,
  workload: Workload,
  world: OfflineWorld & { includeWaiting?: boolean },
): Generator<Manifest> {
  const subject = subjectOf(activate(plugin, world), withSpec(workload));
  const { children } = describeChildren(subject, offlineObserved(plugin, subject.workload, world));
  const surroundings = { stranger: () => undefined, hasSettled: () => true };
  for (const described of children) {
    const child = world.includeWaiting ? { ...described, held: false } : described;
    const step =
      planMissingChild(subject, child, surroundings) ??
      (world.includeWaiting && planMissingChild({ ...subject, suspended: false }, child, surroundings));
    if (typeof step === 'object' && 'manifest' in step) yield step.manifest;
  }
}

import { MAX_CHILDREN, type Child } from './child.ts';
import { clone, isJsonObject } from './json.ts';
import type { Configuration, Observed } from './observed.ts';
import type { Plugin, Workload } from './plugin.ts';
import { holdsPods, podSetNameOf, podsIn, type PodSet } from './pod-set.ts';
import type { KubeObject, Metadata, PodSpec } from './wire.ts';

/** A bare Pod or a pod template, to be changed in place. */
export interface PodDraft {
  readonly metadata: Required<Metadata>;
  spec: PodSpec;
}

/** Whose pod it is, and how the operator was configured for the plugin. */
export interface PodContext<
  T extends Workload = Workload,
  Settings = unknown,
> extends Configuration<Settings> {
  readonly workload: T;
  /** The child that is the pod, or that holds its template. */
  readonly child: { readonly kind: string; readonly name: string };
  /** The template's name in that child, as its kind's `templates` gives it. Absent for a bare Pod. */
  readonly template?: string | undefined;
}

function editInPlace(pod: { metadata?: Metadata }, edit: (pod: PodDraft) => unknown): void {
  const metadata = (pod.metadata ??= {});
  metadata.labels ??= {};
  metadata.annotations ??= {};
  const result = edit(pod as PodDraft);
  if (result instanceof Promise) {
    // The error below says what to mend. A rejection that nobody awaits would end the process.
    result.catch(() => undefined);
    throw new Error('the function given to withPods cannot be async');
  }
  if (result !== pod && isJsonObject(result) && isJsonObject(result.spec))
    throw new Error('the function given to withPods must change the pod in place, and not return another');
  for (const map of ['labels', 'annotations'] as const) {
    if (Object.keys(metadata[map] ?? {}).length === 0) Reflect.deleteProperty(metadata, map);
  }
  if (Object.keys(pod.metadata).length === 0) delete pod.metadata;
}

function withEditedPods(child: Child, edit: (pod: PodDraft, template?: string) => unknown): Child {
  if (!holdsPods(child.kind)) return child;
  return {
    ...child,
    build(inherited) {
      // A body may share parts with the workload, which is frozen, and one template may stand in several places.
      const body = clone(child.build(inherited));
      body.metadata ??= {};
      for (const { pod, template } of podsIn(child.kind, body as KubeObject)) {
        if (isJsonObject(pod.spec)) editInPlace(pod, (draft) => edit(draft, template));
      }
      return body;
    },
  };
}

type Owner = Pick<PodContext, 'child' | 'template'>;

/** For each pod set, the first child that has pods of it. Only a child that names no set has to be built for that. */
function ownersOf(sets: readonly PodSet[], children: Iterable<Child>): Map<string, Owner> {
  const names = sets.map(({ name }) => name);
  const owners = new Map<string, Owner>();
  for (const each of Iterator.from(children).take(MAX_CHILDREN)) {
    if (!holdsPods(each.kind) || owners.has(each.podSet ?? '')) continue;
    const body = { metadata: {}, ...each.build({ pods: {}, podSet: {} }) } as KubeObject;
    for (const { template } of podsIn(each.kind, body)) {
      const name = podSetNameOf(each, template, names);
      const child = { kind: each.kind.kind, name: each.name };
      if (name !== undefined && !owners.has(name)) owners.set(name, { child, template });
    }
    if (owners.size === names.length) break;
  }
  return owners;
}

/**
 * The plugin, with `edit` called on each bare Pod and each pod template of its children as they are built. It
 * must be pure. Running Jobs and Pods are left as they are. A child with a `scale` lifecycle, such as a
 * Deployment or a StatefulSet, takes a changed template as an edit, and replaces its pods.
 */
export function withPods<T extends Workload, Settings>(
  plugin: Plugin<T, Settings>,
  edit: (pod: PodDraft, context: PodContext<T, Settings>) => void,
): Plugin<T, Settings> {
  // A sidecar that is missing from the pod sets would run outside the workload's quota.
  const podSets = (workload: T, observed: Observed<Settings>): PodSet[] => {
    const { settings, gates } = observed;
    const sets = [...(plugin.podSets?.(workload, observed) ?? [])];
    const owners = ownersOf(sets, plugin.children(workload, observed));
    return sets.map((set) => {
      const owner = owners.get(set.name) ?? { child: { kind: 'PodSet', name: set.name } };
      const template = clone(set.template);
      if (template.spec) editInPlace(template, (pod) => edit(pod, { workload, settings, gates, ...owner }));
      return { ...set, template };
    });
  };
  return {
    ...plugin,
    ...(plugin.podSets && { podSets }),
    *children(workload, observed) {
      const { settings, gates } = observed;
      for (const described of plugin.children(workload, observed)) {
        const child = { kind: described.kind.kind, name: described.name };
        yield withEditedPods(described, (pod, template) =>
          edit(pod, { workload, settings, gates, child, template }),
        );
      }
    },
  };
}

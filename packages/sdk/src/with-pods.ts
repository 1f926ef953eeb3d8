import { pods } from './built-in-kinds.ts';
import type { ChildKind } from './child-kind.ts';
import type { Child } from './child.ts';
import { clone, getPath, isJsonObject } from './json.ts';
import type { Configuration } from './observed.ts';
import type { Plugin, Workload } from './plugin.ts';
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

type Found = [pod: unknown, template?: string];

function isBarePod({ group, kind }: ChildKind): boolean {
  return group === pods.group && kind === pods.kind;
}

function podsIn(kind: ChildKind, body: KubeObject): Found[] {
  if (isBarePod(kind)) return [[body]];
  const slots = (kind.templates?.(body) ?? []).filter((slot) => slot.of === 'pod');
  return slots.map(({ name, path }) => [getPath(body, path), name]);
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
  if (!isBarePod(child.kind) && !child.kind.templates) return child;
  return {
    ...child,
    build(inherited) {
      // A body may share parts with the workload, which is frozen, and one template may stand in several places.
      const body = clone(child.build(inherited));
      body.metadata ??= {};
      for (const [pod, template] of podsIn(child.kind, body as KubeObject)) {
        if (isJsonObject(pod) && isJsonObject(pod.spec)) editInPlace(pod, (draft) => edit(draft, template));
      }
      return body;
    },
  };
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
  return {
    ...plugin,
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

import { readFileSync } from 'node:fs';
import { apiVersionOf, clone } from '@coxswain/sdk';
import type { AnyPlugin, Manifest, PlacedTemplate, Plugin, Pod, Workload } from '@coxswain/sdk';
import { isSuspendable } from '@coxswain/sdk/internal';
import { parseAllDocuments } from 'yaml';
import { QUEUE_NAME } from '../kueue/admission.ts';

export interface ConformanceOptions<T extends Workload = Workload, Settings = unknown> {
  plugin: Plugin<T, Settings>;
  /**
   * A small workload that runs until its pods are ended, or a YAML file with one. Other objects, such as a
   * runtime, may stand beside it in the list or the file. Each run gets them in a namespace of its own.
   */
  sample: Manifest | readonly Manifest[] | string | URL;
  /** The plugins of the kinds that it creates. */
  beside?: readonly AnyPlugin[];
  /** By plugin name, as an operator takes them. */
  settings?: Readonly<Record<string, object>>;
  featureGates?: Readonly<Record<string, boolean>>;
  /**
   * The templates inside `workload` that a queue edits. It may add missing ones in place.
   * Default: the plugin's `suspension.podTemplates`, or the child's templates if it is queued through one.
   */
  queuedTemplates?(workload: T): readonly PlacedTemplate[];
  /** The pods whose success ends the workload, where others run until they are stopped. Default: all. */
  endsWith?(pod: Pod): boolean;
  /** The kind is a service, and has no outcome. It is then held to running on when its pods end. Default: false. */
  neverFinishes?: boolean;
  /**
   * Changes a running workload in place so that its Deployments and StatefulSets roll, as a new image would.
   * Default: it annotates the workload's pod templates.
   */
  edit?(workload: T): void;
  /**
   * What the test's own outside service holds for this workload, as JSON. A plugin with `actions` or `finalize`
   * needs it, so that a disturbed run can be compared with an undisturbed one.
   */
  outside?(workload: T): unknown;
  /** Tries the promises that stop and move Jobs once more, with Jobs that behave as on that Kubernetes. */
  alsoLike?: '1.36';
}

/** What is tested. */
export interface Subject extends Omit<ConformanceOptions, 'sample' | 'beside'> {
  /** The plugin itself comes first. */
  plugins: readonly Plugin[];
  workload: Manifest;
  /** What the workload needs beside it. */
  objects: readonly Manifest[];
}

/** Whether the suite plays a queue for it. One with no suspension runs from its creation. */
export function isQueued({ plugin }: Pick<Subject, 'plugin'>): boolean {
  return isSuspendable(plugin);
}

/** Whether the suite admits it through a Kueue Workload, and not by editing it. */
export function waitsForKueue({ plugin, workload }: Subject): boolean {
  return plugin.suspension.queuedAsPodSets === true && workload.metadata.labels?.[QUEUE_NAME] !== undefined;
}

export function subjectOf({ sample, beside = [], ...options }: ConformanceOptions): Subject {
  const { resource, name, suspension } = options.plugin;
  const manifests =
    typeof sample === 'string' || sample instanceof URL ? readSample(sample) : [sample].flat();
  const workloads = manifests.filter(
    ({ apiVersion, kind }) => kind === resource.kind && apiVersion === apiVersionOf(resource),
  );
  const [workload] = workloads;
  if (!workload || workloads.length > 1) {
    throw new Error(
      `sample: must hold one ${resource.kind} of ${apiVersionOf(resource)}, and holds ${workloads.length}`,
    );
  }
  if (!workload.metadata?.name) throw new Error(`sample: the ${resource.kind} needs metadata.name`);
  if (
    isQueued(options) &&
    !options.queuedTemplates &&
    !suspension.podTemplates &&
    !suspension.queuedThroughChild
  ) {
    throw new Error(
      `plugin ${name}: no queue could place its pods. Declare suspension.podTemplates or suspension.queuedThroughChild.`,
    );
  }
  if ((options.plugin.actions ?? options.plugin.finalize) && !options.outside)
    throw new Error(`plugin ${name}: it has actions or finalize, so give the option outside`);
  const unqueued = clone(workload);
  // Only one promise plays Kueue. In the others, a workload that names a queue would wait for ever.
  if (suspension.queuedAsPodSets) delete unqueued.metadata.labels?.[QUEUE_NAME];
  return {
    ...options,
    plugins: [options.plugin, ...(beside as Plugin[])],
    workload: unqueued,
    objects: manifests.filter((manifest) => manifest !== workload),
  };
}

function readSample(file: string | URL): Manifest[] {
  return parseAllDocuments(readFileSync(file, 'utf8')).flatMap((document) => {
    const [error] = document.errors;
    if (error) throw new Error(`sample: ${String(file)}: ${error.message}`);
    return (document.toJS() as Manifest | null) ?? [];
  });
}

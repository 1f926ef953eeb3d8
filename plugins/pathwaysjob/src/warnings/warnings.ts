import { jobSets, type JobSet } from '@coxswain/plugin-jobset';
import { WorkloadError } from '@coxswain/sdk';
import type { Child, Effect, Observed } from '@coxswain/sdk';
import { blueprintOf } from '../children/blueprint.ts';
import { children } from '../children/children.ts';
import { customComponent } from '../children/containers.ts';
import { DEFAULT_MAIN_CONTAINER } from '../resource.ts';
import type { PathwaysJob, PathwaysJobSpec } from '../resource.ts';
import type { PathwaysJobSettings } from '../settings.ts';
import { isFinished } from '../status/status.ts';
import { unappliedEdits } from './unapplied-edits.ts';

interface Describer {
  children(job: PathwaysJob, observed: Observed<PathwaysJobSettings>): Iterable<Child>;
}

function warning(reason: string, message: string): Effect {
  return { type: 'warning', reason, message };
}

function* ignoredSettings(spec: PathwaysJobSpec): Iterable<Effect> {
  const sidecar = customComponent(spec, 'colocated_python_sidecar');
  if (sidecar && !sidecar.image) {
    yield warning(
      'SidecarWithoutImage',
      'spec.customComponents: colocated_python_sidecar has no image, so workers get no sidecar',
    );
  }

  const { template, mainContainerName = DEFAULT_MAIN_CONTAINER } = spec.controller;
  // The API server gives a headless job the default name too.
  const expectsMain = template !== undefined || mainContainerName !== DEFAULT_MAIN_CONTAINER;
  if (expectsMain && !template?.spec?.containers.some(({ name }) => name === mainContainerName)) {
    yield warning(
      'MainContainerNotFound',
      `spec.controller.mainContainerName: spec.controller.template has no container ${JSON.stringify(mainContainerName)}, ` +
        'so none is told where the proxy is',
    );
  }
}

/**
 * Tells the owner of each part of the spec that has no effect. `this` is the plugin as the operator runs it, so
 * that what an extension does to the pods is not taken for an edit.
 */
export function* warnings(
  this: Partial<Describer> | undefined,
  job: PathwaysJob,
  observed: Observed<PathwaysJobSettings>,
): Iterable<Effect> {
  if (isFinished(job)) return;
  // The core has already sent an Event for it.
  if (blueprintOf(job, observed.settings) instanceof WorkloadError) return;
  yield* ignoredSettings(job.spec);

  const jobSet = observed.child(jobSets, job.metadata.name);
  // A spec that was never edited can differ from its JobSet only by the work of someone's webhook.
  if (!jobSet || job.metadata.generation === 1) return;
  const wanted = [...(this?.children ?? children)(job, observed)]
    .find(({ kind, name }) => kind.kind === jobSets.kind && name === jobSet.metadata.name)
    ?.build({ pods: {}, podSet: {} }) as Pick<JobSet, 'spec'> | undefined;
  const edits = wanted ? unappliedEdits(wanted.spec, jobSet.spec) : [];
  if (edits.length > 0) {
    yield warning(
      'SpecEditIgnored',
      `the spec was edited after its JobSet was created, and the JobSet keeps its old ${edits.join(', ')}; ` +
        'to run with the new spec, delete the JobSet or submit the job again',
    );
  }
}

import { jobSets } from '@coxswain/plugin-jobset';
import { WorkloadError } from '@coxswain/sdk';
import type { Effect, Observed } from '@coxswain/sdk';
import { blueprintOf } from '../children/blueprint.ts';
import { jobSetSpec } from '../children/children.ts';
import { customComponent } from '../children/containers.ts';
import { DEFAULT_MAIN_CONTAINER } from '../resource.ts';
import type { PathwaysJob, PathwaysJobSpec } from '../resource.ts';
import { isFinished } from '../status/status.ts';
import { unappliedEdits } from './unapplied-edits.ts';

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

/** Tells the owner of each part of the spec that has no effect. */
export function* warnings(job: PathwaysJob, observed: Observed): Iterable<Effect> {
  if (isFinished(job)) return;
  const blueprint = blueprintOf(job);
  // The core has already sent an Event for it.
  if (blueprint instanceof WorkloadError) return;
  yield* ignoredSettings(job.spec);

  const jobSet = observed.child(jobSets, job.metadata.name);
  // A spec that was never edited can differ from its JobSet only by the work of someone's webhook.
  if (!jobSet || job.metadata.generation === 1) return;
  const edits = unappliedEdits(jobSetSpec(blueprint, { pods: {}, podSet: {} }), jobSet.spec);
  if (edits.length > 0) {
    yield warning(
      'SpecEditIgnored',
      `the spec was edited after its JobSet was created, and the JobSet keeps its old ${edits.join(', ')}; ` +
        'to run with the new spec, delete the JobSet or submit the job again',
    );
  }
}

// Kueue cannot be asked whether it would queue a child too, so its webhooks are shown one in a dry run.
import { apiVersionOf, pods } from '@coxswain/sdk';
import type { ChildKind, KubeObject, Manifest, PodTemplateSpec, Problem, Workload } from '@coxswain/sdk';
import { holdsPods, podsIn } from '@coxswain/sdk/internal';
import { isPaused } from '../../plan/child-state.ts';
import { controllerReferenceTo } from '../../plan/render.ts';
import type { CreateWrite, Write } from '../../plan/writes.ts';
import { externalFrameworkOf, KUEUE_GROUP, QUEUE_NAME } from '../kueue.ts';

/** A StatefulSet's template mounts claims that only its controller adds. */
function podOf(owner: Workload, { spec }: PodTemplateSpec = {}): Manifest {
  const [containers, initContainers] = [spec?.containers, spec?.initContainers].map((list) =>
    list?.map((container) => ({ ...container, volumeMounts: undefined, volumeDevices: undefined })),
  );
  const { namespace } = owner.metadata;
  return {
    apiVersion: apiVersionOf(pods),
    kind: pods.kind,
    metadata: {
      generateName: 'coxswain-dry-run-',
      namespace,
      ownerReferences: [controllerReferenceTo(owner)],
    },
    spec: { ...spec, containers, initContainers },
  };
}

/** One new child of each kind, and one pod, since Kueue may leave a child alone and still take its pods. */
export function samplesOf(stages: readonly Write[][], owner: Workload): CreateWrite[] {
  const samples = new Map<ChildKind, CreateWrite['manifest']>();
  let pod: CreateWrite['manifest'] | undefined;
  for (const write of stages.flat()) {
    const kind: ChildKind = write.kind;
    const body = write.action === 'create' ? write.sample : write.action === 'resume' && (() => write.object);
    if (!body || !holdsPods(kind)) continue;
    pod ??= () => podOf(owner, podsIn(kind, body() as KubeObject)[0]?.pod);
    if (write.action === 'create' && write.sample) samples.set(kind, write.sample);
  }
  if (pod && !samples.has(pods)) samples.set(pods, pod);
  const shared = {
    action: 'create',
    name: '(dry run)',
    reason: 'Kueue must not take it',
    starts: false,
  } as const;
  return Array.from(samples, ([kind, manifest]) => ({ ...shared, kind, manifest, isDryRun: true }));
}

/** Kueue's webhooks label a child for a default queue, or hold it back when Kueue manages jobs that name none. */
export function objectionToSample(kind: ChildKind, sample: KubeObject, owner: Workload): Problem | undefined {
  const isTaken =
    isPaused(kind, sample) ||
    [QUEUE_NAME, `${KUEUE_GROUP}/managed`].some((key) => sample.metadata.labels?.[key] !== undefined) ||
    podsIn(kind, sample).some(
      ({ pod }) => pod.metadata?.annotations?.[`${KUEUE_GROUP}/pod-suspending-parent`],
    );
  if (!isTaken) return undefined;
  // Kueue leaves the pods of a listed kind alone only if it would have queued that object itself.
  const forPods = owner.metadata.labels?.[QUEUE_NAME]
    ? ''
    : ` Also give this ${owner.kind} the label ${QUEUE_NAME}, or set manageJobsWithoutQueueName: true there.`;
  const message =
    `Kueue would queue each ${kind.kind} of it on its own, so none is started. Add ${externalFrameworkOf(owner)} to ` +
    `integrations.externalFrameworks in Kueue's configuration, and restart Kueue.${forPods} ` +
    '`coxswain manifests --kueue` prints the settings, and the role that Kueue needs.';
  return { type: 'blocked', reason: 'NotListedInKueue', message };
}

import type { KubeClient } from '@coxswain/kube';
import { clone, controllerUidOf, jobs, pods, setPath } from '@coxswain/sdk';
import type { Job, KubeObject, Manifest } from '@coxswain/sdk';
import type { Figures } from '../results.ts';
import type { Stage } from '../stage.ts';
import { eightAtATime, secondsOf } from '../work.ts';
import { flavor } from '../workloads.ts';

/** The API server refuses a new Job that brings these along. */
const GENERATED_LABELS = ['controller-uid', 'batch.kubernetes.io/controller-uid'];

/** Stops the operator, and sends the writes that its work needed again, on the objects that it left. */
export async function floors(stage: Stage, jobSet: KubeObject): Promise<Figures> {
  const { namespace, uid } = jobSet.metadata;
  await stage.stopOperators();
  const client = await stage.bareClient();
  const stored = (await client.list(jobs, { namespace })).filter((job) => controllerUidOf(job) === uid);
  const replacements = stored.map(suspendedCopyOf);
  const workers = (await client.list(pods, { namespace })).map((pod) =>
    copyOf(pod, `floor-${pod.metadata.name}`),
  );
  const watched = stage.informers.for(jobs, { metadataOnly: true });

  const recreateFloorSeconds = await secondsOf(async () => {
    await eightAtATime(stored, ({ metadata }) =>
      client.delete(jobs, metadata, { propagation: 'Foreground' }),
    );
    await eightAtATime(replacements, async (job) => {
      await stage.until('a Job to go', () => !watched.get(namespace, job.metadata.name ?? ''));
      await client.create(jobs, job);
    });
  });
  return {
    recreateFloorSeconds,
    resumeFloorSeconds: await secondsOf(() => eightAtATime(stored, (job) => resume(client, job))),
    mpiFloorSeconds: await secondsOf(() => eightAtATime(workers, (pod) => client.create(pods, pod))),
  };
}

function resume(client: KubeClient, { metadata: { namespace, name } }: Job): Promise<Job> {
  const { nodeSelector, tolerations } = flavor('on-demand');
  const body = [
    { op: 'add', path: '/spec/template/spec/nodeSelector', value: nodeSelector },
    { op: 'add', path: '/spec/template/spec/tolerations', value: tolerations },
    { op: 'add', path: '/spec/suspend', value: false },
  ];
  return client.patch(jobs, { namespace, name }, { type: 'json', body });
}

function copyOf(object: KubeObject, name: string): Manifest {
  const { namespace, labels, annotations, ownerReferences } = object.metadata;
  const metadata = { namespace, name, labels, annotations, ownerReferences };
  return clone({ ...object, metadata, status: undefined });
}

function suspendedCopyOf(job: Job): Manifest {
  const copy = copyOf(job, job.metadata.name);
  setPath(copy, ['spec', 'suspend'], true);
  setPath(copy, ['spec', 'selector'], undefined);
  for (const key of GENERATED_LABELS)
    setPath(copy, ['spec', 'template', 'metadata', 'labels', key], undefined);
  return copy;
}

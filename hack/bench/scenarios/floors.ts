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
  const replacements = stored.map((job) => copyOfJob(job, true));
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

/** The same for the recovery of an MPIJob that is alone in its namespace. Nothing starts before all has gone. */
export async function recoveryFloor(
  stage: Stage,
  { metadata: { namespace, uid } }: KubeObject,
): Promise<number> {
  await stage.stopOperators();
  const client = await stage.bareClient();
  const [launcher] = await client.list(jobs, { namespace });
  if (!launcher) throw new Error('the MPIJob has no launcher');
  const old = await client.list(pods, { namespace });
  const workers = old.filter((pod) => controllerUidOf(pod) === uid);
  const replacements = workers.map((pod) => copyOf(pod, pod.metadata.name));
  const watched = stage.informers.for(jobs, { metadataOnly: true });
  await watched.whenSynced();
  const untilReplaced = stage.expectReplacements(namespace, old);

  return secondsOf(async () => {
    await client.delete(jobs, launcher.metadata, { propagation: 'Foreground' });
    await eightAtATime(workers, ({ metadata }) =>
      client.delete(pods, metadata, { propagation: 'Background' }),
    );
    await stage.until('the launcher to go', () => !watched.get(namespace, launcher.metadata.name));
    await eightAtATime(replacements, (pod) => client.create(pods, pod));
    await client.create(jobs, copyOfJob(launcher, false));
    await untilReplaced();
  });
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

function copyOfJob(job: Job, suspend: boolean): Manifest {
  const copy = copyOf(job, job.metadata.name);
  setPath(copy, ['spec', 'suspend'], suspend);
  setPath(copy, ['spec', 'selector'], undefined);
  for (const key of GENERATED_LABELS)
    setPath(copy, ['spec', 'template', 'metadata', 'labels', key], undefined);
  return copy;
}

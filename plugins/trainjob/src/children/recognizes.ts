import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps, secrets, type KubeObject } from '@coxswain/sdk';
import { curveName, scriptsName } from '../policies/flux/policy.ts';
import { hostfileName, sshKeysName } from '../policies/mpi.ts';
import { authorityName } from '../progress/pods.ts';
import type { TrainJob } from '../resource.ts';
import { snapshotName } from '../runtime/snapshot.ts';

/**
 * By name alone, since Kubeflow Trainer puts no label of its own on these. The children of every policy count,
 * because the runtime may have changed or gone since they were made.
 */
export function recognizes(trainJob: TrainJob, child: KubeObject): boolean {
  const { name } = trainJob.metadata;
  const names = new Map([
    [jobSets.kind, [name]],
    ['PodGroup', [name]],
    [configMaps.kind, [snapshotName(trainJob), authorityName(name), hostfileName(name), scriptsName(name)]],
    [secrets.kind, [sshKeysName(name), curveName(name)]],
  ]);
  return names.get(child.kind)?.includes(child.metadata.name) ?? false;
}

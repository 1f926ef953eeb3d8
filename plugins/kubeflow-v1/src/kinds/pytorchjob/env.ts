import type { EnvVar } from '@coxswain/sdk';
import type { Job, Replica } from '../../framework.ts';
import { replicaName, variables } from '../../names.ts';
import { boundsOf } from './elastic.ts';
import type { PyTorchJob } from './resource.ts';

export function env(job: Job<PyTorchJob>, { role, index }: Replica): EnvVar[] {
  const { leader, total, workers } = job;
  const { elasticPolicy: elastic, nprocPerNode = elastic?.nProcPerNode === undefined ? 'auto' : undefined } =
    job.spec;
  const rank = role === leader ? index : index + 1;
  const { minReplicas, maxReplicas } = boundsOf(job);
  return variables({
    PYTHONUNBUFFERED: 1,
    ...(leader && {
      MASTER_PORT: leader.port,
      PET_MASTER_PORT: leader.port,
      MASTER_ADDR: replicaName(job, leader),
      PET_MASTER_ADDR: replicaName(job, leader),
      WORLD_SIZE: /^[-+]?\d+$/.test(nprocPerNode ?? '') ? total * Number(nprocPerNode) : total,
      RANK: rank,
      PET_NODE_RANK: rank,
    }),
    PET_NPROC_PER_NODE: elastic?.nProcPerNode ?? nprocPerNode,
    ...(elastic
      ? {
          PET_RDZV_ENDPOINT: `${elastic.rdzvHost ?? replicaName(job, { id: 'worker' })}:${elastic.rdzvPort ?? (workers ?? role).port}`,
          PET_RDZV_BACKEND: elastic.rdzvBackend ?? 'c10d',
          PET_NNODES: `${minReplicas}:${maxReplicas}`,
          PET_MAX_RESTARTS: elastic.maxRestarts,
          PET_RDZV_ID: elastic.rdzvId,
          PET_RDZV_CONF:
            elastic.rdzvConf?.map(({ key = '', value = '' }) => `${key}=${value}`).join() || undefined,
          PET_STANDALONE: elastic.standalone ? '' : undefined,
        }
      : { PET_NNODES: total }),
  });
}

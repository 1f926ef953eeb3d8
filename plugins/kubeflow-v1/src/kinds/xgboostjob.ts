import { defineResource, schema, type EnvVar, type ObjectOf, type Plugin } from '@coxswain/sdk';
import { pluginFor } from '../engine.ts';
import type { Job, Replica, Settings } from '../framework.ts';
import { replicaName, variables } from '../names.ts';
import { kubeflowV1 } from '../schema/resource.ts';
import { replicaSpecs, runPolicy } from '../schema/spec.ts';
import { finding } from '../spec/faults.ts';
import { oneMaster } from '../spec/validate.ts';

const resource = defineResource({
  ...kubeflowV1,
  kind: 'XGBoostJob',
  description: 'Runs distributed XGBoost or LightGBM on a Master and Workers.',
  spec: schema.object({ runPolicy, xgbReplicaSpecs: replicaSpecs }),
});

export type XGBoostJob = ObjectOf<typeof resource>;

function env(job: Job, { role, index }: Replica): EnvVar[] {
  const { leader, workers, total } = job;
  return variables({
    MASTER_PORT: leader?.port,
    MASTER_ADDR: leader && replicaName(job, leader),
    WORLD_SIZE: total,
    RANK: role === leader ? index : index + (leader?.count ?? 0),
    PYTHONUNBUFFERED: 1,
    ...(workers &&
      total > 1 && {
        WORKER_PORT: workers.port,
        WORKER_ADDRS: Array.from({ length: workers.count }, (_, at) => replicaName(job, workers, at)).join(),
      }),
  });
}

export const xgboostjob: Plugin<XGBoostJob, Settings> = pluginFor<XGBoostJob>({
  resource,
  name: 'xgboost',
  specsField: 'xgbReplicaSpecs',
  types: ['Master', 'Worker'],
  container: 'xgboost',
  port: { name: 'xgboostjob-port', number: 9999 },
  restartPolicy: 'Never',
  env,
  onFailure: () => 'fail',
  *validate(job) {
    if (!job.leader)
      yield finding('Required', 'spec.xgbReplicaSpecs[Master]', 'an XGBoostJob needs a Master');
    yield* oneMaster(job);
  },
});

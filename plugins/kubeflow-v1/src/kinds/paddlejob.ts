import { defineResource, schema, type EnvVar, type ObjectOf, type Plugin } from '@coxswain/sdk';
import { pluginFor } from '../engine.ts';
import type { Job, Replica, Settings } from '../framework.ts';
import { replicaName, variables } from '../names.ts';
import { kubeflowV1, scaleOfWorkers } from '../schema/resource.ts';
import { elasticBounds, replicaSpecs, runPolicy } from '../schema/spec.ts';

const resource = defineResource({
  ...kubeflowV1,
  kind: 'PaddleJob',
  description: 'Runs distributed PaddlePaddle on Workers, with Masters as parameter servers.',
  spec: schema.object({
    elasticPolicy: schema.optional(schema.partial(elasticBounds, { description: 'Has no effect.' })),
    paddleReplicaSpecs: replicaSpecs,
    runPolicy,
  }),
  scale: scaleOfWorkers('paddleReplicaSpecs'),
});

export type PaddleJob = ObjectOf<typeof resource>;

const OWN_ADDRESS = { name: 'POD_IP_DUMMY', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } };

function env(job: Job, { role, index }: Replica): EnvVar[] {
  const head = job.leader ?? role;
  // The head listens on this address, and its own name resolves only once it is ready.
  const isHead = role === head && index === 0;
  return [
    ...variables({ PYTHONUNBUFFERED: 1, PADDLE_JOB_ID: job.metadata.name, PADDLE_NNODES: job.total }),
    ...(isHead ? [OWN_ADDRESS] : []),
    ...variables({
      PADDLE_MASTER: `${isHead ? `$(${OWN_ADDRESS.name})` : replicaName(job, head)}:${head.port}`,
      ...(job.leader && { [role === job.leader ? 'PADDLE_SERVER_NUM' : 'PADDLE_TRAINER_NUM']: 1 }),
    }),
  ];
}

export const paddlejob: Plugin<PaddleJob, Settings> = pluginFor<PaddleJob>({
  resource,
  name: 'paddle',
  specsField: 'paddleReplicaSpecs',
  types: ['Master', 'Worker'],
  container: 'paddle',
  port: { name: 'master', number: 36543 },
  restartPolicy: 'OnFailure',
  promotesFirstWorker: false,
  env,
});

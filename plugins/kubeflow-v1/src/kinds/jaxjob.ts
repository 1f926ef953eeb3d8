import { defineResource, schema, type ObjectOf, type Plugin } from '@coxswain/sdk';
import { pluginFor } from '../engine.ts';
import type { Settings } from '../framework.ts';
import { replicaName, variables } from '../names.ts';
import { kubeflowV1, scaleOfWorkers } from '../schema/resource.ts';
import { replicaSpecs, runPolicy } from '../schema/spec.ts';

const resource = defineResource({
  ...kubeflowV1,
  kind: 'JAXJob',
  description: 'Runs distributed JAX on Workers, of which the first is the coordinator.',
  spec: schema.object({ jaxReplicaSpecs: replicaSpecs, runPolicy }),
  scale: scaleOfWorkers('jaxReplicaSpecs'),
});

export type JAXJob = ObjectOf<typeof resource>;

export const jaxjob: Plugin<JAXJob, Settings> = pluginFor<JAXJob>({
  resource,
  name: 'jax',
  specsField: 'jaxReplicaSpecs',
  types: ['Worker'],
  container: 'jax',
  port: { name: 'jaxjob-port', number: 6666 },
  restartPolicy: 'Never',
  env: (job, { role, index }) =>
    variables({
      PYTHONUNBUFFERED: 1,
      COORDINATOR_PORT: role.port,
      COORDINATOR_ADDRESS: replicaName(job, role),
      NUM_PROCESSES: job.total,
      PROCESS_ID: index,
    }),
});

import { defineResource, schema, type ObjectOf } from '@coxswain/sdk';
import { kubeflowV1, scaleOfWorkers } from '../../schema/resource.ts';
import { elasticBounds, replicaSpecs, runPolicy } from '../../schema/spec.ts';

const option = schema.partial({ key: schema.string(), value: schema.string() });

const elasticPolicy = schema.partial(
  {
    ...elasticBounds,
    nProcPerNode: schema.int32({ description: 'Deprecated: use spec.nprocPerNode.' }),
    rdzvBackend: schema.string({ description: 'c10d (default), etcd or etcd-v2.' }),
    rdzvConf: schema.list(option, { description: 'More options of the rendezvous.' }),
    rdzvHost: schema.string({ description: 'Defaults to worker 0.' }),
    rdzvId: schema.string({ description: 'Tells jobs apart that share a backend.' }),
    rdzvPort: schema.int32({ description: "Defaults to the workers' pytorchjob-port." }),
    standalone: schema.boolean({ description: 'Sets PET_STANDALONE.' }),
  },
  { description: 'Lets workers join and leave while the job runs.' },
);

export const resource = defineResource({
  ...kubeflowV1,
  kind: 'PyTorchJob',
  description: 'Runs distributed PyTorch on a Master and Workers.',
  spec: schema.object({
    elasticPolicy: schema.optional(elasticPolicy),
    nprocPerNode: schema.optional(schema.string({ description: 'A number, auto (default), cpu or gpu.' })),
    pytorchReplicaSpecs: replicaSpecs,
    runPolicy,
  }),
  scale: scaleOfWorkers('pytorchReplicaSpecs'),
});

export type PyTorchJob = ObjectOf<typeof resource>;

import { withMlPolicy } from '@coxswain/plugin-trainjob/ml-policy';
import { defineExtension, schema } from '@coxswain/sdk';

export default defineExtension({
  name: 'deepspeed',
  extends: 'trainjob',
  apply: (plugin) =>
    withMlPolicy(plugin, {
      name: 'deepspeed',
      options: schema.partial({ port: schema.int32({ default: 29500, minimum: 1, maximum: 65535 }) }),
      reservedEnv: ['MASTER_ADDR', 'MASTER_PORT', 'WORLD_SIZE', 'RANK', 'LOCAL_RANK'],
      *validate({ trainer: { numProcPerNode = 1 } }) {
        if (numProcPerNode !== 1)
          yield { type: 'Invalid', field: 'spec.trainer.numProcPerNode', message: 'must be 1' };
      },
      apply: ({ setEnv, head, numNodes, rank }, { port }) =>
        setEnv(
          { name: 'MASTER_ADDR', value: head },
          { name: 'MASTER_PORT', value: String(port) },
          { name: 'WORLD_SIZE', value: String(numNodes) },
          { name: 'RANK', valueFrom: rank },
          { name: 'LOCAL_RANK', value: '0' },
        ),
    }),
});

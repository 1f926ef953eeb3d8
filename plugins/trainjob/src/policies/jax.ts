import { schema } from '@coxswain/sdk';
import { headOf, nodesOf } from '../build/draft.ts';
import { trainerContainerOf } from '../build/jobs.ts';
import { definePolicy } from './policy.ts';
import { openRendezvousPort, rankVariable, RENDEZVOUS_PORT, setFrameworkEnv } from './rendezvous.ts';

export const jax = definePolicy({
  name: 'jax',
  options: schema.partial({}, { description: 'Sets the variables for jax.distributed.' }),

  apply(draft) {
    setFrameworkEnv(draft, [
      { name: 'JAX_NUM_PROCESSES', value: String(nodesOf(draft)) },
      rankVariable('JAX_PROCESS_ID'),
      { name: 'JAX_COORDINATOR_ADDRESS', value: `${headOf(draft)}:${RENDEZVOUS_PORT}` },
    ]);
    openRendezvousPort(trainerContainerOf(draft.spec));
  },
});

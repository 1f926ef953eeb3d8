import type { EnvVar, StringMap } from '@coxswain/sdk';
import type { MpiImplementation } from '../schema/spec.ts';
import type { ResolvedJob } from '../spec/resolve.ts';

/** A worker's sshd may come up a little after the launcher. */
const SSH_ARGS = '-o ConnectionAttempts=10';

const VARIABLES: Record<MpiImplementation, (hostfile: string, slots: string) => StringMap> = {
  OpenMPI: (hostfile, slots) => ({
    OMPI_MCA_orte_keep_fqdn_hostnames: 'true',
    OMPI_MCA_orte_default_hostfile: hostfile,
    OMPI_MCA_plm_rsh_args: SSH_ARGS,
    OMPI_MCA_orte_set_default_slots: slots,
    // Open MPI 5 starts ranks through PRRTE, which has its own names for the same four.
    PRTE_MCA_prte_default_hostfile: hostfile,
    PRTE_MCA_plm_ssh_args: SSH_ARGS,
    PRTE_MCA_prte_set_default_slots: slots,
    PRTE_MCA_prte_keep_fqdn_hostnames: 'true',
  }),
  Intel: (hostfile, slots) => ({
    I_MPI_HYDRA_HOST_FILE: hostfile,
    I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS: SSH_ARGS,
    I_MPI_PERHOST: slots,
  }),
  MPICH: (hostfile) => ({ HYDRA_HOST_FILE: hostfile, HYDRA_LAUNCH_EXTRA_ARGS: SSH_ARGS }),
};

/** CUDA images ask for every GPU of the node. Left empty, these keep a launcher without ranks off them. */
const NO_GPUS: EnvVar[] = [{ name: 'NVIDIA_VISIBLE_DEVICES' }, { name: 'NVIDIA_DRIVER_CAPABILITIES' }];

/** The variables through which `mpirun` finds and reaches the workers. */
export function launcherEnv(job: ResolvedJob, hostfilePath: string): EnvVar[] {
  const variables = VARIABLES[job.implementation](hostfilePath, String(job.slots));
  return [
    ...Object.entries(variables).map(([name, value]) => ({ name, value })),
    ...(job.launcherIsWorker ? [] : NO_GPUS),
  ];
}

import { expect } from 'chai';
import {
  launcher,
  mpiJob,
  ready,
  running,
  template,
  terminating,
  worker,
  type Shape,
} from '../support/objects.ts';
import { described, made } from '../support/table.ts';

const specOf = (shape?: Shape) => made(mpiJob(shape))['Job/pi-launcher'].spec;

function envOf(shape: Shape): string[] {
  const { env } = specOf({ slotsPerWorker: 3, ...shape }).template.spec.containers[0];
  return env.map(({ name, value }: any) => (value === undefined ? name : `${name}=${value}`));
}

describe('the launcher Job', () => {
  it('has the limits of the run policy, and no TTL yet', () => {
    const limits = { backoffLimit: 1, activeDeadlineSeconds: 60 };
    const { template, ...spec } = specOf({ runPolicy: { ...limits, ttlSecondsAfterFinished: 0 } });
    expect(spec).to.deep.equal({ ...limits, podReplacementPolicy: 'Failed', suspend: false });
    expect(template.metadata.ownerReferences).to.deep.equal(
      made(mpiJob())['Service/pi'].metadata.ownerReferences,
    );
  });

  it('takes edited limits only while it is suspended', () => {
    const limitsWhen = (suspend: boolean) => {
      const children = [launcher({}, { suspend, backoffLimit: 1, activeDeadlineSeconds: 60 })];
      const child = described(mpiJob({ runPolicy: { activeDeadlineSeconds: 90 } }), 'pi-launcher', {
        children,
      });
      const { spec } = child.build({ pods: {}, podSet: {} }) as any;
      return [spec.backoffLimit, spec.activeDeadlineSeconds];
    };
    expect(limitsWhen(false)).to.deep.equal([1, 60]);
    expect(limitsWhen(true)).to.deep.equal([6, 90]);
  });

  it('mounts the hostfile and an executable discovery script', () => {
    const { volumes, containers } = specOf().template.spec;
    expect(volumes[1].configMap).to.deep.equal({
      name: 'pi-config',
      items: [
        { key: 'hostfile', path: 'hostfile', mode: 0o444 },
        { key: 'discover_hosts.sh', path: 'discover_hosts.sh', mode: 0o555 },
      ],
    });
    expect(containers[0].volumeMounts[1]).to.deep.equal({ name: 'mpi-job-config', mountPath: '/etc/mpi' });
  });

  const variables = {
    OpenMPI: [
      'OMPI_MCA_orte_keep_fqdn_hostnames=true',
      'OMPI_MCA_orte_default_hostfile=/etc/mpi/hostfile',
      'OMPI_MCA_plm_rsh_args=-o ConnectionAttempts=10',
      'OMPI_MCA_orte_set_default_slots=3',
      'PRTE_MCA_prte_default_hostfile=/etc/mpi/hostfile',
      'PRTE_MCA_plm_ssh_args=-o ConnectionAttempts=10',
      'PRTE_MCA_prte_set_default_slots=3',
      'PRTE_MCA_prte_keep_fqdn_hostnames=true',
    ],
    Intel: [
      'I_MPI_HYDRA_HOST_FILE=/etc/mpi/hostfile',
      'I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS=-o ConnectionAttempts=10',
      'I_MPI_PERHOST=3',
    ],
    MPICH: [
      'HYDRA_HOST_FILE=/etc/mpi/hostfile',
      'HYDRA_LAUNCH_EXTRA_ARGS=-o ConnectionAttempts=10',
      'HYDRA_LAUNCHER_EXTRA_ARGS=-o ConnectionAttempts=10',
    ],
  };
  for (const [mpiImplementation, own] of Object.entries(variables)) {
    it(`has the variables of ${mpiImplementation}, and no GPU unless it runs ranks`, () => {
      const env = ['K_MPI_JOB_ROLE=launcher', ...own];
      // With whole names, Open MPI 5 does not find itself in the hostfile.
      expect(envOf({ mpiImplementation, runLauncherAsWorker: true })).to.deep.equal(
        env.map((entry) => entry.replace('prte_keep_fqdn_hostnames=true', 'prte_keep_fqdn_hostnames=false')),
      );
      expect(envOf({ mpiImplementation })).to.deep.equal([
        ...env,
        'NVIDIA_VISIBLE_DEVICES',
        'NVIDIA_DRIVER_CAPABILITIES',
      ]);
    });
  }

  const sshArgsWith = (fields: object) =>
    envOf({ launcher: { template: template({ containers: [{ name: 'main', ...fields }] }) } }).filter(
      (entry) => entry.startsWith('PRTE_MCA_plm_ssh_args='),
    );

  it("keeps the user's SSH arguments", () => {
    const env = [{ name: 'PRTE_MCA_plm_ssh_args', value: '-p 2222' }];
    expect(sshArgsWith({ env })).to.deep.equal(['PRTE_MCA_plm_ssh_args=-p 2222']);
    expect(sshArgsWith({ envFrom: [{ configMapRef: { name: 'mine' } }] })).to.deep.equal([]);
    expect(sshArgsWith({ args: ['export OMPI_MCA_plm_rsh_args="-p 2222"; mpirun pi'] })).to.deep.equal([]);
  });

  it("has Open MPI 5 look names up where it runs ranks under the node's host name", () => {
    const lookUp = 'PRTE_MCA_prte_do_not_resolve=false';
    const launcher = { template: template({ hostNetwork: true }) };
    expect(envOf({ launcher, runLauncherAsWorker: true })).to.include(lookUp);
    expect(envOf({ launcher })).not.to.include(lookUp);
  });

  const waits = { launcherCreationPolicy: 'WaitForWorkersReady' };
  const cases: [string, Shape, ReturnType<typeof worker>[], boolean][] = [
    ['does not wait by default', {}, [], false],
    ['waits for a missing worker', waits, [worker(0, ready)], true],
    ['waits for a worker that runs and is not ready', waits, [worker(0, ready), worker(1, running)], true],
    [
      'waits for the successor of a terminating worker',
      waits,
      [worker(0, ready), worker(1, ready, terminating)],
      true,
    ],
    ['does not count a surplus worker', waits, [worker(0, ready), worker(2, ready)], true],
    ['starts once all workers are ready', waits, [worker(0, ready), worker(1, ready)], false],
    ['has nothing to wait for without workers', { ...waits, worker: null }, [], false],
    ['waits under a policy that it does not know', { launcherCreationPolicy: 'Later' }, [], true],
  ];
  for (const [name, shape, children, held] of cases) {
    it(name, () => {
      expect(described(mpiJob(shape), 'pi-launcher', { children }).held).to.equal(held);
    });
  }
});

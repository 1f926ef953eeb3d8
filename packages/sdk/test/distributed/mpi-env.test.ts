import { expect } from 'chai';
import { mpiLauncherEnv } from '../../src/distributed/index.ts';

const RETRIES = '-o ConnectionAttempts=10';
const RSH_ARGS = 'OMPI_MCA_plm_rsh_args';
const SSH_ARGS = 'PRTE_MCA_plm_ssh_args';
const HOSTFILE = 'PRTE_MCA_prte_default_hostfile';
const SLOTS = 'PRTE_MCA_prte_set_default_slots';
const FQDN = 'PRTE_MCA_prte_keep_fqdn_hostnames';
const HYDRA_ARGS = 'HYDRA_LAUNCHER_EXTRA_ARGS';

function envFor(launcher, options = {}) {
  const defaults = {
    implementation: 'OpenMPI',
    hostfilePath: '/etc/mpi/hostfile',
    slots: 2,
    launcherIsHost: false,
  };
  const env = mpiLauncherEnv(launcher, { ...defaults, ...options });
  return Object.fromEntries(env.map(({ name, value }) => [name, value]));
}

function leftOut(launcher, implementation) {
  const env = envFor(launcher, { implementation });
  return Object.keys(envFor({}, { implementation })).filter((name) => !(name in env));
}

const variable = (name, value = 'mine') => ({ env: [{ name, value }] });
const script = (text) => ({ command: ['sh', '-c'], args: [text] });
const source = (prefix?) => ({ envFrom: [{ prefix, secretRef: { name: 'mine' } }] });

describe('mpiLauncherEnv', () => {
  for (const [implementation, cases] of Object.entries({
    OpenMPI: [
      ...[SSH_ARGS, HOSTFILE, SLOTS, FQDN].map((name) => [variable(name), [name]]),
      [variable(HOSTFILE, '/etc/mpi/hostfile'), [HOSTFILE]],
      [{ env: [{ name: SSH_ARGS }] }, [SSH_ARGS]],
      [variable('OMPI_MCA_plm_rsh_agent'), [SSH_ARGS]],
      [variable('OMPI_MCA_orte_default_hostfile'), []],
      [variable('FLAGS', '--mca plm_rsh_args -4'), [SSH_ARGS]],
      [source(), [SSH_ARGS, SLOTS, FQDN]],
      [source('PRTE_MCA_plm_'), [SSH_ARGS]],
      [source('APP_'), []],
      [{ command: ['mpirun', '-mca', 'plm_rsh_args', '-p 2222'] }, [SSH_ARGS]],
      [{ command: ['mpirun', '--prtemca'], args: ['plm_ssh_args', '-p 2222'] }, [SSH_ARGS]],
      [script('mpirun --gmca \\\n "plm_rsh_args" "-p 2222"'), [SSH_ARGS]],
      [script('mpirun --mca plm_rsh_agent kubexec'), [SSH_ARGS]],
      [script(`export ${RSH_ARGS}="-p 2222"; mpirun`), [SSH_ARGS]],
      [script('OMPI_MCA_orte_default_hostfile=/mine mpirun'), []],
      [script('mpirun --mca orte_default_hostfile /mine'), []],
      [script('mpirun --prtemca prte_default_hostfile /mine'), [HOSTFILE]],
      [script('OMPI_MCA_orte_default_hostfile="/etc/mpi/hostfile" mpirun'), []],
      [script('mpirun --mca orte_default_hostfile /etc/mpi/hostfile'), []],
      [script('cat $OMPI_MCA_orte_default_hostfile; mpirun --mca plm_rsh_no_tree_spawn 1'), []],
    ],
    MPICH: [
      [variable(HYDRA_ARGS), [HYDRA_ARGS]],
      [variable('HYDRA_LAUNCHER_EXEC'), [HYDRA_ARGS]],
      [variable('HYDRA_HOST_FILE'), []],
      [source(), [HYDRA_ARGS]],
      [{ command: ['mpiexec', '-launcher', 'rsh'] }, [HYDRA_ARGS]],
      [script('mpiexec -bootstrap-exec kubexec'), [HYDRA_ARGS]],
      [script('ping pi-launcher; mpiexec pi'), []],
    ],
    Intel: [[source(), []]],
  })) {
    for (const [launcher, names] of cases) {
      it(`leaves out ${names.join(', ') || 'nothing'} under ${implementation} for ${JSON.stringify(launcher)}`, () => {
        expect(leftOut(launcher, implementation)).to.eql(names);
      });
    }
  }

  it("gives Open MPI 4 and 5 the user's SSH arguments, and then the retries", () => {
    const args = `-p 2222 ${RETRIES}`;
    for (const others of [{}, source()]) {
      const env = envFor({ ...variable(RSH_ARGS, '-p 2222'), ...others });
      expect(env).to.include({ [RSH_ARGS]: args, [SSH_ARGS]: args });
    }
  });

  it("gives Open MPI 5 the user's SSH arguments, without the retries, for an agent of the user's", () => {
    const launcher = { ...variable(RSH_ARGS, '-p 2222'), ...script('mpirun --mca plm_rsh_agent ssh') };
    expect(envFor(launcher)[SSH_ARGS]).to.equal('-p 2222');
  });

  it("lets a launcher on the node's network find itself, whatever its envFrom may hold", () => {
    const env = envFor(source(), { launcherIsHost: true, hostNetwork: true });
    expect(env).to.include({ [FQDN]: 'true', PRTE_MCA_prte_do_not_resolve: 'false' });
  });

  it('refers to SSH arguments that come from another object', () => {
    const env = envFor({
      env: [{ name: RSH_ARGS, valueFrom: { secretKeyRef: { name: 'ssh', key: 'args' } } }],
    });
    expect(env)
      .to.include({ [SSH_ARGS]: `$(${RSH_ARGS}) ${RETRIES}` })
      .and.not.have.property(RSH_ARGS);
  });

  it('does not refer to SSH arguments that may be missing', () => {
    const valueFrom = { configMapKeyRef: { name: 'ssh', key: 'args', optional: true } };
    expect(envFor({ env: [{ name: RSH_ARGS, valueFrom }] })[SSH_ARGS]).to.equal(RETRIES);
  });

  it('has Open MPI 5 compare short names where the launcher is a host', () => {
    expect(envFor({})[FQDN]).to.equal('true');
    expect(envFor({}, { launcherIsHost: true })[FQDN]).to.equal('false');
    expect(envFor({}, { launcherIsHost: true, hostNetwork: true })[FQDN]).to.equal('true');
  });
});

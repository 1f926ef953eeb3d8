import type { Container, EnvVar } from '../wire.ts';

/** A worker's sshd may come up a little after the launcher. */
const RETRIES = '-o ConnectionAttempts=10';
const RSH_ARGS = 'OMPI_MCA_plm_rsh_args';

/** The MPI that a launcher runs, and its hosts. */
export interface MpiOptions {
  implementation: 'OpenMPI' | 'Intel' | 'MPICH';
  /** Where the launcher's container has the hostfile. */
  hostfilePath: string;
  /** Processes on each host. */
  slots: number;
  /** Whether the hostfile lists the launcher itself. */
  launcherIsHost: boolean;
  /** The launcher pod's field of that name. Default: false. */
  hostNetwork?: boolean | undefined;
}

type Launcher = Pick<Container, 'command' | 'args' | 'env' | 'envFrom'>;

interface Variable {
  name: string;
  value: string;
}

/** A variable that the Kubeflow operators do not set. A user who needed it has had to set it. */
interface Addition extends Variable {
  /** Finds the user's other ways to make this setting, in the command line and the environment. */
  otherwiseSetBy: RegExp;
  /** Set even though `envFrom`, whose contents we cannot see, might hold it. */
  beatsEnvFrom?: boolean;
}

/**
 * The variables through which `mpirun` finds and reaches the workers, for a launcher's container as the user
 * wrote it. Each is meant to override any namesake in the container's `env`. Those that the Kubeflow operators
 * do not set are left out where the container makes the same setting.
 */
export function mpiLauncherEnv(launcher: Launcher, options: MpiOptions): EnvVar[] {
  const { implementation, hostfilePath, slots } = options;
  switch (implementation) {
    case 'OpenMPI':
      return openMpiEnv(launcher, options);
    case 'Intel':
      return [
        { name: 'I_MPI_HYDRA_HOST_FILE', value: hostfilePath },
        { name: 'I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS', value: RETRIES },
        { name: 'I_MPI_PERHOST', value: String(slots) },
      ];
    case 'MPICH':
      return mpichEnv(launcher, options);
  }
}

function openMpiEnv(launcher: Launcher, options: MpiOptions): EnvVar[] {
  const { hostfilePath, slots, launcherIsHost, hostNetwork = false } = options;
  const own = launcher.env?.findLast(({ name }) => name === RSH_ARGS);
  const ownArgs = own && textOf(own);
  // Of two values for one option, ssh takes the first.
  const sshArgs = ownArgs && ownArgs !== RETRIES ? `${ownArgs} ${RETRIES}` : RETRIES;
  const version4 = [
    { name: 'OMPI_MCA_orte_keep_fqdn_hostnames', value: 'true' },
    { name: 'OMPI_MCA_orte_default_hostfile', value: hostfilePath },
    // A variable cannot refer to one that it replaces.
    ...(own?.valueFrom ? [] : [{ name: RSH_ARGS, value: sshArgs }]),
    { name: 'OMPI_MCA_orte_set_default_slots', value: String(slots) },
  ];

  // The launcher then has the node's host name, so it finds itself only by looking the whole names up.
  const mustResolveItself = launcherIsHost && hostNetwork;
  // Open MPI 5 starts ranks through PRRTE, which has its own names for the same four.
  const version5: Addition[] = [
    {
      name: 'PRTE_MCA_prte_default_hostfile',
      value: hostfilePath,
      // Without it every rank runs on the launcher, and nothing fails. Open MPI 4's name does not stand in for it.
      otherwiseSetBy: mcaSetting('prte_default_hostfile'),
      beatsEnvFrom: true,
    },
    {
      name: 'PRTE_MCA_plm_ssh_args',
      // Another agent than ssh may not know the option for retries.
      value: mcaSetting('(?:plm|orte)_[rs]sh_agent').test(textIn(launcher)) ? (ownArgs ?? '') : sshArgs,
      otherwiseSetBy: mcaSetting('(?:plm|orte)_[rs]sh_args'),
      beatsEnvFrom: sshArgs !== RETRIES,
    },
    {
      name: 'PRTE_MCA_prte_set_default_slots',
      value: String(slots),
      otherwiseSetBy: mcaSetting('[op]rte_set_default_slots'),
    },
    {
      name: 'PRTE_MCA_prte_keep_fqdn_hostnames',
      // PRRTE finds its own host name in the hostfile only if it shortens the names. It still dials whole ones.
      value: String(!launcherIsHost || hostNetwork),
      otherwiseSetBy: mcaSetting('prte_keep_fqdn_hostnames'),
      beatsEnvFrom: mustResolveItself,
    },
  ];
  if (mustResolveItself) {
    const otherwiseSetBy = mcaSetting('prte_do_not_resolve');
    version5.push({
      name: 'PRTE_MCA_prte_do_not_resolve',
      value: 'false',
      otherwiseSetBy,
      beatsEnvFrom: true,
    });
  }
  const env = launcher.env?.filter(
    ({ name }) => name !== RSH_ARGS && !version4.some((it) => it.name === name),
  );
  return [...version4, ...notSetIn({ ...launcher, env }, version5)];
}

function mpichEnv(launcher: Launcher, { hostfilePath }: MpiOptions): EnvVar[] {
  const retries: Addition = {
    name: 'HYDRA_LAUNCHER_EXTRA_ARGS',
    value: RETRIES,
    // Hydra passes these arguments to whatever the user has chosen in place of ssh.
    otherwiseSetBy: /\bHYDRA_(?:LAUNCHER|BOOTSTRAP)(?:_EXEC)?=|\s--?(?:launcher|bootstrap)\b/,
  };
  return [
    { name: 'HYDRA_HOST_FILE', value: hostfilePath },
    // MPICH does not read this name, but the MPI Operator sets it, and a script may use it.
    { name: 'HYDRA_LAUNCH_EXTRA_ARGS', value: RETRIES },
    ...notSetIn(launcher, [retries]),
  ];
}

/** A variable's value, for use in a later one. A reference to a variable that is missing would stay as text. */
function textOf({ name, value, valueFrom }: EnvVar): string | undefined {
  if (!valueFrom) return value;
  const source = valueFrom.configMapKeyRef ?? valueFrom.secretKeyRef ?? valueFrom.fileKeyRef;
  return source?.optional ? undefined : `$(${name})`;
}

/** Matches `OMPI_MCA_name=`, `PRTE_MCA_name=`, and the name after `-mca`, `--prtemca` and their like. */
function mcaSetting(name: string): RegExp {
  return new RegExp(`_MCA_${name}=|mca[\\s\\\\'"]+${name}\\b`);
}

/** The command line and the environment, as one text to search. */
function textIn({ command = [], args = [], env = [] }: Launcher): string {
  return [command, args, env.map(({ name, value = '' }) => `${name}=${value}`)].flat().join(' ');
}

function notSetIn(launcher: Launcher, additions: Addition[]): Variable[] {
  const env = launcher.env ?? [];
  const text = textIn(launcher);
  const isSet = ({ name, otherwiseSetBy, beatsEnvFrom }: Addition): boolean =>
    env.some((variable) => variable.name === name) ||
    otherwiseSetBy.test(text) ||
    (!beatsEnvFrom && (launcher.envFrom ?? []).some(({ prefix = '' }) => name.startsWith(prefix)));
  return additions
    .filter((addition) => addition.value !== '' && !isSet(addition))
    .map(({ name, value }) => ({ name, value }));
}

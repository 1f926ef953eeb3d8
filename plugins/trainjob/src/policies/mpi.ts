import { jobSets, type JobSetSpec } from '@coxswain/plugin-jobset';
import { child, configMaps, schema, secrets, WorkloadError } from '@coxswain/sdk';
import type { Infer, Volume } from '@coxswain/sdk';
import { hostfile, sshKeyFiles, sshKeySecret } from '@coxswain/sdk/distributed';
import { buildError } from '../build-error.ts';
import { nodeResourcesOf, subdomainOf, type Draft } from '../build/draft.ts';
import { containerOf, countOf, jobNamed, jobsOf, podOf, setCount } from '../build/jobs.ts';
import { gpusOf, overrideResources } from '../build/resources.ts';
import { upsertEnv, upsertMounts, upsertVolumes } from '../build/upsert.ts';
import { NODE } from '../names.ts';
import { definePolicy } from './policy.ts';

export const LAUNCHER = 'launcher';

const DEFAULT_KEYS_PATH = '/root/.ssh';
const KEYS = 'mpi-ssh-auth';
const HOSTFILE = 'mpi-hostfile';
const SLOTS_VARIABLE = 'OMPI_MCA_orte_set_default_slots';
const NUM_NODES = 'spec.trainer.numNodes';

const options = schema.partial(
  {
    numProcPerNode: schema.int32({ description: 'Slots per host. At 1, each GPU is a slot.', default: 1 }),
    mpiImplementation: schema.oneOf(['OpenMPI', ''], { description: 'What runs it.', default: 'OpenMPI' }),
    sshAuthMountPath: schema.string({
      description: 'Where the SSH keys are mounted.',
      default: DEFAULT_KEYS_PATH,
      maxLength: 4096,
    }),
    runLauncherAsNode: schema.boolean({ description: 'Whether the launcher trains too.', default: false }),
  },
  { description: 'Gives the jobs named launcher and node SSH keys and a hostfile.' },
);
type Options = Infer<typeof options>;

export const mpi = definePolicy({
  name: 'mpi',
  options,
  reservedEnv: Object.keys(launcherEnv(1)),

  size({ spec, trainer: { numNodes, resourcesPerNode } }, { runLauncherAsNode }) {
    const workers = jobNamed(spec, NODE);
    if (runLauncherAsNode) overrideResources(containerOf(workers, NODE), resourcesPerNode);
    const launchers = runLauncherAsNode && jobNamed(spec, LAUNCHER) ? 1 : 0;
    if (numNodes !== undefined) setCount(workers, Math.max(numNodes - launchers, 0));
  },

  apply(draft, mpiOptions) {
    const { mpiImplementation, sshAuthMountPath = DEFAULT_KEYS_PATH, runLauncherAsNode } = mpiOptions;
    if (mpiImplementation === '') throw buildError("the runtime's mpiImplementation is empty; use OpenMPI");
    const [launcher, workers] = [jobNamed(draft.spec, LAUNCHER), jobNamed(draft.spec, NODE)];
    for (const job of [launcher, workers]) {
      upsertVolumes(podOf(job), [keysVolume(draft.name)]);
      upsertMounts(containerOf(job, NODE), [{ name: KEYS, mountPath: sshAuthMountPath }]);
    }
    const env = Object.entries(launcherEnv(slotsOf(draft, mpiOptions))).map(([name, value]) => ({
      name,
      value,
    }));
    upsertVolumes(podOf(launcher), [hostfileVolume(draft.name)]);
    upsertMounts(containerOf(launcher, NODE), [{ name: HOSTFILE, mountPath: '/etc/mpi' }]);
    upsertEnv(containerOf(launcher, NODE), env);
    if (runLauncherAsNode) upsertEnv(containerOf(workers, NODE), draft.trainer.env);
  },

  *validate(draft, mpiOptions) {
    const hasBothJobs = [LAUNCHER, NODE].every((name) => jobNamed(draft.spec, name));
    if (mpiOptions.runLauncherAsNode && (draft.trainer.numNodes ?? 1) > 1 && !hasBothJobs) {
      const message = `must be 1 unless the runtime has both jobs, "${LAUNCHER}" and "${NODE}"`;
      yield { type: 'Invalid', field: NUM_NODES, message };
    }
    try {
      hostfile(hostsOf(draft.name, draft.spec, mpiOptions), {
        slots: slotsOf(draft, mpiOptions),
        field: NUM_NODES,
      });
    } catch (error) {
      if (!(error instanceof WorkloadError)) throw error;
      yield { type: 'Invalid', field: NUM_NODES, message: error.message.replace(`${NUM_NODES}: `, '') };
    }
  },

  *validateOptions({ numProcPerNode = 1 }) {
    if (numProcPerNode < 1) {
      yield { type: 'Invalid', field: 'spec.mlPolicy.mpi.numProcPerNode', message: 'must be at least 1' };
    }
  },

  children: ({ name, observed, draft }, mpiOptions) => [
    child(secrets, {
      name: `${name}-${KEYS}`,
      ifTaken: 'use',
      build: () => ({ ...sshKeySecret(observed), immutable: true }),
    }),
    child(configMaps, {
      name: `${name}-${HOSTFILE}`,
      keptInStep: ['data'],
      build: () => {
        // A JobSet that Kubeflow Trainer built can have other counts than ours would, and it is the one that runs.
        const existing = observed.child(jobSets, name)?.spec;
        const slots = slotsIn(existing) ?? slotsOf(draft(), mpiOptions);
        const hosts = hostsOf(name, existing ?? draft().spec, mpiOptions);
        return { data: { hostfile: hostfile(hosts, { slots, field: NUM_NODES }) } };
      },
    }),
  ],
});

function launcherEnv(slots: number): Record<string, string> {
  return {
    OMPI_MCA_orte_default_hostfile: '/etc/mpi/hostfile',
    OMPI_MCA_orte_keep_fqdn_hostnames: 'true',
    [SLOTS_VARIABLE]: String(slots),
    OMPI_MCA_plm_rsh_args: '-o ConnectionAttempts=10',
  };
}

function slotsOf(draft: Draft, { numProcPerNode = 1 }: Options): number {
  const gpus = gpusOf(nodeResourcesOf(draft));
  return draft.trainer.numProcPerNode ?? (numProcPerNode === 1 && gpus > 1 ? gpus : numProcPerNode);
}

function slotsIn(spec: JobSetSpec | undefined): number | undefined {
  const env = containerOf(jobNamed(spec, LAUNCHER), NODE)?.env;
  const slots = Number(env?.find(({ name }) => name === SLOTS_VARIABLE)?.value);
  return slots > 0 ? slots : undefined;
}

function* hostsOf(name: string, spec: JobSetSpec, { runLauncherAsNode }: Options): Iterable<string> {
  const subdomain = subdomainOf(name, spec);
  for (const job of jobsOf(spec)) {
    const trains = job.name === NODE || (runLauncherAsNode === true && job.name === LAUNCHER);
    const count = trains ? countOf(job) : 0;
    for (let index = 0; index < count * (job.replicas ?? 1); index++) {
      yield `${name}-${job.name}-${Math.floor(index / count)}-${index % count}.${subdomain}`;
    }
  }
}

function keysVolume(name: string): Volume {
  const items = sshKeyFiles.map((file, index) => ({ ...file, mode: index === 0 ? 0o640 : 0o644 }));
  return { name: KEYS, secret: { secretName: `${name}-${KEYS}`, defaultMode: 0o400, items } };
}

function hostfileVolume(name: string): Volume {
  const items = [{ key: 'hostfile', path: 'hostfile', mode: 0o444 }];
  return { name: HOSTFILE, configMap: { name: `${name}-${HOSTFILE}`, items } };
}

import { clone } from '@coxswain/sdk';
import type { Container, EnvVar, Metadata, PodSpec, Volume } from '@coxswain/sdk';
import { podGroupKindFor, sshKeyFiles } from '@coxswain/sdk/distributed';
import { INDEX_LABEL, podSelector, ROLE_LABEL, secretName } from '../names.ts';
import { DEFAULT_SSH_PATH } from '../schema/spec.ts';
import type { ResolvedJob } from '../spec/resolve.ts';

export interface PodTemplate {
  metadata: Metadata;
  spec: PodSpec;
}

interface PodIdentity {
  role: 'launcher' | 'worker';
  hostname: string;
  /** The pod's place among the hosts. Absent for a launcher that runs no ranks. */
  rank: number | undefined;
}

/** A copy of the role's template, with what launcher and workers both need. The caller may change it. */
export function podTemplate(job: ResolvedJob, { role, hostname, rank }: PodIdentity): PodTemplate {
  const { metadata, spec } = clone(job[role]);
  const gang = podGroupKindFor(job.gangScheduling)?.memberMetadata(job.name);

  spec.hostname = hostname;
  spec.subdomain = job.name;
  if (spec.hostNetwork) spec.dnsPolicy = 'ClusterFirstWithHostNet';
  if (gang) spec.schedulerName = job.gangScheduling;
  addEnv(spec, [{ name: 'K_MPI_JOB_ROLE', value: role }]);
  mount(spec, sshVolume(job), job.sshPath);

  return {
    metadata: {
      labels: {
        ...metadata.labels,
        ...podSelector(job.name),
        [ROLE_LABEL]: role,
        ...(rank === undefined ? {} : { [INDEX_LABEL]: String(rank) }),
        ...gang?.labels,
      },
      annotations: gang?.annotations
        ? { ...metadata.annotations, ...gang.annotations }
        : metadata.annotations,
    },
    spec,
  };
}

export function mainContainer(spec: PodSpec): Container {
  const [main] = spec.containers;
  if (!main) throw new Error('a validated pod template has no container');
  return main;
}

/** Of two variables with one name the later wins, so these go after the user's. */
export function addEnv(spec: PodSpec, variables: readonly EnvVar[]): void {
  (mainContainer(spec).env ??= []).push(...variables);
}

export function mount(spec: PodSpec, volume: Volume, mountPath: string): void {
  (spec.volumes ??= []).push(volume);
  (mainContainer(spec).volumeMounts ??= []).push({ name: volume.name, mountPath });
}

function sshVolume(job: ResolvedJob): Volume {
  return {
    name: 'ssh-auth',
    secret: {
      secretName: secretName(job.name),
      items: [...sshKeyFiles],
      // The files belong to root. ssh refuses a key of its user's that others can read, and any other user
      // needs just that.
      defaultMode: job.sshPath === DEFAULT_SSH_PATH ? 0o600 : undefined,
    },
  };
}

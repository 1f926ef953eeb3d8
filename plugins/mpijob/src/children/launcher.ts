import { apiVersionOf, child, isConditionTrue, jobs } from '@coxswain/sdk';
import type { Child, EnvVar, Job, JobSpec, Observed, Pod, PodTemplateSpec, Volume } from '@coxswain/sdk';
import { mpiLauncherEnv } from '@coxswain/sdk/distributed';
import { configMapName, launcherName } from '../names.ts';
import { isTerminating } from '../observed-workers.ts';
import { mpiJobResource } from '../resource.ts';
import type { ResolvedJob } from '../spec/resolve.ts';
import { DISCOVERY_SCRIPT, HOSTFILE } from './hosts.ts';
import { addEnv, mainContainer, mount, podTemplate } from './pod-template.ts';

const CONFIG_PATH = '/etc/mpi';
/** What the API server stores for a Job that names none. */
const DEFAULT_BACKOFF_LIMIT = 6;
/** CUDA images ask for every GPU of the node. Left empty, these keep a launcher without ranks off them. */
const NO_GPUS: EnvVar[] = [{ name: 'NVIDIA_VISIBLE_DEVICES' }, { name: 'NVIDIA_DRIVER_CAPABILITIES' }];

/** The TTL is missing on purpose: see `cleanup`. */
export function launcherJob(job: ResolvedJob, workers: readonly Pod[], observed: Observed): Child {
  const name = launcherName(job.name);
  return child(jobs, {
    name,
    podSet: 'launcher',
    // A suspended job has no workers to wait for, and gets its suspended launcher at once.
    held: job.launcherWaits && !observed.suspended && workers.filter(isReady).length < job.worker.count,
    // A Job takes new limits in place, so editing them must not cost it its identity and failure count.
    keptInStep: ['spec.backoffLimit', 'spec.activeDeadlineSeconds'],
    build: () => ({
      metadata: { labels: { app: job.name } },
      spec: {
        ...limitsOf(job, observed.child(jobs, name)),
        // Two launchers must never drive the same workers, not even while one terminates.
        podReplacementPolicy: 'Failed',
        template: launcherTemplate(job),
      },
    }),
  });
}

function isReady(pod: Pod): boolean {
  return isConditionTrue(pod.status?.conditions, 'Ready') && !isTerminating(pod);
}

/** A running launcher keeps the limits that it started with. */
function limitsOf(job: ResolvedJob, stored?: Job): Pick<JobSpec, 'backoffLimit' | 'activeDeadlineSeconds'> {
  const source = stored && !stored.spec.suspend ? stored.spec : job.runPolicy;
  return {
    backoffLimit: source.backoffLimit ?? DEFAULT_BACKOFF_LIMIT,
    activeDeadlineSeconds: source.activeDeadlineSeconds,
  };
}

function launcherTemplate(job: ResolvedJob): PodTemplateSpec {
  const { metadata, spec } = podTemplate(job, {
    role: 'launcher',
    hostname: launcherName(job.name),
    rank: job.launcherIsWorker ? 0 : undefined,
  });
  const env = mpiLauncherEnv(mainContainer(spec), {
    implementation: job.implementation,
    hostfilePath: `${CONFIG_PATH}/${HOSTFILE}`,
    slots: job.slots,
    launcherIsHost: job.launcherIsWorker,
    hostNetwork: spec.hostNetwork,
  });
  addEnv(spec, job.launcherIsWorker ? env : [...env, ...NO_GPUS]);
  mount(spec, configVolume(job), CONFIG_PATH);
  const owner = {
    apiVersion: apiVersionOf(mpiJobResource),
    kind: mpiJobResource.kind,
    name: job.name,
    uid: job.uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  return { metadata: { ...metadata, ownerReferences: [owner] }, spec };
}

function configVolume(job: ResolvedJob): Volume {
  return {
    name: 'mpi-job-config',
    configMap: {
      name: configMapName(job.name),
      items: [
        { key: HOSTFILE, path: HOSTFILE, mode: 0o444 },
        { key: DISCOVERY_SCRIPT, path: DISCOVERY_SCRIPT, mode: 0o555 },
      ],
    },
  };
}

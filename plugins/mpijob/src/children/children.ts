import { child, secrets, services } from '@coxswain/sdk';
import type { Child, Observed } from '@coxswain/sdk';
import { holdsSshKeyPair, sshKeySecret } from '@coxswain/sdk/distributed';
import { podSelector, secretName } from '../names.ts';
import { observedWorkers } from '../observed-workers.ts';
import type { MPIJob } from '../resource.ts';
import type { MPIJobSettings } from '../settings.ts';
import { resolve } from '../spec/resolve.ts';
import type { ResolvedJob } from '../spec/resolve.ts';
import { hostsConfigMap } from './hosts.ts';
import { launcherJob } from './launcher.ts';
import { gangOf } from './pod-group.ts';
import { workerPods } from './workers.ts';

/** In the order of creation: whatever a pod mounts or belongs to comes before the pod. */
export function children(workload: MPIJob, observed: Observed<MPIJobSettings>): Child[] {
  const job = resolve(workload, observed.settings);
  const workers = observedWorkers(job.name, job.worker.count, observed);
  return [
    headlessService(job),
    // This throws for more hosts than a ConfigMap holds, so it must come before the workers are listed.
    hostsConfigMap(job, workers),
    sshSecret(job, observed),
    ...(job.gangScheduling ? [gangOf(job, observed)] : []),
    ...workerPods(job),
    launcherJob(job, workers, observed),
  ];
}

function headlessService(job: ResolvedJob): Child {
  return child(services, {
    name: job.name,
    keptInStep: ['spec.selector', 'spec.publishNotReadyAddresses'],
    build: () => ({
      metadata: { labels: { app: job.name } },
      spec: {
        clusterIP: 'None',
        selector: podSelector(job.name),
        // A launcher that runs ranks must resolve its own name before it is ready.
        publishNotReadyAddresses: job.launcherIsWorker,
      },
    }),
  });
}

function sshSecret(job: ResolvedJob, observed: Observed): Child {
  const name = secretName(job.name);
  const stored = observed.child(secrets, name);
  return child(secrets, {
    name,
    outdated: stored !== undefined && !holdsSshKeyPair(stored),
    build: () => ({ metadata: { labels: { app: job.name } }, ...sshKeySecret(observed) }),
  });
}

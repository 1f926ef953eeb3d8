import { child, pods } from '@coxswain/sdk';
import type { Child } from '@coxswain/sdk';
import { workerName } from '../names.ts';
import { filled } from '../spec/resolve.ts';
import type { ResolvedJob } from '../spec/resolve.ts';
import { mainContainer, podTemplate } from './pod-template.ts';
import type { PodTemplate } from './pod-template.ts';

export function workerPods(job: ResolvedJob): Child[] {
  return Array.from({ length: job.worker.count }, (_, index) =>
    child(pods, { name: workerName(job.name, index), podSet: 'worker', build: () => workerPod(job, index) }),
  );
}

function workerPod(job: ResolvedJob, index: number): PodTemplate {
  const pod = podTemplate(job, {
    role: 'worker',
    hostname: workerName(job.name, index),
    rank: job.launcherIsWorker ? index + 1 : index,
  });

  const main = mainContainer(pod.spec);
  if (!main.command?.length && !main.args?.length) main.command = ['/usr/sbin/sshd', '-De'];

  // Intel MPI and MPICH call back to the launcher by its short hostname.
  const domain = `${job.name}.${job.namespace}.svc.${filled(job.clusterDomain) ?? 'cluster.local'}`;
  ((pod.spec.dnsConfig ??= {}).searches ??= []).push(domain);
  return pod;
}

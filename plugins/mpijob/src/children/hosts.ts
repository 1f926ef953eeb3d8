import { child, configMaps, MAX_CHILDREN } from '@coxswain/sdk';
import type { Child, Pod } from '@coxswain/sdk';
import { hostfile } from '@coxswain/sdk/distributed';
import { configMapName, launcherName, workerName, workerPrefix } from '../names.ts';
import { isUp } from '../observed-workers.ts';
import type { ResolvedJob } from '../spec/resolve.ts';

export const HOSTFILE = 'hostfile';
export const DISCOVERY_SCRIPT = 'discover_hosts.sh';

/** Up to here, both files fit a ConfigMap with the longest addresses spelled out in each. */
const MAX_SPELLED_OUT = 1000;
/** What the script takes beyond that: five digits and a space for each worker, and the lines around them. */
const LOOP_BYTES_PER_WORKER = 6;
const LOOP_FRAME_BYTES = 1024;

/** Throws a `WorkloadError` if the files could outgrow the ConfigMap once every worker runs. */
export function hostsConfigMap(job: ResolvedJob, workers: readonly Pod[]): Child {
  const hosts = hostfile(allAddresses(job), {
    slots: job.slots,
    format: job.implementation === 'OpenMPI' ? 'openmpi' : 'hydra',
    field: 'spec.mpiReplicaSpecs[Worker].replicas',
    reservedBytes: LOOP_FRAME_BYTES + LOOP_BYTES_PER_WORKER * Math.min(job.worker.count, MAX_CHILDREN),
  });
  return child(configMaps, {
    name: configMapName(job.name),
    keptInStep: ['data'],
    build: () => ({
      metadata: { labels: { app: job.name } },
      data: { [HOSTFILE]: hosts, [DISCOVERY_SCRIPT]: discoveryScript(job, workers) },
    }),
  });
}

function* allAddresses(job: ResolvedJob): Generator<string> {
  if (job.launcherIsWorker) yield addressOf(job, launcherName(job.name));
  for (let index = 0; index < job.worker.count; index++) yield addressOf(job, workerName(job.name, index));
}

/** Validation has shown every part of an address to be a DNS name, so none needs quoting. */
function discoveryScript(job: ResolvedJob, workers: readonly Pod[]): string {
  const print = (hostname: string): string => `echo ${addressOf(job, hostname)}`;
  const running = workers
    .filter(isUp)
    .map((pod) => pod.metadata.name)
    .sort();
  const lines = ['#!/bin/sh'];
  if (job.launcherIsWorker) lines.push(print(launcherName(job.name)));
  if (running.length <= MAX_SPELLED_OUT) {
    lines.push(...running.map(print));
  } else {
    const prefix = workerPrefix(job.name);
    const indexes = running.map((name) => name.slice(prefix.length));
    lines.push(`for i in ${indexes.join(' ')}; do`, `  ${print(`${prefix}$i`)}`, 'done');
  }
  return `${lines.join('\n')}\n`;
}

function addressOf(job: ResolvedJob, hostname: string): string {
  const address = `${hostname}.${job.name}.${job.namespace}.svc`;
  return job.clusterDomain ? `${address}.${job.clusterDomain}` : address;
}

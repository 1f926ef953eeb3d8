import { upsertBy } from '@coxswain/sdk';
import type { Container, EnvVar, PodSpec, Volume, VolumeMount } from '@coxswain/sdk';

// Each replaces the matching entry where it stands, or else appends, and does nothing without a target.

export function upsertEnv(container: Container | undefined, env: readonly EnvVar[] = []): void {
  if (container) for (const variable of env) container.env = upsertBy(container.env, variable, 'name');
}

export function upsertMounts(container: Container | undefined, mounts: readonly VolumeMount[]): void {
  if (!container) return;
  for (const mount of mounts) container.volumeMounts = upsertBy(container.volumeMounts, mount, 'mountPath');
}

export function upsertVolumes(pod: Partial<PodSpec> | undefined, volumes: readonly Volume[]): void {
  if (pod) for (const volume of volumes) pod.volumes = upsertBy(pod.volumes, volume, 'name');
}

import type { Container, EnvVar, PodSpec, Volume, VolumeMount } from '@coxswain/sdk';

/** As `upsertBy` for each of the items, in linear time. */
export function upsertAll<Item>(list: readonly Item[] = [], items: readonly Item[], key: keyof Item): Item[] {
  const replacements = new Map(items.map((item) => [item[key], item]));
  const unplaced = new Set(replacements.keys());
  return [...list, ...items].flatMap((item) => {
    const replacement = replacements.get(item[key]);
    if (!replacement) return [item];
    return unplaced.delete(item[key]) ? [replacement] : [];
  });
}

// Each replaces the matching entry where it stands, or else appends, and does nothing without a target.

export function upsertEnv(container: Container | undefined, env: readonly EnvVar[] = []): void {
  if (container && env.length > 0) container.env = upsertAll(container.env, env, 'name');
}

export function upsertMounts(container: Container | undefined, mounts: readonly VolumeMount[]): void {
  if (container && mounts.length > 0)
    container.volumeMounts = upsertAll(container.volumeMounts, mounts, 'mountPath');
}

export function upsertVolumes(pod: Partial<PodSpec> | undefined, volumes: readonly Volume[]): void {
  if (pod && volumes.length > 0) pod.volumes = upsertAll(pod.volumes, volumes, 'name');
}

export { hostfile } from './hostfile.ts';
export type { HostfileOptions } from './hostfile.ts';
export { mpiLauncherEnv } from './mpi-env.ts';
export type { MpiOptions } from './mpi-env.ts';
export { coschedulingPodGroups, VOLCANO_QUEUE_ANNOTATION, volcanoPodGroups } from './pod-groups.ts';
export type { CoschedulingPodGroup, PodGroupKind, VolcanoPodGroup } from './pod-groups.ts';
export { containerRequests, effectivePodRequests, multiplyResources, sumResources } from './resource-sums.ts';
export type { ResourceList } from './resource-sums.ts';
export { holdsSshKeyPair, sshKeyFiles, sshKeySecret } from './ssh-keys.ts';

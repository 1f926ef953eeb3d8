import { randomBytes } from 'node:crypto';
import { timestamp, type Pod } from '@coxswain/sdk';

const IMAGE_DIGEST = randomBytes(32).toString('hex');
const STARTING = ['PodReadyToStartContainers', 'Ready', 'ContainersReady'];

/** What a kubelet reports of a pod: that it is creating its containers, or that they run. Each has its own addresses. */
export function kubeletReportOf({ spec }: Pod, index: number, isRunning: boolean): object {
  const now = timestamp(new Date());
  const addressIn = (network: number): string =>
    `10.${network + (index >> 16)}.${(index >> 8) & 255}.${index & 255}`;
  const [hostIP, podIP] = [addressIn(0), addressIn(128)];
  const conditions = ['Initialized', ...STARTING, 'PodScheduled'].map((type) => ({
    type,
    status: isRunning || !STARTING.includes(type) ? 'True' : 'False',
    observedGeneration: 1,
    lastTransitionTime: now,
  }));
  const containerStatuses = spec.containers.map(({ name, image = '', volumeMounts = [], resources }) => ({
    name,
    image,
    ready: isRunning,
    started: isRunning,
    restartCount: 0,
    volumeMounts: volumeMounts.map(({ name, mountPath, readOnly }) => ({
      name,
      mountPath,
      ...(readOnly && { readOnly, recursiveReadOnly: 'Disabled' }),
    })),
    ...(isRunning
      ? {
          state: { running: { startedAt: now } },
          imageID: `${image}@sha256:${IMAGE_DIGEST}`,
          containerID: `containerd://${randomBytes(32).toString('hex')}`,
          resources,
          user: { linux: { uid: 0, gid: 0, supplementalGroups: [0] } },
        }
      : { state: { waiting: { reason: 'ContainerCreating' } }, imageID: '' }),
  }));
  return {
    phase: isRunning ? 'Running' : 'Pending',
    observedGeneration: 1,
    startTime: now,
    hostIP,
    hostIPs: [{ ip: hostIP }],
    ...(isRunning && { podIP, podIPs: [{ ip: podIP }] }),
    conditions,
    containerStatuses,
  };
}

// The statuses that a kubelet would report.
import { timestamp, type Container, type Pod } from '@coxswain/sdk';

export type PodStatus = NonNullable<Pod['status']>;
type ContainerStatus = NonNullable<PodStatus['containerStatuses']>[number];
type PodCondition = NonNullable<PodStatus['conditions']>[number];

export interface Failure {
  /** Of every container. Default: 1. */
  exitCode?: number;
  /** The pod's `status.reason`, such as `Evicted`. */
  reason?: string;
  message?: string;
}

export function runningStatus(pod: Pod): PodStatus {
  const now = timestamp(new Date());
  const running = { ready: true, started: true, state: { running: { startedAt: now } } };
  return {
    phase: 'Running',
    startTime: now,
    conditions: conditionsWith(pod, now, { Initialized: 'True', ContainersReady: 'True', Ready: 'True' }),
    ...containerStatuses(pod, running, terminated(0, now, now)),
  };
}

export function endedStatus(pod: Pod, { exitCode = 1, reason, message }: Failure): PodStatus {
  const now = timestamp(new Date());
  const startTime = pod.status?.startTime ?? now;
  return {
    phase: exitCode === 0 ? 'Succeeded' : 'Failed',
    startTime,
    reason,
    message,
    conditions: conditionsWith(pod, now, { Initialized: 'True', ContainersReady: 'False', Ready: 'False' }),
    ...containerStatuses(pod, terminated(exitCode, startTime, now), terminated(0, startTime, startTime)),
  };
}

function terminated(exitCode: number, startedAt: string, finishedAt: string): Partial<ContainerStatus> {
  const reason = exitCode === 0 ? 'Completed' : 'Error';
  return { started: false, state: { terminated: { exitCode, reason, startedAt, finishedAt } } };
}

function containerStatuses(
  pod: Pod,
  main: Partial<ContainerStatus>,
  init: Partial<ContainerStatus>,
): PodStatus {
  const statusOf = ({ name, image = '' }: Container, state: Partial<ContainerStatus>): ContainerStatus => ({
    name,
    image,
    imageID: image,
    restartCount: 0,
    ready: false,
    ...state,
  });
  return {
    containerStatuses: pod.spec.containers.map((container) => statusOf(container, main)),
    initContainerStatuses: pod.spec.initContainers?.map((container) =>
      statusOf(container, container.restartPolicy === 'Always' ? main : init),
    ),
  };
}

function conditionsWith(pod: Pod, now: string, statuses: Record<string, string>): PodCondition[] {
  return [
    ...(pod.status?.conditions ?? []).filter(({ type }) => !(type in statuses)),
    ...Object.entries(statuses).map(([type, status]) => ({ type, status, lastTransitionTime: now })),
  ];
}

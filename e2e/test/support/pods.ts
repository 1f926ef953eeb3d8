import { PassThrough } from 'node:stream';
import { pods, type Pod, type StringMap } from '@coxswain/sdk';
import { CoreV1Api, Exec, KubeConfig } from '@kubernetes/client-node';
import { client, kubeconfig, until } from './cluster.ts';

const config = new KubeConfig();
config.loadFromFile(kubeconfig);
const core = config.makeApiClient(CoreV1Api);

export function logOf({ metadata: { namespace, name } }: Pod): Promise<string> {
  return core.readNamespacedPodLog({ namespace, name });
}

/** Runs a command in the pod's first container and gives what it printed. */
export function exec({ metadata, spec }: Pod, ...command: string[]): Promise<string> {
  let printed = '';
  const output = () => new PassThrough().on('data', (chunk) => (printed += chunk));
  return new Promise((resolve, reject) => {
    const end = ({ status, message }: { status?: string; message?: string }) =>
      status === 'Success' ? resolve(printed) : reject(new Error(`${metadata.name}: ${message}\n${printed}`));
    new Exec(config)
      .exec(
        metadata.namespace,
        metadata.name,
        spec.containers[0].name,
        command,
        output(),
        output(),
        null,
        false,
        end,
      )
      .then((socket) => socket.on('close', () => end({ message: 'the connection closed' })), reject);
  });
}

/** By name. Terminating pods are included. */
export function podsIn(namespace: string, labels: StringMap = {}): Promise<Pod[]> {
  const labelSelector = Object.entries(labels).map((pair) => pair.join('='));
  return client.list(pods, { namespace, labelSelector: labelSelector.join() });
}

const hasEnded = ({ status }: Pod) => status?.phase === 'Succeeded' || status?.phase === 'Failed';

const isReady = ({ metadata, status }: Pod) =>
  !metadata.deletionTimestamp &&
  status?.conditions?.some((it) => it.type === 'Ready' && it.status === 'True');

/** Waits until exactly `count` matching pods have not ended, and all of them are ready. */
export function readyPods(namespace: string, count: number, labels?: StringMap): Promise<Pod[]> {
  return until(async () => {
    const live = (await podsIn(namespace, labels)).filter((pod) => !hasEnded(pod));
    if (live.length === count && live.every(isReady)) return live;
    const found = live.map(({ metadata, status }) => `${metadata.name} ${status?.phase}`);
    throw new Error(`expected ${count} ready pods in ${namespace}, found [${found.join(', ')}]`);
  });
}

/** Waits until all of these pods have gone, and as many others are ready. */
export async function successorsOf(earlier: Pod[]): Promise<Pod[]> {
  const { namespace } = earlier[0].metadata;
  const uids = new Set(earlier.map(({ metadata }) => metadata.uid));
  await until(async () => {
    const left = (await podsIn(namespace)).filter(({ metadata }) => uids.has(metadata.uid));
    if (left.length > 0) throw new Error(`these pods have not gone: ${lives(left).join(', ')}`);
  });
  return readyPods(namespace, earlier.length);
}

/** Two of these are equal only if no pod was replaced and no container restarted in between. */
export function lives(list: Pod[]): string[] {
  return list.map(({ metadata, status }: any) => {
    const containers = status.containerStatuses?.map((it) => `${it.containerID} ${it.restartCount}`);
    return `${metadata.name} ${metadata.uid} ${metadata.deletionTimestamp ?? status.phase} ${containers}`;
  });
}

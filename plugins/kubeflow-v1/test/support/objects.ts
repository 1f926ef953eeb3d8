// Jobs of the five kinds, and their pods, as plain data.
import type { Pod } from '@coxswain/sdk';
import { jaxjob, paddlejob, pytorchjob, tfjob, xgboostjob } from '../../src/index.ts';

export const KINDS = {
  pytorchjob: { plugin: pytorchjob, field: 'pytorchReplicaSpecs', container: 'pytorch' },
  tfjob: { plugin: tfjob, field: 'tfReplicaSpecs', container: 'tensorflow' },
  xgboostjob: { plugin: xgboostjob, field: 'xgbReplicaSpecs', container: 'xgboost' },
  paddlejob: { plugin: paddlejob, field: 'paddleReplicaSpecs', container: 'paddle' },
  jaxjob: { plugin: jaxjob, field: 'jaxReplicaSpecs', container: 'jax' },
};
export type KindName = keyof typeof KINDS;

export const EARLIER = '2030-01-01T00:00:00Z';

/** A count, or a replica spec in which `main`, `pod` and `metadata` are laid over a plain template. */
export type RoleShape = number | { main?: object; pod?: object; metadata?: object; [field: string]: unknown };

/** A key with a capital is a type. Any other is a field of the spec. */
export type Shape = Record<string, RoleShape | unknown>;

export function manifestOf(name: KindName, shape: Shape) {
  const { plugin, field, container } = KINDS[name];
  const spec = { [field]: {} };
  for (const [key, value] of Object.entries(shape)) {
    if (!/^[A-Z]/.test(key)) {
      spec[key] = value;
      continue;
    }
    const { main, pod, metadata, ...replica } = typeof value === 'number' ? { replicas: value } : value;
    const containers = [{ name: container, image: 'train:1', ...main }];
    spec[field][key] = { replicas: 1, template: { metadata, spec: { containers, ...pod } }, ...replica };
  }
  const manifest = {
    apiVersion: 'kubeflow.org/v1',
    kind: plugin.resource.kind,
    metadata: { name: 'net' },
    spec,
  };
  return JSON.parse(JSON.stringify(manifest));
}

export function stored(apiVersion: string, kind: string, name: string, metadata: object = {}) {
  const identity = { name, namespace: 'lab', uid: `uid-of-${name}`, resourceVersion: '1' };
  return { apiVersion, kind, metadata: { ...identity, creationTimestamp: EARLIER, ...metadata } };
}

export function jobOf(name: KindName, shape: Shape, metadata: object = {}) {
  const { apiVersion, kind, spec } = manifestOf(name, shape);
  return { ...stored(apiVersion, kind, 'net', metadata), spec };
}

export const torch = (shape: Shape = { Master: 1, Worker: 2 }, metadata?: object) =>
  jobOf('pytorchjob', shape, metadata);

export const pending = { phase: 'Pending' };
export const running = { phase: 'Running' };
export const terminating = { deletionTimestamp: EARLIER };

export function exited(exitCode: number, container = 'pytorch', finishedAt = EARLIER) {
  const containerStatuses = [
    { name: container, restartCount: 0, state: { terminated: { exitCode, finishedAt } } },
  ];
  return { phase: exitCode === 0 ? 'Succeeded' : 'Failed', containerStatuses };
}

/** `replica` is such as `worker-0`. */
export function pod(replica: string, status: object = running, metadata: object = {}) {
  return { ...stored('v1', 'Pod', `net-${replica}`, metadata), status } as Pod;
}

export const podsOf = (statuses: Record<string, object>) =>
  Object.entries(statuses).map(([replica, status]) => pod(replica, status));

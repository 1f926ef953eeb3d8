import type { Manifest, StringMap } from '@coxswain/sdk';

export interface Taint {
  key: string;
  value?: string;
  effect: 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';
}

export interface NodeDescription {
  name: string;
  labels?: StringMap;
  taints?: readonly Taint[];
  /** Over a default that is too large to matter. Add devices as `{ 'nvidia.com/gpu': '8' }`. */
  capacity?: StringMap;
}

const ROOMY = { cpu: '1000', memory: '10Ti', 'ephemeral-storage': '100Ti', pods: '10000' };

export function nodeManifest({ name, labels, taints, capacity }: NodeDescription): Manifest {
  const resources = { ...ROOMY, ...capacity };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...labels } },
    spec: { taints },
    status: {
      capacity: resources,
      allocatable: resources,
      conditions: [{ type: 'Ready', status: 'True', reason: 'Simulated' }],
    },
  };
}

import { ON_DEMAND, placementFaults, POOLS, SPOT } from '../../src/demo/pools.ts';

export { ON_DEMAND, SPOT };

/** Each head and each slice of a PathwaysJob takes a node, or a node pool, for itself. */
export function nodesFor(pathwaysJobs) {
  return POOLS.flatMap(({ name, key }) => {
    const node = (suffix, labels, capacity = {}) => ({
      name: `${name}-${suffix}`,
      labels: { [key]: 'true', ...labels },
      taints: [{ key, effect: 'NoSchedule' }],
      capacity,
    });
    const slice = (index) => ({
      'cloud.google.com/gke-nodepool': `${name}-${index}`,
      'cloud.google.com/gke-tpu-accelerator': 'tpu-v5-lite-podslice',
      'cloud.google.com/gke-tpu-topology': '2x2',
    });
    const exclusive = Array.from({ length: pathwaysJobs }, (_, index) => [
      node(`head-${index}`, { role: 'head' }),
      node(`tpu-${index}`, slice(index), { 'google.com/tpu': '4' }),
    ]);
    return [node('general', { role: 'general' }), ...exclusive.flat()];
  });
}

/** The pool whose admission the pod carries, whole and alone, and on whose node it is if it has one. */
export function poolOf(pod) {
  const unbound = { ...pod, spec: { ...pod.spec, nodeName: undefined } };
  const pool = POOLS.find((candidate) => placementFaults(unbound, candidate).length === 0);
  return pool && (pod.spec.nodeName?.startsWith(pool.name) ?? true) ? pool.name : 'misplaced';
}

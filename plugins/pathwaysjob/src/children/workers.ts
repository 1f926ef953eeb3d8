import type { JobTemplateSpec, PodSpec } from '@coxswain/sdk';
import type { Blueprint } from './blueprint.ts';
import { SHARED_TMP, sidecarContainer, workerContainer } from './containers.ts';
import { EXCLUSIVE_TOPOLOGY } from './names.ts';

const NODE_POOL = 'cloud.google.com/gke-nodepool';
const JOBSET_NAME_LABEL = 'jobset.sigs.k8s.io/jobset-name';
const DEFAULT_FAILURES_PER_VM = 4;
const MAX_INT32 = 2 ** 31 - 1;

function backoffLimit({ worker, vmsPerSlice, elasticSlices }: Blueprint): number {
  const { maxSliceRestarts = 0 } = worker;
  const failuresPerVm =
    elasticSlices > 0 && maxSliceRestarts > 0 ? maxSliceRestarts : DEFAULT_FAILURES_PER_VM;
  return Math.min(vmsPerSlice * failuresPerVm, MAX_INT32);
}

/** Draws workers to a node pool that holds a pod of this job, and none of any other Job. */
function colocation(name: string): PodSpec['affinity'] {
  const ours = [{ key: JOBSET_NAME_LABEL, operator: 'In', values: [name] }];
  const others = [
    { key: JOBSET_NAME_LABEL, operator: 'NotIn', values: [name] },
    { key: 'job-name', operator: 'Exists' },
  ];
  const [podAffinity, podAntiAffinity] = [ours, others].map((matchExpressions) => ({
    requiredDuringSchedulingIgnoredDuringExecution: [
      { labelSelector: { matchExpressions }, topologyKey: NODE_POOL },
    ],
  }));
  return { podAffinity, podAntiAffinity };
}

/** The Job of one slice, with a pod for each of its VMs. */
export function workerJobTemplate(blueprint: Blueprint): JobTemplateSpec {
  const { name, worker, vmsPerSlice, tpuSelector, colocated } = blueprint;
  const sidecar = sidecarContainer(blueprint);
  return {
    spec: {
      completions: vmsPerSlice,
      parallelism: vmsPerSlice,
      backoffLimit: backoffLimit(blueprint),
      template: {
        metadata: { annotations: { [EXCLUSIVE_TOPOLOGY]: NODE_POOL } },
        spec: {
          initContainers: sidecar && [sidecar],
          containers: [workerContainer(blueprint)],
          volumes: [{ name: SHARED_TMP.name, hostPath: { path: '/tmp', type: 'DirectoryOrCreate' } }],
          hostNetwork: true,
          dnsPolicy: 'ClusterFirstWithHostNet',
          nodeSelector: tpuSelector,
          affinity: colocated ? colocation(name) : undefined,
          priorityClassName: worker.priorityClassName,
          terminationGracePeriodSeconds: worker.terminationGracePeriodSeconds,
        },
      },
    },
  };
}

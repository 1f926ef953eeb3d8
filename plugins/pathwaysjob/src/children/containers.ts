import type { Container, EnvVar, VolumeMount } from '@coxswain/sdk';
import type { CustomComponent, PathwaysJobSpec } from '../resource.ts';
import type { Blueprint } from './blueprint.ts';
import {
  fromLabel,
  JOBSET_NAME,
  mergeEnv,
  PATHWAYS_HEAD,
  REPLICATED_JOB_NAME,
  XCLOUD_ENVIRONMENT,
} from './env.ts';
import { PROXY_CONTAINER, RESOURCE_MANAGER_CONTAINER, SIDECAR_CONTAINER, WORKER_CONTAINER } from './names.ts';

const IMAGE_REPOSITORY = 'us-docker.pkg.dev/cloud-tpu-v2-images/pathways';
const PROXY_PORT = 29000;
const RESOURCE_MANAGER_PORT = 29001;
const WORKER_PORT = 29005;
const SIDECAR_PORT = 50051;
const RESOURCE_MANAGER_FLAG = `--resource_manager_address=$(PATHWAYS_HEAD):${RESOURCE_MANAGER_PORT}`;

export const SHARED_TMP: VolumeMount = { name: 'shared-tmp', mountPath: '/tmp' };

export function customComponent(
  spec: PathwaysJobSpec,
  type: CustomComponent['componentType'],
): CustomComponent | undefined {
  return spec.customComponents?.find(({ componentType }) => componentType === type);
}

/** What tells one of the three Pathways programs from the others. */
interface Program {
  component: CustomComponent['componentType'];
  image: 'server' | 'proxy_server';
  /** The first is the one it serves on. */
  ports: [number, ...number[]];
  flags: string[];
  /** These follow the user's flags. */
  finalFlags?: string[];
  env: EnvVar[];
}

function programFields(spec: PathwaysJobSpec, program: Program): Omit<Container, 'name'> {
  const { image = '', customFlags = [], customEnv } = customComponent(spec, program.component) ?? {};
  const { pathwaysVersion = '' } = spec;
  return {
    image: image || `${IMAGE_REPOSITORY}/${program.image}:${pathwaysVersion || 'latest'}`,
    imagePullPolicy: 'Always',
    args: [
      `--server_port=${program.ports[0]}`,
      ...program.flags,
      ...(spec.controller.enableMetricsCollection ? ['--enable_metrics_collection=true'] : []),
      ...customFlags,
      ...(program.finalFlags ?? []),
    ],
    env: mergeEnv(program.env, customEnv),
    ports: program.ports.map((containerPort) => ({ containerPort })),
  };
}

function scratchFlag(spec: PathwaysJobSpec): string {
  return `--gcs_scratch_location=${spec.pathwaysDir ?? ''}`;
}

export function resourceManagerContainer({ spec, worker, machine }: Blueprint): Container {
  return {
    name: RESOURCE_MANAGER_CONTAINER,
    ...programFields(spec, {
      component: 'pathways_server',
      image: 'server',
      ports: [RESOURCE_MANAGER_PORT, 29002],
      flags: [
        scratchFlag(spec),
        '--node_type=resource_manager',
        `--instance_count=${worker.numSlices}`,
        `--instance_type=${machine.instancePrefix}:${worker.topology}`,
      ],
      env: [
        REPLICATED_JOB_NAME,
        JOBSET_NAME,
        fromLabel('HOST_ADDRESS', 'coordinator'),
        { name: 'TPU_SKIP_MDS_QUERY', value: 'true' },
      ],
    }),
    resources: { limits: { cpu: '8', memory: '32G' } },
  };
}

export function proxyContainer({ spec, elasticSlices }: Blueprint): Container {
  return {
    name: PROXY_CONTAINER,
    ...programFields(spec, {
      component: 'proxy_server',
      image: 'proxy_server',
      ports: [PROXY_PORT],
      flags: [RESOURCE_MANAGER_FLAG, scratchFlag(spec)],
      finalFlags: elasticSlices > 0 ? [`--num_elastic_slices=${elasticSlices}`] : [],
      env: [PATHWAYS_HEAD],
    }),
    resources: { limits: { cpu: '16', memory: '100G' } },
  };
}

export function workerContainer({ spec, machine }: Blueprint): Container {
  return {
    name: WORKER_CONTAINER,
    ...programFields(spec, {
      component: 'worker',
      image: 'server',
      ports: [WORKER_PORT, 29006, 8471, 8080],
      flags: [RESOURCE_MANAGER_FLAG, scratchFlag(spec)],
      env: [
        { name: 'TPU_MIN_LOG_LEVEL', value: '0' },
        { name: 'TF_CPP_MIN_LOG_LEVEL', value: '0' },
        XCLOUD_ENVIRONMENT,
        { name: 'MEGASCALE_GRPC_ENABLE_XOR_TRACER', value: 'false' },
        fromLabel('MEGASCALE_NUM_SLICES', 'replicatedjob-replicas'),
        JOBSET_NAME,
        REPLICATED_JOB_NAME,
        fromLabel('MEGASCALE_SLICE_ID', 'job-index'),
        PATHWAYS_HEAD,
        fromLabel('MEGASCALE_COORDINATOR_ADDRESS', 'coordinator'),
      ],
    }),
    resources: { limits: { 'google.com/tpu': String(machine.chipsPerVm) } },
    volumeMounts: [SHARED_TMP],
  };
}

/** The colocated Python sidecar has no default image, so it exists only when the user names one. */
export function sidecarContainer({ spec }: Blueprint): Container | undefined {
  const custom = customComponent(spec, 'colocated_python_sidecar');
  if (!custom?.image) return undefined;
  return {
    name: SIDECAR_CONTAINER,
    image: custom.image,
    imagePullPolicy: 'Always',
    restartPolicy: 'Always',
    args: custom.customFlags,
    // The quotes are part of the value that existing sidecar images are given.
    env: mergeEnv([{ name: 'GRPC_SERVER_ADDRESS', value: `'0.0.0.0:${SIDECAR_PORT}'` }], custom.customEnv),
    ports: [{ containerPort: SIDECAR_PORT }],
    volumeMounts: [SHARED_TMP],
  };
}

/** Points the user's JAX program at the proxy. */
export function connectedToProxy(container: Container): Container {
  return {
    ...container,
    env: mergeEnv(container.env, [
      PATHWAYS_HEAD,
      { name: 'JAX_PLATFORMS', value: 'proxy' },
      XCLOUD_ENVIRONMENT,
      { name: 'JAX_BACKEND_TARGET', value: `grpc://$(PATHWAYS_HEAD):${PROXY_PORT}` },
    ]),
  };
}

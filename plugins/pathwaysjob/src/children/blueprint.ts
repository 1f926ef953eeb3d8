import { MAX_CHILDREN, WorkloadError } from '@coxswain/sdk';
import type { PodTemplateSpec, StringMap } from '@coxswain/sdk';
import type { Machine } from '../machines/catalog.ts';
import { nearestTopologies, vmsPerSlice } from '../machines/topology.ts';
import type { PathwaysJob, PathwaysJobSpec, Worker } from '../resource.ts';
import { machineOf, type PathwaysJobSettings } from '../settings.ts';
import { headAddress, PROXY_CONTAINER, RESOURCE_MANAGER_CONTAINER } from './names.ts';

/** A job that is known to be buildable, with what head and workers both derive from it. */
export interface Blueprint {
  readonly name: string;
  readonly spec: PathwaysJobSpec;
  readonly worker: Worker;
  readonly machine: Machine;
  readonly vmsPerSlice: number;
  readonly tpuSelector: StringMap;
  readonly colocated: boolean;
  readonly elasticSlices: number;
}

/** The CRD and the operator's settings disagree, as they do for a moment in an upgrade. */
export const UNKNOWN_MACHINE_TYPE = 'UnknownMachineType';

const MAX_LABEL_VALUE_LENGTH = 63;
/** The head's address holds the name twice. */
const MAX_NAME_LENGTH = Math.floor((MAX_LABEL_VALUE_LENGTH - headAddress('').length) / 2);
/** The JobSet also has the head Job and a Service. */
const MAX_SLICES = MAX_CHILDREN - 2;
const MAX_QUOTED_LENGTH = 40;

function invalidSpec(message: string): WorkloadError {
  return new WorkloadError('InvalidSpec', message);
}

function nameFault(name: string): WorkloadError | undefined {
  if (name.length <= MAX_NAME_LENGTH) return undefined;
  return new WorkloadError(
    'NameTooLong',
    `metadata.name is too long: it has ${name.length} characters and may have ${MAX_NAME_LENGTH}, ` +
      `because the head's address, ${headAddress('<name>')}, must fit a label value`,
  );
}

function workerFault({ type, topology, numSlices }: Worker, machine: Machine): WorkloadError | undefined {
  if (!machine.topologies.includes(topology)) {
    return new WorkloadError(
      'InvalidTopology',
      `spec.workers[0].topology: ${type} has no topology ${JSON.stringify(topology.slice(0, MAX_QUOTED_LENGTH))}; ` +
        `nearest valid: ${nearestTopologies(machine, topology).join(', ')}; ` +
        'settings.pathwaysjob.machineTypes can add more',
    );
  }
  if (numSlices < 1 || numSlices > MAX_SLICES) {
    return invalidSpec(`spec.workers[0].numSlices is ${numSlices} and must be from 1 to ${MAX_SLICES}`);
  }
  return undefined;
}

/** JobSet accepts some of these faults, and then never manages to create the head Job. */
function templateFault(template: PodTemplateSpec | undefined): WorkloadError | undefined {
  if (!template) return undefined;
  if (!template.spec?.containers.length) {
    return invalidSpec(
      'spec.controller.template.spec.containers is empty: add a container, or leave the template out for a headless job',
    );
  }
  const clash = [...template.spec.containers, ...(template.spec.initContainers ?? [])].find(
    ({ name }) => name === RESOURCE_MANAGER_CONTAINER || name === PROXY_CONTAINER,
  );
  return (
    clash &&
    invalidSpec(
      `spec.controller.template: the container name ${clash.name} is reserved; change that container through spec.customComponents`,
    )
  );
}

/** The job's blueprint, or the reason why no JobSet can be built from it. */
export function blueprintOf(
  { metadata: { name }, spec }: PathwaysJob,
  settings: PathwaysJobSettings,
): Blueprint | WorkloadError {
  // The API server accepts a job with no spec at all.
  if (!('workers' in (spec as object)))
    return invalidSpec('spec is missing: it needs workers and a controller');
  const [worker] = spec.workers;
  if (!worker) return invalidSpec('spec.workers is empty: it needs one entry');
  const machine = machineOf(worker.type, settings);
  if (!machine) {
    return new WorkloadError(
      UNKNOWN_MACHINE_TYPE,
      `spec.workers[0].type: this operator does not know ${JSON.stringify(worker.type.slice(0, MAX_LABEL_VALUE_LENGTH))}; ` +
        'add it to settings.pathwaysjob.machineTypes',
    );
  }
  const fault = workerFault(worker, machine) ?? templateFault(spec.controller.template) ?? nameFault(name);
  if (fault) return fault;

  return {
    name,
    spec,
    worker,
    machine,
    vmsPerSlice: vmsPerSlice(machine, worker.topology),
    tpuSelector: {
      ...worker.nodeSelector,
      'cloud.google.com/gke-tpu-accelerator': machine.accelerator,
      'cloud.google.com/gke-tpu-topology': worker.topology,
    },
    colocated: spec.controller.deploymentMode === 'colocate_head_with_workers',
    elasticSlices: spec.controller.elasticSlices ?? 0,
  };
}

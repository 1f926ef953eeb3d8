import { defineResource, schema } from '@coxswain/sdk';
import type { Column, Infer, Keywords, ObjectOf } from '@coxswain/sdk';
import { MACHINE_TYPES } from './machines/catalog.ts';

export const DEFAULT_MAIN_CONTAINER = 'main';

/** The API server applies such a rule only to a field that is present both before and after an update. */
function immutable(field: string, description: string): Keywords {
  return {
    description,
    'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: `${field} is immutable` }],
  };
}

const worker = schema.object({
  type: schema.oneOf(MACHINE_TYPES, { description: 'The GKE machine type of the TPU VMs.' }),
  topology: schema.string({
    description: 'How the chips of one slice are arranged, such as 2x2x4. The machine type must offer it.',
  }),
  numSlices: schema.int32({ description: 'How many slices to run. Each is one Job.' }),
  maxSliceRestarts: schema.optional(
    schema.int32({
      default: 1,
      description: 'With elastic slices: how many failures per VM a slice survives before its Job fails.',
    }),
  ),
  terminationGracePeriodSeconds: schema.optional(
    schema.int64({ description: 'How long a worker pod may take to stop.' }),
  ),
  priorityClassName: schema.optional(schema.string({ description: 'The priority class of worker pods.' })),
  nodeSelector: schema.optional(
    schema.map(schema.string(), {
      description: 'Node labels that workers need besides the accelerator and the topology.',
    }),
  ),
});

const controller = schema.object(
  {
    deploymentMode: schema.oneOf(
      ['colocate_head_with_workers', 'default'],
      immutable('deploymentMode', 'Whether the head runs on a TPU node, or by default on a node of its own.'),
    ),
    mainContainerName: schema.optional(
      schema.string({
        default: DEFAULT_MAIN_CONTAINER,
        description: 'The container of the template that is told where the proxy is.',
      }),
    ),
    enableMetricsCollection: schema.optional(
      schema.boolean(
        immutable('enableMetricsCollection', 'Makes resource manager, proxy and workers collect metrics.'),
      ),
    ),
    elasticSlices: schema.optional(
      schema.int32({ description: 'How many slices may be missing while the job goes on.' }),
    ),
    template: schema.optional(
      schema.kubernetes('PodTemplateSpec', {
        ...immutable('template', 'The head pod. Without it the job is headless: it serves outside clients.'),
        'x-kubernetes-preserve-unknown-fields': true,
      }),
    ),
  },
  { description: "The head: the resource manager, the proxy and the user's program." },
);

const customComponent = schema.object({
  componentType: schema.oneOf(['pathways_server', 'worker', 'proxy_server', 'colocated_python_sidecar'], {
    description: 'The container to change. pathways_server is the resource manager.',
  }),
  image: schema.optional(schema.string({ description: 'Replaces the whole image reference.' })),
  customFlags: schema.optional(schema.list(schema.string(), { description: 'Further arguments.' })),
  customEnv: schema.optional(
    schema.list(schema.kubernetes('EnvVar'), {
      description: 'Further variables. One with the name of a generated variable replaces it.',
    }),
  ),
});

const spec = schema.object({
  workers: schema.keyedList('type', worker, { ...immutable('workers', 'The TPU slices.'), maxItems: 1 }),
  controller,
  maxRestarts: schema.optional(
    schema.int32(immutable('maxRestarts', 'How often head and workers start again after a failure.')),
  ),
  pathwaysDir: schema.optional(
    schema.string(
      immutable('pathwaysDir', 'A Cloud Storage location for scratch data, as gs://bucket/path.'),
    ),
  ),
  pathwaysVersion: schema.optional(
    schema.string(immutable('pathwaysVersion', 'The tag of the Pathways images. Default: latest.')),
  ),
  customComponents: schema.optional(
    schema.keyedList('componentType', customComponent, {
      ...immutable('customComponents', 'Changes to the generated containers.'),
      maxItems: 4,
    }),
  ),
  suspend: schema.optional(
    schema.boolean({ description: 'Stops the pods, and frees any Kueue quota, for as long as it is true.' }),
  ),
});

const status = schema.partial({
  conditions: schema.list(schema.kubernetes('Condition'), {
    description: 'Pending, Running, Suspended, Completed and Failed. At most one is true, and it comes last.',
  }),
  terminalState: schema.string({ description: 'Completed or Failed, once the job has finished.' }),
  restarts: schema.int32({ description: 'How often the JobSet has restarted.' }),
});

function conditionColumn(type: string): Column {
  return { name: type, type: 'string', jsonPath: `.status.conditions[?(@.type=="${type}")].status` };
}

export const pathwaysJobs = defineResource({
  group: 'pathways-job.pathways.domain',
  version: 'v1',
  kind: 'PathwaysJob',
  description: 'A Pathways cluster on TPU slices, and optionally the JAX program that uses it.',
  spec,
  status,
  columns: [
    { name: 'TerminalState', type: 'string', jsonPath: '.status.terminalState' },
    ...['Completed', 'Failed', 'Suspended'].map(conditionColumn),
    { name: 'State', type: 'string', jsonPath: '.status.conditions[?(@.status=="True")].type' },
    { name: 'Restarts', type: 'integer', jsonPath: '.status.restarts' },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
    { name: 'Machine', type: 'string', jsonPath: '.spec.workers[0].type', priority: 1 },
    { name: 'Topology', type: 'string', jsonPath: '.spec.workers[0].topology', priority: 1 },
    { name: 'Slices', type: 'integer', jsonPath: '.spec.workers[0].numSlices', priority: 1 },
  ],
});

export type PathwaysJob = ObjectOf<typeof pathwaysJobs>;
export type PathwaysJobSpec = Infer<typeof spec>;
export type PathwaysJobStatus = Infer<typeof status>;
export type Worker = Infer<typeof worker>;
export type CustomComponent = Infer<typeof customComponent>;

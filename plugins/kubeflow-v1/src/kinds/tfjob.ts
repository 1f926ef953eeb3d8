import { defineResource, dns1123SubdomainFault, schema } from '@coxswain/sdk';
import type { EnvVar, ObjectOf, Plugin } from '@coxswain/sdk';
import { pluginFor } from '../engine.ts';
import type { Job, Replica, Role, Settings } from '../framework.ts';
import { replicaName, variables } from '../names.ts';
import { kubeflowV1 } from '../schema/resource.ts';
import { replicaSpecs, runPolicy } from '../schema/spec.ts';
import { finding } from '../spec/faults.ts';

const resource = defineResource({
  ...kubeflowV1,
  kind: 'TFJob',
  description:
    'Runs distributed TensorFlow on a Chief or Master, parameter servers, Workers and an Evaluator.',
  spec: schema.object({
    enableDynamicWorker: schema.optional(
      schema.boolean({ description: 'Lets workers join, leave and fail.' }),
    ),
    runPolicy,
    successPolicy: schema.optional(
      schema.string({ description: 'AllWorkers waits for more than worker 0.' }),
    ),
    tfReplicaSpecs: replicaSpecs,
  }),
});

export type TFJob = ObjectOf<typeof resource>;

interface TFSettings extends Settings {
  /** The cluster's DNS domain. When empty, addresses end in `.svc`. */
  clusterDomain: string;
}

const TYPES = ['Chief', 'Master', 'PS', 'Worker', 'Evaluator'];

function env(job: Job<TFJob>, { role, index }: Replica, { clusterDomain }: TFSettings): EnvVar[] {
  const known = job.roles.filter(({ type }) => TYPES.includes(type));
  if (known.reduce((sum, { count }) => sum + count, 0) === 1) return [];
  const domain = `${job.metadata.namespace}.svc${clusterDomain && `.${clusterDomain}`}`;
  const address = (of: Role, at: number): string => `${replicaName(job, of, at)}.${domain}:${of.port}`;
  const addresses = (of: Role): string[] => Array.from({ length: of.count }, (_, at) => address(of, at));
  const task = { type: role.id, index };
  if (!job.spec.enableDynamicWorker) {
    const sorted = job.roles.toSorted((left, right) => (left.id < right.id ? -1 : 1));
    const cluster = Object.fromEntries(sorted.map((each) => [each.id, addresses(each)]));
    return variables({ TF_CONFIG: JSON.stringify({ cluster, task, environment: 'cloud' }) });
  }
  // A worker knows only itself and the parameter servers, so that others can come and go.
  const servers = job.roles.find(({ id }) => id === 'ps');
  const cluster =
    role === job.workers
      ? { worker: { [index]: address(role, index) }, ps: servers ? addresses(servers) : null }
      : { worker: {}, ps: role === servers ? [address(role, index)] : [] };
  return variables({ TF_CONFIG: JSON.stringify({ cluster, task }) });
}

export const tfjob: Plugin<TFJob, TFSettings> = pluginFor<TFJob, TFSettings>({
  resource,
  name: 'tensorflow',
  specsField: 'tfReplicaSpecs',
  types: TYPES,
  acceptsOtherTypes: true,
  container: 'tensorflow',
  port: { name: 'tfjob-port', number: 2222 },
  restartPolicy: 'Never',
  limitsEnvToMain: true,
  env,
  succeedsWith: ({ spec }) => (spec.successPolicy === 'AllWorkers' ? 'all' : 'first'),
  onFailure({ spec }, { type, restartPolicy }) {
    const mayFail = type === 'Worker' ? spec.enableDynamicWorker : !TYPES.includes(type);
    return mayFail && restartPolicy === 'Never' ? 'ignore' : undefined;
  },
  leastWorkers: ({ spec }) => (spec.enableDynamicWorker ? 1 : undefined),
  *validate({ roles }) {
    if (roles.filter(({ type }) => type === 'Chief' || type === 'Master').length > 1)
      yield finding('Forbidden', 'spec.tfReplicaSpecs', 'may have a Chief or a Master, and not both');
  },
  settings: { clusterDomain: '' },
  *validateSettings({ clusterDomain }) {
    const message = clusterDomain && dns1123SubdomainFault(clusterDomain.replace(/\.$/, ''));
    if (message) yield { field: 'clusterDomain', message };
  },
});

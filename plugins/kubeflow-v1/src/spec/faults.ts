import { dns1035LabelFault, MAX_CHILDREN, type EnvVar, type Finding } from '@coxswain/sdk';
import type { Job, Role, Settings } from '../framework.ts';
import { replicaName } from '../names.ts';

const POLICIES = ['Always', 'OnFailure', 'Never', 'ExitCode'];
/** Each has a pod and a Service, and a job may also have a PodGroup and an autoscaler. */
const MAX_REPLICAS = MAX_CHILDREN / 2 - 1;
const MAX_TYPES = 32;
/** Linux starts no program that has a longer variable. */
const MAX_VARIABLE_BYTES = 128 * 1024;
/** The API server takes no larger request. */
const MAX_POD_BYTES = 3 * 1024 * 1024;

export function finding(type: Finding['type'], field: string, message: string): Finding {
  return { type, field, message };
}

/** What keeps a job from running under any operator. */
export function faultsOf(job: Job, settings: Settings): Finding[] {
  const { framework, roles, total } = job;
  const field = `spec.${framework.specsField}`;
  const role = job.workers ?? roles[0];
  if (!role) return [finding('Required', field, `needs one of ${framework.types.join(', ')}`)];
  if (roles.length > MAX_TYPES) return [finding('Invalid', field, `may have at most ${MAX_TYPES} types`)];
  if (total > MAX_REPLICAS) return [finding('Invalid', field, `may have at most ${MAX_REPLICAS} replicas`)];
  const faults = roles.flatMap((each) => [...roleFaults(job, each)]);
  return faults.length > 0 ? faults : [...sizeFaults(job, framework.env(job, { role, index: 0 }, settings))];
}

/** Each container gets a copy of the variables, so a small job could ask us to build a pod of gigabytes. */
function* sizeFaults({ framework, roles }: Job, env: readonly EnvVar[]): Generator<Finding> {
  for (const { name, value = '' } of env)
    if (value.length >= MAX_VARIABLE_BYTES)
      yield finding('Invalid', 'spec', `makes ${name} longer than the 128 KiB that Linux allows`);
  const bytes = framework.limitsEnvToMain ? 0 : JSON.stringify(env).length;
  const message = 'are so many that their variables make a pod larger than 3 MiB';
  for (const { field, template } of roles)
    if (bytes * (template.spec?.containers.length ?? 0) > MAX_POD_BYTES)
      yield finding('Invalid', `${field}.template.spec.containers`, message);
}

function* roleFaults(job: Job, role: Role): Generator<Finding> {
  const { field, count, main, restartPolicy } = role;
  if (job.roles.find(({ id }) => id === role.id) !== role)
    yield finding('Duplicate', field, 'differs from another type only in its case');
  if (count < 0) yield finding('Invalid', `${field}.replicas`, 'must not be negative');
  if (!POLICIES.includes(restartPolicy))
    yield finding('NotSupported', `${field}.restartPolicy`, `must be one of ${POLICIES.join(', ')}`);
  const containers = `${field}.template.spec.containers`;
  if (!main) yield finding('Required', containers, `needs a container named ${job.framework.container}`);
  for (const [index, { image }] of (role.template.spec?.containers ?? []).entries())
    if (!image) yield finding('Required', `${containers}[${index}].image`, 'every container needs an image');
  const longest = replicaName(job, role, count - 1);
  const fault = job.metadata.name && count > 0 && dns1035LabelFault(longest);
  if (fault)
    yield finding('Invalid', 'metadata.name', `gives a Service the name "${longest}", which ${fault}`);
}

import { dns1035LabelFault } from '@coxswain/sdk';
import type { Finding } from '@coxswain/sdk';
import { sizeFault } from '../children/children.ts';
import { entriesOf, groupOf, isIndexed, replicasOf } from '../entries.ts';
import { jobName } from '../names.ts';
import { exclusiveAnnotations, leaderTopology } from '../placement/strategy.ts';
import type { JobSet, ReplicatedJob } from '../resource.ts';
import { entryField, invalidIf } from './findings.ts';

export const MAX_INT32 = 2 ** 31 - 1;

export function* checkEntries(jobSet: JobSet): Iterable<Finding> {
  const tooMany = sizeFault(jobSet);
  if (tooMany) yield { type: 'Invalid', field: 'spec.replicatedJobs', message: tooMany };

  const earlier = new Set<string>();
  for (const [position, entry] of entriesOf(jobSet).entries()) {
    const field = entryField(position);
    if ((entry.replicas ?? 1) < 0)
      yield { type: 'Invalid', field: `${field}.replicas`, message: 'must not be negative' };
    yield* invalidIf(`${field}.groupName`, groupOf(entry), dns1035LabelFault(groupOf(entry)));
    yield* checkScale(jobSet, entry, field);
    yield* checkDependencies(entry, earlier, field);
    yield* checkTemplate(jobSet, entry, `${field}.template.spec`);
    earlier.add(entry.name);
  }
}

/** The checks that read how many Jobs and pods an entry has. */
export function* checkScale(jobSet: JobSet, entry: ReplicatedJob, field: string): Iterable<Finding> {
  const { parallelism = 1, completions } = entry.template.spec ?? {};
  if (replicasOf(entry) * parallelism > MAX_INT32) {
    const message = `the product of replicas and parallelism must not exceed ${MAX_INT32}`;
    yield { type: 'Invalid', field: `${field}.replicas`, message };
  }

  const lastJob = jobName(jobSet, entry.name, Math.max(replicasOf(entry) - 1, 0));
  const longest = [{ kind: 'Job', name: lastJob }];
  if (isIndexed(entry) && completions !== undefined) {
    longest.push({ kind: 'pod', name: `${lastJob}-${Math.max(completions - 1, 0)}-xxxxx` });
  }
  for (const { kind, name } of longest) {
    const fault = dns1035LabelFault(name);
    if (fault === undefined) continue;
    const message = `with the JobSet's name it gives the ${kind} name ${JSON.stringify(name)}, which ${fault}`;
    yield { type: 'Invalid', field: `${field}.name`, message };
    return;
  }
}

function* checkDependencies(
  entry: ReplicatedJob,
  earlier: ReadonlySet<string>,
  field: string,
): Iterable<Finding> {
  if (entry.dependsOn && earlier.size === 0) {
    const message = 'the first replicated job has nothing before it to depend on';
    yield { type: 'Forbidden', field: `${field}.dependsOn`, message };
    return;
  }
  for (const [position, { name }] of (entry.dependsOn ?? []).entries()) {
    const fault = earlier.has(name) ? undefined : 'must name a replicated job earlier in the list';
    yield* invalidIf(`${field}.dependsOn[${position}].name`, name, fault);
  }
}

function* checkTemplate(jobSet: JobSet, entry: ReplicatedJob, field: string): Iterable<Finding> {
  const { template, ttlSecondsAfterFinished } = entry.template.spec ?? {};
  const podAnnotations = { ...template?.metadata?.annotations, ...exclusiveAnnotations(jobSet, entry) };
  if (!isIndexed(entry) && leaderTopology(podAnnotations) !== undefined) {
    const message =
      'must be Indexed for exclusive placement, where the other pods follow the one with index 0';
    yield { type: 'Invalid', field: `${field}.completionMode`, message };
  }
  if (ttlSecondsAfterFinished !== undefined) {
    const message =
      'takes effect only once the JobSet has finished, because a Job that is deleted earlier runs again';
    yield { type: 'Warning', field: `${field}.ttlSecondsAfterFinished`, message };
  }
}

import type { Finding } from '@coxswain/sdk';
import type { Job, Settings } from '../framework.ts';
import { faultsOf, finding } from './faults.ts';
import { OUR_MANAGER, replicaSpecsOf } from './read.ts';

const MANAGERS = [OUR_MANAGER, 'kueue.x-k8s.io/multikueue'];
const MANAGED_BY = 'spec.runPolicy.managedBy';

const managerOf = ({ policy }: Job): string => policy.managedBy ?? OUR_MANAGER;

/** An update is refused only for what it brings in, so that a job with an old fault can still be suspended. */
export function validate(job: Job, previous: Job | undefined, settings: Settings): Finding[] {
  const textOf = ({ field, message }: Finding): string => `${field}: ${message}`;
  const known = new Set(previous && findingsOf(previous, settings).map(textOf));
  const findings = [...findingsOf(job, settings).filter((each) => !known.has(textOf(each)))];
  if (previous && managerOf(previous) !== managerOf(job))
    findings.push(finding('Invalid', MANAGED_BY, 'cannot be changed'));
  return findings;
}

function* findingsOf(job: Job, settings: Settings): Generator<Finding, undefined> {
  const { framework, policy } = job;
  yield* faultsOf(job, settings);
  for (const key of framework.acceptsOtherTypes ? [] : Object.keys(replicaSpecsOf(framework, job.spec))) {
    const field = `spec.${framework.specsField}[${key}]`;
    if (!framework.types.includes(key))
      yield finding('NotSupported', field, `must be ${framework.types.join(' or ')}`);
  }
  if (!MANAGERS.includes(managerOf(job)))
    yield finding('NotSupported', MANAGED_BY, `must be ${MANAGERS.join(' or ')}`);
  if (!['None', 'Running', 'All'].includes(policy.cleanPodPolicy ?? 'None'))
    yield finding('Warning', 'spec.runPolicy.cleanPodPolicy', 'is not None or Running, and so means All');
  yield* framework.validate?.(job) ?? [];
}

/** For a kind whose Master must state a count of 1. */
export function* oneMaster({ framework, spec, leader }: Job): Generator<Finding> {
  if (leader?.type === 'Master' && replicaSpecsOf(framework, spec).Master?.replicas !== 1)
    yield finding('Forbidden', `${leader.field}.replicas`, 'must be 1');
}

import { isConditionTrue } from '@coxswain/sdk';
import type { ChildKind, Resource, TemplateSlot } from '@coxswain/sdk';
import { KEYS } from './keys.ts';
import { countPods } from './pod-sets.ts';
import { jobSetResource } from './resource.ts';
import type { JobSet } from './resource.ts';
import { isFinished } from './status/outcome.ts';

function templateSlots(jobSet: JobSet): TemplateSlot[] {
  return (jobSet.spec.replicatedJobs ?? []).flatMap(({ name }, index): TemplateSlot[] => {
    const path = ['spec', 'replicatedJobs', index, 'template'];
    return [
      { name: `${name}/job`, path, of: 'object' },
      { name: `${name}/pod`, path: [...path, 'spec', 'template'], of: 'pod' },
    ];
  });
}

/** A JobSet as another workload's child. It is also the resource, so that both uses share one watch. */
export const jobSets: Resource<JobSet> & ChildKind<JobSet> = {
  ...jobSetResource,
  lifecycle: {
    type: 'suspend',
    field: 'spec.suspend',
    isIdle: (jobSet) => (jobSet.status?.replicatedJobsStatus ?? []).every(({ active }) => active === 0),
    // A first generation that is suspended has never been started.
    isStopConfirmed: (jobSet) =>
      jobSet.metadata.generation === 1 || isConditionTrue(jobSet.status?.conditions, 'Suspended'),
    reportsSuspended: (jobSet) => isConditionTrue(jobSet.status?.conditions, 'Suspended'),
    followsWhileSuspended: true,
  },
  templates: templateSlots,
  pods: {
    labelSelector: KEYS.jobSetName,
    childOf({ metadata: { labels = {} } }) {
      const name = labels[KEYS.jobSetName];
      return name === undefined ? undefined : { name, uid: labels[KEYS.jobSetUid] };
    },
  },
  countPods,
  isFinished,
  // A replacement must not start while the pods of its predecessor still run.
  deletion: 'Foreground',
};

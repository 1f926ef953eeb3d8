export { jobSets } from './child-kind.ts';
export { podSetsOfJobSet } from './pod-sets.ts';
export type { JobSet, JobSetSpec, ReplicatedJob } from './resource.ts';
export { jobSetSpecSchema } from './schema/spec.ts';
export { default } from './plugin.ts';

export { jobSets } from './child-kind.ts';
export type { JobSet, JobSetSpec, JobSetStatus, ReplicatedJob, ReplicatedJobStatus } from './resource.ts';
export { jobSetSpecSchema } from './schema/spec.ts';
export { default } from './plugin.ts';

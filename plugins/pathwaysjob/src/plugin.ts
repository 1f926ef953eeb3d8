import { jobSets } from '@coxswain/plugin-jobset';
import { definePlugin } from '@coxswain/sdk';
import { children } from './children/children.ts';
import { pathwaysJobs } from './resource.ts';
import { isFinished, status } from './status/status.ts';
import { warnings } from './warnings/warnings.ts';

export default definePlugin({
  resource: pathwaysJobs,
  owns: [jobSets],
  // Kueue does not know this kind: it queues the JobSet.
  suspension: { field: 'spec.suspend', queuedThroughChild: true },
  propagation: { labels: ['children', 'pods'], annotations: ['children', 'pods'] },
  children,
  recognizes: (job, child) => child.kind === jobSets.kind && child.metadata.name === job.metadata.name,
  status,
  isFinished,
  effects: warnings,
  replaces: {
    name: 'the PathwaysJob operator',
    version: 'v0.1.4',
    lease: '12183607.pathways.domain',
    namespaces: ['pathways-job-system'],
    image: 'pathwaysjob-controller',
  },
});

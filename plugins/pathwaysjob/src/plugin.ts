import { jobSets } from '@coxswain/plugin-jobset';
import { definePlugin } from '@coxswain/sdk';
import { children, podSets } from './children/children.ts';
import { configureResource } from './configure-resource.ts';
import { pathwaysJobs } from './resource.ts';
import { defaultSettings, validateSettings } from './settings.ts';
import { isFinished, status } from './status/status.ts';
import { warnings } from './warnings/warnings.ts';

export default definePlugin({
  resource: pathwaysJobs,
  owns: [jobSets],
  // Kueue does not know this kind: it queues the JobSet.
  suspension: { field: 'spec.suspend', queuedThroughChild: true },
  propagation: { labels: ['children', 'pods'], annotations: ['children', 'pods'] },
  children,
  podSets,
  recognizes: (job, child) => child.kind === jobSets.kind && child.metadata.name === job.metadata.name,
  status,
  isFinished,
  effects: warnings,
  settings: defaultSettings,
  validateSettings,
  configureResource,
  replaces: {
    name: 'the PathwaysJob operator',
    version: 'v0.1.4',
    lease: '12183607.pathways.domain',
    namespaces: ['pathways-job-system'],
    image: 'pathwaysjob-controller',
  },
});

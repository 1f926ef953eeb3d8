// Kinds that Kueue does not know, in the form of the built-in ones. Every pod fills a node's chips.
import { definePlugin, jobs, statefulSets } from '@coxswain/sdk';
import inference from '../../../../examples/plugins/inference/src/index.ts';
import scaffold from '../../../../packages/cli/template/src/index.ts';
import { CHIPS, CHIPS_PER_NODE, RUN_LABEL } from '../../../../packages/cli/test/support/kueue-kinds.ts';

export const MIN_COUNT = 2;

const asAdmitted = (workload, { admittedCounts }) => {
  const replicas = Math.min(workload.spec.replicas, admittedCounts?.main ?? Infinity);
  return { ...workload, spec: { ...workload.spec, replicas } };
};

/** The scaffold, content with fewer pods than it asks for. */
const elastic = definePlugin({
  ...scaffold,
  name: 'elastic',
  resource: { ...scaffold.resource, kind: 'Elastic', plural: 'elastics' },
  podSets: (workload, observed) =>
    [...scaffold.podSets(workload, observed)].map((set) => ({ ...set, minCount: MIN_COUNT })),
  children: (workload, observed) => scaffold.children(asAdmitted(workload, observed), observed),
  status: (workload, observed) => scaffold.status(asAdmitted(workload, observed), observed),
});

export const podSetPlugins = [scaffold, inference, elastic];

export const containersOf = (image: string) => [
  { name: 'main', image, resources: { limits: { [CHIPS]: String(CHIPS_PER_NODE) } } },
];

/** `sizeOf` gives the fields of a spec that ask for so many pods. */
function withOneSet(resource, restartPolicy: string, sizeOf: (pods: number) => object) {
  return {
    resource,
    queued: resource,
    workerPodSet: 'main',
    podSets: (main) => ({ main }),
    sizeOf,
    body: ({ name, workers, workerAnnotations }) => ({
      spec: {
        ...sizeOf(workers),
        template: {
          metadata: { labels: { [RUN_LABEL]: name }, annotations: workerAnnotations },
          spec: { restartPolicy, containers: containersOf('example.com/worker') },
        },
      },
    }),
  };
}

export const SCAFFOLD = {
  ...withOneSet(scaffold.resource, 'Never', (replicas) => ({ replicas })),
  child: jobs,
  isStopped: ({ status }) => status?.active === 0,
  /** Its Jobs have the default of six retries, which take ten minutes. */
  async dropRetries({ cluster: { client }, namespace }) {
    for (const { metadata } of await client.list(jobs, { namespace }))
      await client.patch(jobs, metadata, { type: 'merge', body: { spec: { backoffLimit: 0 } } });
  },
};

export const ELASTIC = { ...SCAFFOLD, resource: elastic.resource, queued: elastic.resource };

export const INFERENCE = {
  ...withOneSet(inference.resource, 'Always', (pods) => ({ replicas: pods / 2, groupSize: 2 })),
  child: statefulSets,
  isEndless: true,
  isStopped: ({ status }) => status?.replicas === 0 && status.conditions[0].reason === 'Suspended',
};

/** Kueue queues this one itself. */
export const PLAIN_JOB = withOneSet(jobs, 'Never', (pods) => ({ parallelism: pods, completions: pods }));

export const POD_SET_KINDS = [SCAFFOLD, INFERENCE];

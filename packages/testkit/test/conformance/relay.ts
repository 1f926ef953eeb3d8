import {
  child,
  configMaps,
  definePlugin,
  defineResource,
  isConditionTrue,
  jobs,
  pods,
  schema as s,
  withConditions,
} from '@coxswain/sdk';

export const relays = defineResource({
  group: 'test.coxswain.dev',
  version: 'v1',
  kind: 'Relay',
  spec: s.partial({ suspend: s.boolean(), note: s.string(), template: s.kubernetes('PodTemplateSpec') }),
  status: s.partial({
    active: s.int32(),
    remark: s.string(),
    conditions: s.keyedList('type', s.kubernetes('Condition')),
  }),
});

/** A plugin as an outside team would write one, with a child that runs nothing, a bare Pod and a Job. */
export const relay = definePlugin({
  resource: relays,
  owns: [configMaps, pods, jobs],
  suspension: { field: 'spec.suspend', podTemplates: ({ spec }) => [spec.template] },
  children: ({ metadata: { name }, spec }) => [
    child(configMaps, { name, build: () => ({}) }),
    child(pods, { name, build: () => spec.template }),
    child(jobs, { name, build: () => ({ spec: { template: spec.template } }) }),
  ],
  status({ metadata: { name }, status }, observed) {
    const [pod, job] = [observed.child(pods, name), observed.child(jobs, name)];
    const done = pod?.status?.phase === 'Succeeded' && isConditionTrue(job?.status?.conditions, 'Complete');
    const complete = { type: 'Complete', status: done, reason: 'Done', message: '' };
    return {
      active: (job?.status?.active ?? 0) + (pod?.status?.phase === 'Running' ? 1 : 0),
      conditions: withConditions(status?.conditions, [complete], observed.now),
    };
  },
});

/** Its Pod and its Job's pod are one pod set. */
export const queuedRelay = {
  ...relay,
  suspension: { ...relay.suspension, queuedAsPodSets: true },
  podSets: ({ spec }) => [{ name: 'main', count: 2, template: spec.template }],
};

export const templateRequesting = (cpu) => ({
  spec: {
    restartPolicy: 'Never',
    containers: [{ name: 'main', image: 'example:1', resources: { requests: { cpu } } }],
  },
});

export const sample = {
  apiVersion: 'test.coxswain.dev/v1',
  kind: 'Relay',
  metadata: { name: 'sample' },
  spec: { template: templateRequesting('500m') },
};

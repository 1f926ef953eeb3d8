import { child, definePlugin, defineResource, deployments, schema as s, statefulSets } from '@coxswain/sdk';

const kiosks = defineResource({
  group: 'test.coxswain.dev',
  version: 'v1',
  kind: 'Kiosk',
  spec: s.partial({ suspend: s.boolean(), template: s.kubernetes('PodTemplateSpec') }),
  status: s.partial({ readyReplicas: s.int32(), conditions: s.keyedList('type', s.kubernetes('Condition')) }),
});

function bodyOf(name, { metadata, spec }, more) {
  const labels = { app: name };
  const template = { metadata: { ...metadata, labels: { ...metadata?.labels, ...labels } }, spec };
  return { spec: { selector: { matchLabels: labels }, template, ...more } };
}

/** A service with no suspension. Its Deployment leaves the count unset, and its StatefulSet is ordered. */
const declaration = {
  resource: kiosks,
  owns: [deployments, statefulSets],
  children: ({ metadata: { name }, spec }) => [
    child(deployments, { name: `${name}-front`, build: () => bodyOf('front', spec.template) }),
    child(statefulSets, {
      name: `${name}-back`,
      build: () => bodyOf('back', spec.template, { replicas: 2 }),
    }),
  ],
  status: (_, observed) => ({
    readyReplicas: [...observed.children(deployments), ...observed.children(statefulSets)].reduce(
      (sum, { status }) => sum + (status?.readyReplicas ?? 0),
      0,
    ),
  }),
};

export const openKiosk = definePlugin({ ...declaration, name: 'open-kiosk' });

export const kiosk = definePlugin({
  ...declaration,
  suspension: { field: 'spec.suspend', podTemplates: ({ spec }) => [spec.template] },
});

export const kioskSample = {
  apiVersion: 'test.coxswain.dev/v1',
  kind: 'Kiosk',
  metadata: { name: 'sample' },
  spec: { template: { spec: { containers: [{ name: 'main', image: 'example:1' }] } } },
};

import * as sdk from '@coxswain/sdk';
import { child, definePlugin, defineResource, schema } from '@coxswain/sdk';

const rule = (verb) => ({ apiGroups: [''], resources: ['endpoints'], verbs: [verb] });
const selector = (size) => ({ matchLabels: { size: String(size) } });

/** For each kind, the field that is kept in step, and the body for a size of 1 or 2. */
export const PARTS = {
  serviceAccounts: ['imagePullSecrets', (size) => ({ imagePullSecrets: [{ name: `pull-${size}` }] })],
  roles: ['rules', (size) => ({ rules: [rule(['get', 'list', 'delete'][size - 1])] })],
  roleBindings: [
    'subjects',
    (size) => ({
      roleRef: { apiGroup: sdk.roles.group, kind: 'Role', name: 'outfit' },
      subjects: [{ kind: 'User', name: `user-${size}` }],
    }),
  ],
  networkPolicies: [
    'spec',
    (size) => ({ spec: { podSelector: {}, ingress: [{ from: [{ podSelector: selector(size) }] }] } }),
  ],
  horizontalPodAutoscalers: [
    'spec',
    (size) => ({
      spec: {
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'outfit' },
        maxReplicas: size,
        metrics: [
          { type: 'Resource', resource: { name: 'cpu', target: { type: 'AverageValue', averageValue: 2 } } },
        ],
      },
    }),
  ],
  podDisruptionBudgets: ['spec', (size) => ({ spec: { minAvailable: size, selector: selector(size) } })],
  resourceClaimTemplates: [
    undefined,
    (size) => ({
      spec: {
        spec: { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu', count: size } }] } },
      },
    }),
  ],
};

const countOf = (template) => template.spec.spec.devices.requests[0].exactly.count;

/** Has one child of each kind that its spec names. At size 3 its Role grants more than the operator holds. */
export const outfit = definePlugin({
  resource: defineResource({
    group: 'example.com',
    version: 'v1',
    kind: 'Outfit',
    spec: schema.partial({
      suspend: schema.boolean(),
      size: schema.int32(),
      parts: schema.list(schema.string()),
    }),
    status: schema.partial({ seen: schema.int64() }),
  }),
  owns: Object.keys(PARTS).map((part) => sdk[part]),
  permissions: [rule('get'), rule('list')],
  suspension: { field: 'spec.suspend' },
  children: ({ spec: { parts, size } }, observed) =>
    parts.map((part) => {
      const [field, bodyOf] = PARTS[part];
      const stored = observed.child(sdk[part], 'outfit');
      const upkeep = field ? { keptInStep: [field] } : { outdated: stored && countOf(stored) !== size };
      return child(sdk[part], { name: 'outfit', build: () => bodyOf(size), ...upkeep });
    }),
  status: ({ metadata }) => ({ seen: metadata.generation }),
});

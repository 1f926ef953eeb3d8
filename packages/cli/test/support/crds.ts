const text = { type: 'string' };

export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const listOf = (items, more = {}) => ({ type: 'array', items, ...more });
export const mapOf = (values) => ({ type: 'object', additionalProperties: values });

const open = (properties) => object(properties, { 'x-kubernetes-preserve-unknown-fields': true });

export const podTemplate = object({
  metadata: object({ labels: mapOf(text), annotations: mapOf(text) }),
  spec: open({
    containers: listOf(open({ name: text, image: text })),
    nodeSelector: mapOf(text),
    restartPolicy: text,
  }),
});

export const conditions = listOf(
  object(
    { type: text, status: text, reason: text, message: text, lastTransitionTime: text, lastUpdateTime: text },
    { required: ['type', 'status'] },
  ),
);

export const version = (name, properties, more = {}) => ({
  name,
  served: true,
  storage: true,
  subresources: { status: {} },
  schema: { openAPIV3Schema: object(properties) },
  ...more,
});

/** A workload with roles, as an in-house kind might be. */
export const RENDER = {
  spec: object(
    {
      scene: { ...text, description: 'The file to render.' },
      policy: object({ suspend: { type: 'boolean' } }),
      roles: mapOf(object({ replicas: { type: 'integer', default: 1 }, template: podTemplate })),
    },
    { required: ['scene', 'roles'] },
  ),
  status: object({ conditions }),
};

export function crdOf({ kind = 'Render', group = 'studio.example.com', properties = RENDER, ...spec } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [version('v1', properties)],
      ...spec,
    },
  };
}

export const podSpec = (extra = {}) => ({
  restartPolicy: 'Never',
  containers: [{ name: 'main', image: 'example' }],
  ...extra,
});

export const pod = (namespace: string, name: string, extra = {}) => ({
  metadata: { namespace, name },
  spec: podSpec(extra),
});

export const job = (namespace: string, spec = {}) => ({
  metadata: { namespace, name: 'job' },
  spec: { template: { spec: podSpec() }, ...spec },
});

/** A CRD that keeps whatever it is given. */
export const schemalessCrd = ({ group, version, kind, plural }) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

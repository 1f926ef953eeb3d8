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

const SDK = new URL('../../../sdk/src/index.ts', import.meta.url);

/** The text of a module with a plugin for PyTorchJobs, as one that is older than the built-in plugin might be. */
export const outsidePyTorchJob = (name: string) => `
  import { definePlugin, defineResource, jobs, schema } from '${SDK}';
  export default definePlugin({
    name: '${name}',
    resource: defineResource({ group: 'kubeflow.org', version: 'v1', kind: 'PyTorchJob', spec: schema.object({}), status: schema.partial({}) }),
    settings: { colour: 'blue' },
    admission: { validate: () => [] },
    owns: [jobs],
    children: () => [],
    status: () => ({}),
  });`;

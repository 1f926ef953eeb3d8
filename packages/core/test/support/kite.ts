import { child, configMaps, definePlugin, defineResource, schema as s, withVersion } from '@coxswain/sdk';

/** Two versions of a kind, between which one field was renamed. */
export function kiteVersions(name = 'kite') {
  const shared = { group: `${name}.example.com`, kind: 'Kite', status: s.partial({ seen: s.int64() }) };
  const colour = s.optional(s.string());
  return {
    v1alpha1: defineResource({
      ...shared,
      version: 'v1alpha1',
      spec: s.object({ metres: s.int64(), colour }),
    }),
    v1: defineResource({
      ...shared,
      version: 'v1',
      spec: s.object({ line: s.object({ length: s.int64() }), colour }),
      scale: { specReplicasPath: '.spec.line.length', statusReplicasPath: '.status.seen' },
    }),
  };
}

export const kiteConversion = {
  toHub({ spec: { metres, colour }, status }) {
    if (colour === 'torn') throw new Error('a torn kite cannot fly');
    return { spec: { line: { length: metres }, colour }, status };
  },
  fromHub: ({ spec: { line, colour }, status }) => ({ spec: { metres: line?.length, colour }, status }),
};

export function kites(name = 'kite', options = {}) {
  const { v1, v1alpha1 } = kiteVersions(name);
  return withVersion(v1, v1alpha1, { ...kiteConversion, ...options });
}

export const kiteAdmission = {
  defaults({ spec }) {
    spec.colour ??= spec.line?.length > 10 ? 'red' : 'blue';
  },
  validate: ({ spec }) =>
    spec.line.length > 100 ? [{ type: 'Invalid', field: 'spec.line.length', message: 'is too long' }] : [],
};

export function kitePlugin(name = 'kite', overrides = {}) {
  return definePlugin({
    name,
    resource: kites(name),
    owns: [configMaps],
    children: ({ metadata, spec }) => [
      child(configMaps, {
        name: `${metadata.name}-${spec.line.length}`,
        build: () => ({ data: { colour: spec.colour ?? '' } }),
      }),
    ],
    status: ({ metadata }) => ({ seen: metadata.generation }),
    ...overrides,
  });
}

export default kitePlugin();

import { clone, resourceFromCrd, schema, withVersion } from '@coxswain/sdk';
import { expect } from 'chai';
import { crdOf } from '../../src/index.ts';
import { configOf } from '../../src/manager/config.ts';
import { buoyPlugin } from '../support/buoy.ts';
import { kiteConversion, kitePlugin, kites, kiteVersions } from '../support/kite.ts';

const { v1, v1alpha1 } = kiteVersions();
const [oneVersion, twoVersions] = await Promise.all([crdOf(v1), crdOf(kites())]);

const load = (...plugins) => configOf({ plugins });
const pluginOf = (resource) => kitePlugin('kite', { resource });
const beside = (kind) => buoyPlugin('buoy', { companions: [{ kind }] });
const scaled = (paths) => ({ ...v1, scale: { ...v1.scale, ...paths } });
const withOther = (fields) => withVersion(v1, { ...v1alpha1, ...fields }, kiteConversion);

function brought(change) {
  const crd = clone(oneVersion);
  change(crd.spec.versions[0], crd.spec);
  return resourceFromCrd(crd);
}

describe('a resource', () => {
  const notWorkloads = [
    [brought((_, spec) => (spec.scope = 'Cluster')), 'it is cluster-scoped'],
    [brought((version) => delete version.subresources), 'v1 has no status subresource'],
    [brought(({ schema }) => delete schema.openAPIV3Schema.properties.spec), 'the schema of v1 has no spec'],
    [
      brought(({ schema }) => delete schema.openAPIV3Schema.properties.status),
      'the schema of v1 has no status',
    ],
  ];
  for (const [resource, cause] of notWorkloads) {
    it(`is a companion and no workload when ${cause}`, () => {
      expect(() => load(pluginOf(resource))).to.throw(
        `kites.kite.example.com cannot be a workload, since ${cause}`,
      );
      expect(() => load(beside(resource))).not.to.throw();
    });
  }

  const third = { ...v1alpha1, version: 'v2' };
  const [given, givenOld] = ['v1', 'v1alpha1'].map((version) => resourceFromCrd(twoVersions, { version }));
  const givenThree = clone(twoVersions);
  givenThree.spec.versions.push({ ...twoVersions.spec.versions[1], name: 'v2' });
  for (const [resource, message] of [
    [
      scaled({ specReplicasPath: 'spec.line.length' }),
      'specReplicasPath: must be a path that starts with ".spec."',
    ],
    [
      scaled({ specReplicasPath: '.spec.size' }),
      'resource.scale.specReplicasPath: ".spec.size" is not of type integer',
    ],
    [scaled({ specReplicasPath: '.spec.colour' }), '".spec.colour" is not of type integer'],
    [scaled({ statusReplicasPath: undefined }), 'resource.scale.statusReplicasPath: is missing'],
    [scaled({ labelSelectorPath: '.status.seen' }), 'add it with schema.string()'],
    [{ ...v1, categories: ['My Kinds'] }, 'resource.categories[0]: "My Kinds" is not a valid name'],
    [withOther({ scale: v1.scale }), 'in v1alpha1, scale.specReplicasPath'],
    [withOther({ version: 'v1' }), 'the version v1 is given twice'],
    [withOther({ kind: 'Glider' }), 'the version v1alpha1 has another kind than v1'],
    [withOther({ status: undefined }), 'the version v1alpha1 has no status'],
    [kites('kite', { fromHub: undefined }), 'otherVersions[0].fromHub: is missing; give a function'],
    [kites('kite', { stored: true }), 'unknown field "stored"'],
    [
      withVersion(kites('kite', { storage: true }), third, { ...kiteConversion, storage: true }),
      'v1alpha1 and v2 each say storage: true',
    ],
    [withVersion(given, third, kiteConversion), 'the version v2 is not in the CRD'],
    [withVersion(given, givenOld, { ...kiteConversion, storage: true }), 'cannot have storage'],
    [
      withVersion(resourceFromCrd(givenThree), givenOld, kiteConversion),
      "the CRD's version v2 has no conversion",
    ],
    [{ ...kites(), installedBy: 'owner' }, "installedBy: 'owner' cannot go with withVersion()"],
    [
      withVersion(resourceFromCrd(twoVersions, { installedBy: 'owner' }), givenOld, kiteConversion),
      'remove withVersion() and let the owner convert, or remove installedBy',
    ],
  ]) {
    it(`is refused with: ${message}`, () => expect(() => load(pluginOf(resource))).to.throw(message));
  }

  it('may be suspended by a field that a given CRD keeps without listing it', () => {
    const suspended = (spec) =>
      kitePlugin('kite', {
        resource: brought(
          ({ schema }) => (schema.openAPIV3Schema.properties.spec = { type: 'object', ...spec }),
        ),
        suspension: { field: 'spec.suspend' },
      });
    expect(() => load(suspended({ 'x-kubernetes-preserve-unknown-fields': true }))).not.to.throw();
    expect(() => load(suspended({}))).to.throw('"spec.suspend" is not a boolean');
  });

  it('may scale by an entry of a map', () => {
    const spec = schema.object({ roles: schema.map(schema.partial({ replicas: schema.int32() })) });
    const resource = { ...scaled({ specReplicasPath: '.spec.roles.Worker.replicas' }), spec };
    expect(() => load(pluginOf(resource))).not.to.throw();
  });

  it("is refused with a second version as its own or another plugin's companion", () => {
    const fix = /declared apart as v1 and v1alpha1.*withVersion/;
    expect(() => load(kitePlugin('kite', { resource: v1, companions: [{ kind: v1alpha1 }] }))).to.throw(fix);
    expect(() => load(pluginOf(v1), beside(v1alpha1))).to.throw(fix);
    expect(() => load(kitePlugin(), beside(v1alpha1))).not.to.throw();
  });
});

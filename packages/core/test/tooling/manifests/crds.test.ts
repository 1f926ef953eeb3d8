import { defineResource, jobs, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { crdOf, crdsOf } from '../../../src/tooling/manifests/index.ts';
import { regattas } from './regatta.ts';

const resourceWith = (spec) =>
  defineResource({ group: 'a.dev', version: 'v1', kind: 'Venue', clusterScoped: true, spec });
const specSchema = async (spec) =>
  (await crdOf(resourceWith(spec))).spec.versions[0].schema.openAPIV3Schema.properties.spec;

describe('generating CRDs', () => {
  it('takes names, scope, columns and the status subresource from the resource', async () => {
    const { metadata, spec } = await crdOf(regattas);
    expect(metadata).to.eql({ name: 'regattas.manifests.coxswain.dev' });
    expect(spec).to.deep.include({
      scope: 'Namespaced',
      names: {
        kind: 'Regatta',
        listKind: 'RegattaList',
        plural: 'regattas',
        singular: 'regatta',
        shortNames: ['rg'],
      },
    });
    expect(spec.versions[0]).to.deep.include({
      subresources: { status: {} },
      additionalPrinterColumns: regattas.columns,
    });
  });

  it('gives a cluster-wide kind with no status neither subresource nor columns', async () => {
    const { spec } = await crdOf(resourceWith(schema.partial({})));
    expect(spec.scope).to.equal('Cluster');
    expect(spec.versions[0]).to.have.all.keys('name', 'served', 'storage', 'schema');
  });

  it('ships the companions that are resources, each once', async () => {
    const venues = resourceWith(schema.partial({}));
    const crds = await crdsOf([
      { resource: regattas, companions: [{ kind: jobs }, { kind: venues }] },
      { resource: venues },
    ]);
    expect(crds.map(({ metadata }) => metadata.name)).to.eql([
      'regattas.manifests.coxswain.dev',
      'venues.a.dev',
    ]);
  });

  it('puts keywords on one use of a built-in type and not on the next', async () => {
    const { properties } = await specSchema(
      schema.partial({
        first: schema.kubernetes('Quantity', { default: '1' }),
        second: schema.kubernetes('Quantity'),
      }),
    );
    expect(properties.first).to.eql({ ...properties.second, default: '1' });
    expect(properties.second).to.not.have.property('default');
  });

  it('fills in every type that a schema may name', async () => {
    const names = `Affinity Condition EnvVar JobTemplateSpec LabelSelector LocalObjectReference ObjectMeta
      PersistentVolumeClaim PodSchedulingGate PodSecurityContext PodTemplateSpec ResourceRequirements SecurityContext
      Toleration Volume VolumeMount`.split(/\s+/);
    for (const name of names) {
      const filled = await specSchema(schema.kubernetes(name));
      expect(filled.properties, name).to.not.be.empty;
      expect(JSON.stringify(filled), name).to.not.include('x-coxswain');
    }
  });

  it('names the resource and the type when a type is unknown', async () => {
    const error = await specSchema(schema.kubernetes('Oar')).catch((thrown) => thrown);
    expect(error.message).to.match(/Venue.*"Oar"/);
  });
});

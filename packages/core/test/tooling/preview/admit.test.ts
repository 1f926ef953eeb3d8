import { resourceFromCrd } from '@coxswain/sdk';
import { expect } from 'chai';
import { crdOf, OfflinePlugins, Preview } from '../../../src/index.ts';
import { kiteAdmission, kitePlugin, kites, kiteVersions } from '../../support/kite.ts';

const previewOf = (overrides) =>
  new Preview(new OfflinePlugins({ plugins: [kitePlugin('kite', overrides)] }));
const kite = (version, spec, name = 'red') => ({
  apiVersion: `kite.example.com/${version}`,
  kind: 'Kite',
  metadata: { namespace: 'park', name },
  spec,
});
const textsOf = ({ findings }) => findings.map(({ field, message }) => `${field}: ${message}`);

describe('admitting a manifest of another version', () => {
  const preview = previewOf({ admission: kiteAdmission });

  it("gives the object and the children of the plugin's version", async () => {
    const { object, findings } = await preview.admit(kite('v1alpha1', { metres: 12 }));
    expect({ object, findings }).to.eql({
      object: kite('v1', { line: { length: 12 }, colour: 'red' }),
      findings: [],
    });
    const [{ child }] = await Array.fromAsync(preview.descendantsOf(object));
    expect([child.metadata.name, child.data]).to.eql(['red-12', { colour: 'red' }]);
  });

  for (const [spec, text] of [
    [{}, 'spec.metres: is required'],
    [{ metres: 1, line: {} }, 'spec.line: unknown field'],
    [{ metres: 101 }, 'spec.line.length: Invalid value: 101: is too long'],
    [{ metres: 1, colour: 'torn' }, 'a torn kite cannot fly'],
  ]) {
    it(`says ${text}`, async () => {
      const texts = textsOf(await preview.admit(kite('v1alpha1', spec)));
      expect(texts).to.have.length(1);
      expect(texts[0]).to.include(text);
    });
  }

  it('warns of a deprecated version', async () => {
    const deprecated = previewOf({ resource: kites('kite', { deprecationWarning: 'use v1' }) });
    expect(textsOf(await deprecated.admit(kite('v1alpha1', { metres: 1 })))).to.eql(['apiVersion: use v1']);
  });

  it('only renames the version where a given CRD has no webhook', async () => {
    const crd = await crdOf(kiteVersions().v1);
    crd.spec.versions.push({ ...crd.spec.versions[0], name: 'v2', storage: false });
    const { object } = await previewOf({ resource: resourceFromCrd(crd) }).admit(
      kite('v2', { line: { length: 1 } }),
    );
    expect(object).to.eql(kite('v1', { line: { length: 1 } }));
  });
});

describe('admitting under a given CRD', () => {
  let preview;

  before(async () => {
    const crd = await crdOf(kiteVersions().v1);
    const properties = {
      ratio: { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false },
      note: { type: 'string', nullable: true, 'x-kubernetes-validations': [{ rule: 'self.size() > 1' }] },
      any: { nullable: true, 'x-kubernetes-preserve-unknown-fields': true },
      open: { type: 'object', additionalProperties: true },
      inner: {
        type: 'object',
        'x-kubernetes-embedded-resource': true,
        properties: { data: { type: 'string' } },
      },
    };
    crd.spec.versions[0].schema.openAPIV3Schema.properties = {
      metadata: { type: 'object', properties: { name: { type: 'string', maxLength: 5 } } },
      spec: { type: 'object', properties },
      status: { type: 'object' },
    };
    preview = previewOf({ resource: resourceFromCrd(crd) });
  });

  it('keeps what only such a schema can allow', async () => {
    const inner = { apiVersion: 'v1', kind: 'Note', metadata: { name: 'a' }, data: 'x' };
    const manifest = kite('v1', { ratio: 1, note: null, any: { a: [1] }, open: { b: 1 }, inner });
    expect(await preview.admit(manifest)).to.eql({ object: manifest, findings: [] });
  });

  for (const [manifest, text] of [
    [kite('v1', { ratio: 0 }), 'spec.ratio: must be > 0'],
    [kite('v1', { inner: { apiVersion: 'v1' } }), 'spec.inner.kind: is required'],
    [kite('v1', {}, 'crimson'), 'metadata.name: must NOT have more than 5 characters'],
  ]) {
    it(`says ${text}`, async () => expect(textsOf(await preview.admit(manifest))).to.eql([text]));
  }
});

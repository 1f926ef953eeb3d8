import { expect } from 'chai';
import { resourceFromCrd } from '../src/index.ts';

const version = (name, fields = {}) => ({
  name,
  served: true,
  storage: false,
  subresources: { status: {} },
  schema: {
    openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', description: name } } },
  },
  ...fields,
});
const crdWith = (versions, fields = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'geese.example.com' },
  spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Goose', plural: 'geese' }, versions },
  ...fields,
});
const crd = crdWith([version('v2'), version('v1', { storage: true }), version('v0', { served: false })]);

describe('resourceFromCrd', () => {
  it('takes the storage version, or the one that is asked for', () => {
    expect(resourceFromCrd(crd)).to.include({ kind: 'Goose', plural: 'geese', version: 'v1' });
    expect(resourceFromCrd(crd, { version: 'v2' }).spec.description).to.equal('v2');
  });

  it('leaves out what a cluster added to the CRD', () => {
    const annotations = { kept: 'yes', 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
    const metadata = { ...crd.metadata, uid: '1', resourceVersion: '2', managedFields: [], annotations };
    expect(resourceFromCrd({ ...crd, metadata, status: {} }).crd).to.eql({
      ...crd,
      metadata: { ...crd.metadata, annotations: { kept: 'yes' } },
    });
  });

  it("leaves out the caBundle of a CRD from a cluster, and keeps that of an author's file", () => {
    const url = 'https://geese.example.com/convert';
    const conversion = { strategy: 'Webhook', webhook: { clientConfig: { url, caBundle: 'Y2E=' } } };
    const written = { ...crd, spec: { ...crd.spec, conversion } };
    const clientConfigOf = (given) => resourceFromCrd(given).crd.spec.conversion.webhook.clientConfig;
    expect(clientConfigOf({ ...written, metadata: { ...crd.metadata, uid: '1' } })).to.eql({ url });
    expect(clientConfigOf(written)).to.eql({ url, caBundle: 'Y2E=' });
  });

  for (const [given, options, message] of [
    ['kind: CustomResourceDefinition', {}, 'resourceFromCrd(): kind: is not CustomResourceDefinition'],
    [undefined, {}, 'give one whole CRD'],
    [{ ...crd, apiVersion: 'apiextensions.k8s.io/v1beta1' }, {}, '("geese.example.com"): apiVersion'],
    [{ ...crd, spec: {} }, {}, 'spec.group: is missing'],
    [crdWith([]), {}, 'spec.versions: is empty'],
    [crdWith([null]), {}, 'spec.versions[0]: needs a name and a schema'],
    [crd, { version: 'v0' }, 'does not serve "v0"; choose from "v2", "v1"'],
    [crdWith([version('v1')]), {}, 'does not serve a storage version; choose from "v1"'],
    [crd, { installedBy: 'me' }, "installedBy: must be 'plugin' or 'owner'"],
  ]) {
    it(`says: ${message}`, () => expect(() => resourceFromCrd(given, options)).to.throw(message));
  }
});

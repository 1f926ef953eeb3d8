import { clone } from '@coxswain/sdk';
import { expect } from 'chai';
import { crdOf } from '../../../src/index.ts';
import { lossesOf, obstaclesTo, storageCautionOn } from '../../../src/tooling/takeover/crd-swap.ts';
import { kites, kiteVersions } from '../../support/kite.ts';

const base = await crdOf({ ...kites(), shortNames: ['kt'], categories: ['toys'] });
const fieldsOf = ({ versions }) => versions[0].schema.openAPIV3Schema.properties.spec.properties;
Object.assign(fieldsOf(base.spec).colour, { default: 'red', enum: ['red', 'blue'] });
Object.assign(base.spec.versions[0], {
  additionalPrinterColumns: [{ name: 'Colour' }],
  selectableFields: [{ jsonPath: '.spec.colour' }],
});
const installed = { ...base, status: { storedVersions: ['v1alpha1', 'v1'] } };

describe('replacing a CRD', () => {
  for (const [change, losses, obstacle] of [
    [() => {}, []],
    [(spec) => delete spec.versions[0].subresources.scale, ['the scale subresource in v1']],
    [(spec) => delete spec.versions[1].subresources, ['the status subresource in v1alpha1']],
    [
      (spec) => (spec.versions[0].subresources.scale.specReplicasPath = '.spec.size'),
      ["the scale subresource's specReplicasPath .spec.line.length in v1"],
    ],
    [(spec) => (spec.versions[1].served = false), ['the served version v1alpha1']],
    [(spec) => spec.versions.pop(), ['the served version v1alpha1'], 'may hold objects in version v1alpha1'],
    [(spec) => delete spec.conversion, ['the conversion webhook'], 'converts its versions by a webhook'],
    [(spec) => (spec.scope = 'Cluster'), [], 'has the scope Namespaced'],
    [(spec) => (spec.names.kind = 'Glider'), [], 'has the kind Kite'],
    [(spec) => delete spec.names.shortNames, ['the short name kt']],
    [(spec) => delete spec.names.categories, ['the category toys']],
    [(spec) => delete spec.versions[0].additionalPrinterColumns, ['the column COLOUR in v1']],
    [(spec) => delete spec.versions[0].selectableFields, ['the field selector .spec.colour in v1']],
    [(spec) => delete fieldsOf(spec).line, ['the field spec.line in v1']],
    [(spec) => (fieldsOf(spec).line = { type: 'string' }), ['the type object of spec.line in v1']],
    [(spec) => delete fieldsOf(spec).colour.default, ['the default of spec.colour in v1']],
    [(spec) => fieldsOf(spec).colour.enum.pop(), ['the value "blue" of spec.colour in v1']],
  ]) {
    it(`loses ${losses[0] ?? 'nothing'}${obstacle ? `, and is stopped since it ${obstacle}` : ''}`, () => {
      const ours = clone(base.spec);
      change(ours);
      expect([...lossesOf(ours, installed.spec)]).to.eql(losses);
      expect([...obstaclesTo(ours, installed)].map((text) => text.includes(obstacle))).to.eql(
        obstacle ? [true] : [],
      );
    });
  }
});

describe('the version in which a new CRD stores', () => {
  const { v1, v1alpha1 } = kiteVersions();
  const storedAsOld = kites('kite', { storage: true });
  const cautionOn = async (ours, before) => storageCautionOn((await crdOf(ours)).spec, await crdOf(before));

  it('gets a caution if the installed CRD lacks it', async () => {
    expect(await cautionOn(kites(), v1alpha1)).to.match(/stored in v1, .* storage: true on v1alpha1\.$/);
  });

  for (const [when, ours, before] of [
    ['it stays', storedAsOld, v1alpha1],
    ['the installed CRD has it', kites(), storedAsOld],
    ['the swap is refused anyway', v1, v1alpha1],
  ]) {
    it(`gets none if ${when}`, async () => expect(await cautionOn(ours, before)).to.equal(undefined));
  }
});

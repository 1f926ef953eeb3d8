import { clone, defineResource, parseJson, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { applySchema } from '../../../src/tooling/manifests/index.ts';
import { regatta, regattas, withContainer } from './regatta.ts';

describe('applying a schema without a cluster', () => {
  it('gives every finding at once, and leaves its input alone', async () => {
    const object = regatta({ lane: 1, boat: 'Raft', crews: [{}] });
    const before = clone(object);
    expect((await applySchema(regattas, object)).findings).to.eql([
      { type: 'Invalid', field: 'spec.lane', message: 'unknown field' },
      { type: 'NotSupported', field: 'spec.boat', message: 'must be one of "Four", "Eight"' },
      { type: 'Required', field: 'spec.crews[0].name', message: 'is required' },
    ]);
    expect(object).to.eql(before);
  });

  it('lets a mutation see the defaults and supply a required field, and defaults what it adds', async () => {
    const { object, findings } = await applySchema(regattas, regatta({ crews: [{}] }), ({ spec }) => {
      spec.crews[0].name = `lane-${spec.lanes}`;
      spec.course = { unknown: 1 };
    });
    expect(findings).to.eql([]);
    expect(object.spec).to.eql({ crews: [{ name: 'lane-6' }], lanes: 6, course: { metres: 2000 } });
  });

  it('keeps an integer above 2^53 digit for digit', async () => {
    const securityContext = parseJson('{"runAsUser":9007199254740993}');
    const { object, findings } = await applySchema(regattas, withContainer({ securityContext }));
    expect(findings).to.eql([]);
    expect(JSON.stringify(object)).to.include('9007199254740993');
  });

  it("warns that it cannot check a rule that calls one of Kubernetes' own functions", async () => {
    const spec = schema.string({ 'x-kubernetes-validations': [{ rule: 'isURL(self)' }] });
    const links = defineResource({ group: 'a.dev', version: 'v1', kind: 'Link', spec });
    expect((await applySchema(links, { metadata: { name: 'a' }, spec: 'b' })).findings).to.eql([
      { type: 'Warning', field: 'spec', message: 'only an API server can check the rule isURL(self)' },
    ]);
  });

  it('copes with any JSON in any field, and changes nothing the second time', () => {
    const specs = fc.dictionary(
      fc.constantFrom('__proto__', ...Object.keys(regattas.spec.properties)),
      fc.jsonValue(),
    );
    return fc.assert(
      fc.asyncProperty(specs, async (spec) => {
        const { object } = await applySchema(regattas, regatta(spec));
        expect((await applySchema(regattas, object)).object).to.eql(object);
      }),
      { seed: 1 },
    );
  });
});

import { expect } from 'chai';
import * as fc from 'fast-check';
import { clone, differencesByMeaning, equalByMeaning, parseJson } from '../../src/index.ts';

const volume = (source) => ({ volumes: [{ name: 'data', ...source }] });

describe('equality by meaning', () => {
  const equal = {
    'spellings of a quantity': [
      { limits: { cpu: '1000m', memory: '1Gi' } },
      { limits: { cpu: 1, memory: '1024Mi' } },
    ],
    'spellings of a size limit': [
      volume({ emptyDir: { sizeLimit: '0.5Gi' } }),
      volume({ emptyDir: { sizeLimit: '512Mi' } }),
    ],
    'no divisor and the zero that Go writes': [
      { resourceFieldRef: {} },
      { resourceFieldRef: { divisor: '0' } },
    ],
    'absent and empty lists and maps': [{}, { args: [], nodeSelector: {} }],
    'null and empty': [
      { args: null, labels: { gone: null } },
      { args: [], labels: {} },
    ],
    'absent and zero plain fields': [{}, { value: '', readOnly: false, initialDelaySeconds: 0 }],
    'absent and empty plain objects': [
      {},
      { resources: { limits: {} }, metadata: { creationTimestamp: null } },
    ],
    'absent and false readOnly on a claim': [
      volume({ persistentVolumeClaim: {} }),
      volume({ persistentVolumeClaim: { readOnly: false } }),
    ],
    'the same long integer': [
      parseJson('{"runAsUser":9007199254740993}'),
      parseJson('{"runAsUser":9007199254740993}'),
    ],
    'nothing and an empty list': [undefined, []],
  };
  for (const [name, [left, right]] of Object.entries(equal)) {
    it(`does not tell apart ${name}`, () => {
      expect([equalByMeaning(left, right), equalByMeaning(right, left)]).to.eql([true, true]);
    });
  }

  const different = {
    'limits[cpu]': [{ limits: { cpu: '1' } }, { limits: { cpu: '1001m' } }],
    'requests[cpu]': [{}, { requests: { cpu: 0 } }],
    'limits[memory]': [{ limits: { memory: 'much' } }, { limits: { memory: 'more' } }],
    'env[0].value': [{ env: [{ value: '1000m' }] }, { env: [{ value: '1' }] }],
    'labels[sizeLimit]': [{ labels: { sizeLimit: '1k' } }, { labels: { sizeLimit: '1000' } }],
    'nodeSelector[spot]': [{}, { nodeSelector: { spot: '' } }],
    'labels[constructor]': [{ labels: {} }, { labels: { constructor: '' } }],
    backoffLimit: [{}, { backoffLimit: 0 }],
    storageClassName: [{}, { storageClassName: '' }],
    'securityContext.runAsUser': [{ securityContext: {} }, { securityContext: { runAsUser: 0 } }],
    'volumes[0].csi.readOnly': [volume({ csi: {} }), volume({ csi: { readOnly: false } })],
    'volumes[0].emptyDir': [volume({}), volume({ emptyDir: {} })],
    labelSelector: [{}, { labelSelector: {} }],
    args: [{ args: ['a'] }, { args: ['a', ''] }],
    port: [{ port: 80 }, { port: '80' }],
    runAsUser: [parseJson('{"runAsUser":9007199254740993}'), parseJson('{"runAsUser":9007199254740992}')],
  };
  for (const [path, [left, right]] of Object.entries(different)) {
    it(`sees a difference at ${path}`, () => {
      expect(equalByMeaning(left, right)).to.equal(false);
      expect([differencesByMeaning(left, right), differencesByMeaning(right, left)]).to.eql([[path], [path]]);
    });
  }

  it('judges bare values by the field that they came from', () => {
    expect(equalByMeaning(undefined, 0)).to.equal(false);
    expect(equalByMeaning(undefined, 0, 'spec.backoffLimit')).to.equal(false);
    expect(equalByMeaning(undefined, '', 'spec.subdomain')).to.equal(true);
    expect(equalByMeaning({ cpu: 1 }, { cpu: '1000m' }, 'containers[0].resources.limits')).to.equal(true);
  });

  it('gives every path, each starting with that field', () => {
    expect(differencesByMeaning({ args: ['a', 'b'] }, { args: ['b', 'a'] }, 'spec')).to.eql([
      'spec.args[0]',
      'spec.args[1]',
    ]);
  });

  it('is reflexive and symmetric on any JSON', async () => {
    await fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), (left, right) => {
        expect(equalByMeaning(left, clone(left))).to.equal(true);
        expect(differencesByMeaning(left, right)).to.have.members(differencesByMeaning(right, left));
      }),
      { seed: 1 },
    );
  });
});

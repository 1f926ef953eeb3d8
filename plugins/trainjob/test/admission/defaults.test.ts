import { clone } from '@coxswain/sdk';
import { admissionContext } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { podPatch, trainJob } from '../support/fixtures.ts';
import { frozen } from '../support/table.ts';

const [OLD, SENT, NOW] = ['2020', '2021', '2022'].map((year) => `${year}-01-01T00:00:00Z`);

function defaulted(spec, previousSpec?) {
  const draft = trainJob(spec);
  const previous = previousSpec && frozen(trainJob(previousSpec));
  plugin.admission.defaults(draft, admissionContext(plugin, { previous, now: new Date(NOW) }));
  return clone(draft.spec);
}

describe('the defaults of a TrainJob', () => {
  const patch = (pool, time, manager?) => ({ ...podPatch({ nodeSelector: { pool } }, { manager }), time });

  for (const [what, sent, expected] of [
    ['a new patch the present time', patch('a', undefined, 'x.io/new'), NOW],
    ['a new patch the time that it brings', patch('a', SENT, 'x.io/new'), SENT],
    ['an unchanged patch its old time', patch('a', SENT), OLD],
    ['a changed patch the present time', patch('b', SENT), NOW],
  ]) {
    it(`give ${what}`, () => {
      const { runtimePatches } = defaulted({ runtimePatches: [sent] }, { runtimePatches: [patch('a', OLD)] });
      expect(runtimePatches).to.eql([{ ...sent, time: expected }]);
    });
  }

  it('leave malformed patches for the schema to refuse', () => {
    for (const runtimePatches of [{ manager: 'x.io/a' }, ['text', null], 7]) {
      expect(defaulted({ runtimePatches }, {}).runtimePatches).to.eql(runtimePatches);
    }
  });

  it('change nothing else', () => {
    const spec = { trainer: { numNodes: 2 }, initializer: { dataset: {} } };
    expect(defaulted(spec)).to.eql(trainJob(spec).spec);
  });

  it('put back the stored form of what a Go client has respelled', () => {
    const written = (cpu, readOnly, value, pool) => ({
      trainer: { resourcesPerNode: { limits: { cpu } }, env: [{ name: 'A', value }] },
      initializer: { dataset: { env: [{ name: 'A', value }] } },
      runtimePatches: [
        podPatch({
          nodeSelector: { pool },
          containers: [{ name: 'node', volumeMounts: [{ name: 'v', mountPath: '/v', readOnly }] }],
        }),
        podPatch({ tolerations: [{ key: 'a', value }] }, { manager: 'x.io/other' }),
      ],
    });
    const expected = trainJob(written('2000m', false, '', 'b')).spec;
    expected.runtimePatches[0].time = NOW;
    expect(defaulted(written('2', undefined, undefined, 'b'), written('2000m', false, '', 'a'))).to.eql(
      expected,
    );
  });

  it('leave a real change of a frozen field for the schema to refuse', () => {
    for (const trainer of [{ image: 'b' }, { image: 'a', numNodes: 0 }]) {
      expect(defaulted({ trainer }, { trainer: { image: 'a' } }).trainer).to.eql(trainer);
    }
    const initializer = { dataset: { storageUri: '' } };
    expect(defaulted({ initializer }, { initializer: { dataset: {} } }).initializer).to.eql(initializer);
  });
});

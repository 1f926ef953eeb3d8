import { expect } from 'chai';
import { marksOf, mergeThreeWays } from '../../src/plan/three-way-merge.ts';

const named = (...names) => names.map((name) => ({ name }));
const probe = { httpGet: { port: 80 } };

describe('a three-way merge', () => {
  for (const [what, applied, stored, wanted, expected] of [
    [
      'removes our annotations, and keeps that of a restart',
      { metadata: { annotations: { ours: '1' } } },
      { metadata: { annotations: { ours: '1', restartedAt: 'noon' } } },
      {},
      { metadata: { annotations: { restartedAt: 'noon' } } },
    ],
    [
      'leaves no empty map behind',
      { nodeSelector: { a: '1' } },
      { nodeSelector: { a: '1' } },
      { nodeSelector: null },
      {},
    ],
    [
      "keeps a webhook's containers in their places, and the server's defaults",
      { initContainers: [{ name: 'a', image: '1' }, { name: 'gone' }] },
      {
        initContainers: [
          { name: 'mesh' },
          { name: 'a', image: '1', imagePullPolicy: 'Always' },
          ...named('log', 'gone'),
        ],
      },
      { initContainers: [{ name: 'a', image: '2' }, { name: 'new' }] },
      {
        initContainers: [
          { name: 'mesh' },
          { name: 'a', image: '2', imagePullPolicy: 'Always' },
          ...named('log', 'new'),
        ],
      },
    ],
    [
      'follows our order of variables, one that is named twice included',
      { env: named('A', 'B') },
      { env: named('A', 'B') },
      { env: [{ name: 'B' }, { name: 'A', value: '1' }, { name: 'A', value: '2' }] },
      { env: [{ name: 'B' }, { name: 'A', value: '1' }, { name: 'A', value: '2' }] },
    ],
    [
      'knows a port whose protocol the server filled in',
      { ports: [{ containerPort: 80 }, { containerPort: 81 }] },
      { ports: [80, 81].map((containerPort) => ({ containerPort, protocol: 'TCP' })) },
      { ports: [{ containerPort: 80 }] },
      { ports: [{ containerPort: 80, protocol: 'TCP' }] },
    ],
    [
      "removes our tolerations, and keeps another's",
      { tolerations: [{ key: 'spot' }] },
      { tolerations: [{ key: 'spot' }, { key: 'gpu' }] },
      {},
      { tolerations: [{ key: 'gpu' }] },
    ],
    [
      'removes a probe with its defaults',
      { readinessProbe: probe },
      { readinessProbe: { ...probe, periodSeconds: 10 } },
      {},
      {},
    ],
    [
      'replaces a list of arguments whole',
      { args: ['a'] },
      { args: ['a', 'b'] },
      { args: ['c'] },
      { args: ['c'] },
    ],
    [
      'changes the source of a volume',
      { volumes: [{ name: 'v', emptyDir: {} }] },
      { volumes: [{ name: 'v', emptyDir: {} }] },
      { volumes: [{ name: 'v', configMap: { name: 'c' } }] },
      { volumes: [{ name: 'v', configMap: { name: 'c' } }] },
    ],
    [
      'drops the defaults of another type of strategy',
      {},
      { strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%' } } },
      { strategy: { type: 'Recreate' } },
      { strategy: { type: 'Recreate' } },
    ],
    [
      'removes a service account under both its names',
      { spec: { serviceAccountName: 'a' } },
      { spec: { serviceAccountName: 'a', serviceAccount: 'a' } },
      { spec: {} },
      { spec: {} },
    ],
  ]) {
    it(what, () => {
      expect(mergeThreeWays(stored, wanted, marksOf(applied)).merged).to.eql(expected);
    });
  }

  it('leaves a selector to the writer that set it first, also after we asked for it too', () => {
    const stored = { nodeSelector: { pool: 'a' } };
    const shared = mergeThreeWays(stored, stored, marksOf({}));
    expect(mergeThreeWays(shared.merged, {}, shared.marks).merged).to.eql(stored);
  });

  it('takes keys as data', () => {
    const wanted = JSON.parse('{"labels":{"__proto__":"a","constructor":"b"}}');
    expect(JSON.stringify(mergeThreeWays({ labels: {} }, wanted, '').merged)).to.equal(
      JSON.stringify(wanted),
    );
  });

  it('keeps no marks of a huge body, and then replaces it whole', () => {
    const huge = { env: Array.from({ length: 20_000 }, (_, index) => ({ name: `V${index}` })) };
    expect(marksOf(huge)).to.equal(undefined);
    expect(mergeThreeWays(huge, { env: named('A') }, undefined).merged).to.eql({ env: named('A') });
  });

  it('merges a body of any depth', () => {
    let deep = { end: true };
    for (let depth = 0; depth < 9000; depth++) deep = { inner: deep };
    expect(mergeThreeWays(deep, deep, marksOf(deep)).marks).to.equal(marksOf(deep));
  });
});

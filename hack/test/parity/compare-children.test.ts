import { expect } from 'chai';
import { compareChildren, recordedForm } from '../../parity/compare-children.ts';

const paths = (ours, upstream) =>
  [...compareChildren({ 'pods/a': ours }, { 'pods/a': upstream })].map(({ path }) => path);
const withEnv = (...env) => ({ containers: [{ env: env.map(([name, value]) => ({ name, value })) }] });

describe('comparing children with a recording', () => {
  it("allows another order of a Service's ports, and no other port", () => {
    const service = (...ports) => ({ 'services/a': { spec: { ports } } });
    const [a, b] = [
      { name: 'a', port: 1 },
      { name: 'b', port: 2 },
    ];
    const differing = (ours) => [...compareChildren(ours, service(a, b))].map(({ path }) => path);
    expect(differing(service(b, a))).to.eql([]);
    expect(differing(service({ ...b, port: 3 }, a, { port: 4 }))).to.eql([
      'services/a.spec.ports[]',
      'services/a.spec.ports[b].port',
    ]);
  });

  for (const [name, ours, upstream] of [
    [
      'added labels and annotations',
      { metadata: { labels: { a: '1', b: '2' } }, template: { metadata: { annotations: { c: '3' } } } },
      { metadata: { labels: { a: '1' } }, template: {} },
    ],
    [
      'added and reordered env vars',
      withEnv(['B', '2'], ['C', '3'], ['A', '1']),
      withEnv(['A', '1'], ['B', '2']),
    ],
    ['absent against empty', { value: '', args: [] }, { resources: { limits: {} }, time: null }],
    ['any text where the recording leaves it open', { data: { key: 'secret' } }, { data: { key: '<any>' } }],
  ]) {
    it(`allows ${name}`, () => {
      expect(paths(ours, upstream)).to.eql([]);
    });
  }

  for (const [name, path, ours, upstream] of [
    [
      'a missing label, even an empty one',
      'metadata.labels[a]',
      { metadata: { labels: { b: '1' } } },
      { metadata: { labels: { a: '', b: '1' } } },
    ],
    ['a lone empty label that is missing', 'metadata.labels[a]', {}, { metadata: { labels: { a: '' } } }],
    ['an added selector key', 'selector.b', { selector: { a: '1', b: '2' } }, { selector: { a: '1' } }],
    ['a missing env var', 'containers[0].env[A]', withEnv(), withEnv(['A', '1'])],
    ['a changed env var', 'containers[0].env[A].value', withEnv(['A', '2']), withEnv(['A', '1'])],
    ['an overridden env var', 'containers[0].env[A#2]', withEnv(['A', '1'], ['A', '2']), withEnv(['A', '1'])],
    ['absent against false', 'suspend', { suspend: false }, {}],
    ['absent against zero', 'backoffLimit', {}, { backoffLimit: 0 }],
    ['an added item', 'args[1]', { args: ['a', 'b'] }, { args: ['a'] }],
    ['an added empty item', 'args[1]', { args: ['a', ''] }, { args: ['a'] }],
    ['no text where any is expected', 'data.key', { data: { key: '' } }, { data: { key: '<any>' } }],
  ]) {
    it(`reports ${name}`, () => {
      expect(paths(ours, upstream)).to.eql([`pods/a.${path}`]);
    });
  }

  it('reports missing and extra objects', () => {
    expect([...compareChildren({ 'jobs/a': {} }, { 'jobs/b': {} })]).to.eql([
      { path: 'jobs/a', ours: 'an object', upstream: undefined },
      { path: 'jobs/b', ours: undefined, upstream: 'an object' },
    ]);
  });

  it('records no status, uid or metadata of the API server', () => {
    const uid = '0a1b2c3d-0000-4000-8000-0123456789ab';
    const job = {
      kind: 'Job',
      metadata: { name: 'a', uid, labels: { uid } },
      spec: { a: 1 },
      status: { active: 1 },
    };
    expect(recordedForm(job)).to.eql({ metadata: { labels: { uid: '<uid>' } }, spec: { a: 1 } });
  });
});

import { expect } from 'chai';
import { child, jobs, pods, services, withPods } from '../src/index.ts';

const template = Object.freeze({ spec: Object.freeze({ containers: Object.freeze([{ name: 'main' }]) }) });
const workload = { metadata: { name: 'w' } };
const observed = { settings: { image: 'agent:1' }, gates: { Bell: true } };
const inherited = { pods: {}, podSet: {} };

const fleets = {
  group: 'example.com',
  version: 'v1',
  kind: 'Fleet',
  plural: 'fleets',
  templates: () => [
    { name: 'ship', path: ['spec'], of: 'object' },
    ...['a', 'b', 'absent'].map((name) => ({ name, path: ['spec', name], of: 'pod' })),
  ],
};

const plugin = {
  children: () => [
    child(services, { name: 'service', build: () => ({ spec: { clusterIP: 'None' } }) }),
    child(pods, { name: 'pod', held: true, build: () => template }),
    child(jobs, { name: 'job', build: () => ({ spec: { template } }) }),
    child(fleets, { name: 'fleet', build: () => ({ spec: { a: template, b: template } }) }),
  ],
};

const bodiesOf = (extended) =>
  [...extended.children(workload, observed)].map(({ build }) => build(inherited));
const adding = (name) => (pod) => pod.spec.containers.push({ name });

describe('withPods', () => {
  it('changes each bare Pod and each pod template once, in the order of the calls, and nothing else', () => {
    const changed = { spec: { containers: [{ name: 'main' }, { name: 'one' }, { name: 'two' }] } };
    expect(bodiesOf(withPods(withPods(plugin, adding('one')), adding('two')))).to.eql([
      { spec: { clusterIP: 'None' } },
      changed,
      { metadata: {}, spec: { template: changed } },
      { metadata: {}, spec: { a: changed, b: changed } },
    ]);
  });

  it('says whose pod it is, and has labels and annotations ready to be set', () => {
    const seen = [];
    const [, pod] = bodiesOf(
      withPods(plugin, ({ metadata }, context) => {
        seen.push(context);
        metadata.labels.team = 'vision';
      }),
    );
    expect(pod.metadata).to.eql({ labels: { team: 'vision' } });
    expect(seen.map(({ child, template }) => [child.kind, child.name, template])).to.eql([
      ['Pod', 'pod', undefined],
      ['Job', 'job', 'pod'],
      ['Fleet', 'fleet', 'a'],
      ['Fleet', 'fleet', 'b'],
    ]);
    expect(seen[0]).to.include({ workload, ...observed });
  });

  it("builds nothing until it is asked to, and keeps a child's options", () => {
    const extended = withPods(plugin, () => expect.fail('it was built'));
    expect([...extended.children(workload, observed)][1]).to.include({ name: 'pod', held: true, kind: pods });
  });

  for (const [edit, message] of [
    [async () => {}, 'cannot be async'],
    [(pod) => ({ ...pod, spec: { ...pod.spec, hostNetwork: true } }), 'must change the pod in place'],
  ]) {
    it(`refuses a function whose change would be lost: it ${message}`, () => {
      expect(() => bodiesOf(withPods(plugin, edit))).to.throw(message);
    });
  }
});

import { crdsOf } from '@coxswain/core';
import { schema, withPods } from '@coxswain/sdk';
import { admissionContext, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../src/index.ts';
import { withMlPolicy } from '../src/ml-policy.ts';
import { containerIn, envOf, RANK, runtime, trainJob } from './support/fixtures.ts';
import { faultsIn, frozen } from './support/table.ts';

const ring = {
  name: 'ring',
  options: schema.partial({ port: schema.int32() }),
  reservedEnv: ['RING_HEAD'],
  apply: ({ setEnv, head, numNodes, rank }, { port }) =>
    setEnv(
      { name: 'RING_HEAD', value: `${head}:${port}` },
      { name: 'RING_SIZE', value: String(numNodes) },
      { name: 'RING_RANK', valueFrom: rank },
    ),
  validate: ({ numNodes }) => (numNodes % 2 ? [{ type: 'Invalid', field: 'odd', message: 'is odd' }] : []),
  validateOptions: ({ port }) =>
    port === 22 ? [{ type: 'Invalid', field: 'port', message: 'is taken' }] : [],
};
const star = {
  name: 'star',
  options: schema.partial({}),
  apply: ({ container }) => (container.args = ['star']),
};

const extended = withMlPolicy(plugin, ring);
const ringRuntime = (port = 7) => frozen(runtime({ mlPolicy: { ring: { port } } }));
const jobSetOf = (which, base, world = {}) =>
  renderChildren(which, frozen(trainJob({ trainer: { numNodes: 4 } })), { objects: [base], ...world }).at(-1);

describe('an ML policy from an extension', () => {
  it('sets the pods up', () => {
    expect(envOf(containerIn(jobSetOf(extended, ringRuntime())))).to.eql([
      ['RING_HEAD', 'tj-node-0-0.tj:7'],
      ['RING_SIZE', '4'],
      ['RING_RANK', RANK],
    ]);
  });

  it('keeps the built-in policies, the settings, and what extensions before and after it do', () => {
    const labelled = (base, key) => withPods(base, ({ metadata }) => void (metadata.labels[key] = 'yes'));
    const all = labelled(withMlPolicy(labelled(extended, 'before'), star), 'after');
    const torch = runtime({ mlPolicy: { torch: {} } });
    expect(containerIn(jobSetOf(all, torch))).to.eql(containerIn(jobSetOf(plugin, torch)));
    expect(containerIn(jobSetOf(all, runtime({ mlPolicy: { star: {} } }))).args).to.eql(['star']);
    const jobSet = jobSetOf(all, ringRuntime(), { settings: { statusPort: 1 } });
    expect(envOf(containerIn(jobSet))).to.have.length(3);
    expect(jobSet.spec.replicatedJobs[0].template.spec.template.metadata.labels).to.have.keys(
      'before',
      'after',
    );
    expect(JSON.stringify(all.settings)).to.equal(JSON.stringify(plugin.settings));
  });

  it('validates TrainJobs and both kinds of runtime', () => {
    const denied = (trainer, base = ringRuntime()) =>
      faultsIn([
        ...extended.admission.validate(
          trainJob({ trainer }),
          admissionContext(extended, { objects: [base] }),
        ),
      ]);
    expect(denied({ numNodes: 2 })).to.eql([]);
    expect(denied({ numNodes: 3 })).to.eql(['odd']);
    expect(denied({ numNodes: 2, env: [{ name: 'RING_HEAD' }] })).to.eql(['spec.trainer.env']);
    expect(denied({ numNodes: 2 }, ringRuntime(22))).to.eql(['spec.runtimeRef']);
    const ofRuntimes = extended.companions.map(({ admission }) =>
      faultsIn([...admission.validate(ringRuntime(22), admissionContext(extended))]),
    );
    expect(ofRuntimes).to.eql([['port'], ['port']]);
  });

  it("is in both runtimes' CRDs, as one of the policies of which a runtime sets one, and not in the built-in's", async () => {
    const policiesIn = async (which) =>
      (await crdsOf([which]))
        .slice(1)
        .map(({ spec }) => spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.mlPolicy);
    const schemas = await policiesIn(extended);
    expect(schemas).to.have.length(2);
    for (const mlPolicy of schemas) {
      expect(mlPolicy.properties.ring.properties.port.type).to.equal('integer');
      expect(mlPolicy['x-kubernetes-validations'][0].rule).to.include('has(self.flux), has(self.ring)');
    }
    expect(JSON.stringify(await policiesIn(plugin))).not.to.include('self.ring');
  });

  it('holds a TrainJob back while the operator lacks it, unless the JobSet has run', () => {
    expect(() => jobSetOf(plugin, ringRuntime())).to.throw('the ML policy "ring", which this operator lacks');
    const made = jobSetOf(extended, ringRuntime());
    const running = { ...made, metadata: { ...made.metadata, uid: 'running', generation: 2 } };
    expect(jobSetOf(plugin, ringRuntime(), { children: [running] }).kind).to.equal('JobSet');
  });

  for (const [change, message] of [
    [{ name: 'torch' }, 'name: mlPolicy already has the field torch'],
    [{ name: 'numNodes' }, 'name: mlPolicy already has the field numNodes'],
    [{ name: 'my-ring' }, 'name: must be letters and digits'],
    [{ name: 'loop' }, 'name: loop is a reserved word'],
    [{ options: schema.string() }, 'options: must be the schema of an object'],
    [{ reservedEnv: 'RING_HEAD' }, 'reservedEnv: must be a list'],
    [{ apply: undefined }, 'apply: must be a function'],
    [{ validate: async () => [] }, 'validate: cannot be async'],
    [{ children: () => [] }, 'children: is not a field'],
  ]) {
    it(`is refused with: ${message}`, () => {
      expect(() => withMlPolicy(plugin, { ...ring, ...change })).to.throw(`withMlPolicy: ${message}`);
    });
  }

  it('is refused by a plugin that takes none', () => {
    expect(() => withMlPolicy({ name: 'mpijob' }, ring)).to.throw('the plugin mpijob takes no ML policy');
  });
});

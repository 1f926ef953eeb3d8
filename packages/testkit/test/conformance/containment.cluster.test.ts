import { child, configMaps, jobs, secrets } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { relay, relays, sample } from './relay.ts';

const bug = () => {
  throw new TypeError('a bug');
};
const named = (name, more = {}) => child(configMaps, { name, build: () => ({}), ...more });

/** What one function does for the workload whose note names the case, and what its owner must then be told. */
const CASES = {
  ...Object.fromEntries(
    [
      'children',
      'status',
      'decide',
      'isFinished',
      'cleanup',
      'expiresAt',
      'isManagedElsewhere',
      'announce',
      'effects',
      'podTemplates',
    ].map((name) => [`throws in ${name}`, [name, bug, 'The relay plugin failed: a bug']]),
  ),
  'throws in the build of a child': ['children', () => [named('a', { build: bug })], 'a bug'],
  'throws what is no error': [
    'children',
    () => {
      throw 'mere text';
    },
    'mere text',
  ],
  'returns two children of one name': [
    'children',
    () => [named('a'), named('a')],
    'two children are named ConfigMap a',
  ],
  'returns a child with no name': ['children', () => [named('')], 'a ConfigMap has no name'],
  'returns a child with an invalid name': [
    'children',
    () => [named('Not A Name')],
    'Cannot create ConfigMap Not A Name',
  ],
  'returns a child of a kind that it does not own': [
    'children',
    () => [child(secrets, { name: 'a', build: () => ({}) })],
    'Secret is not among the kinds that it owns',
  ],
  'returns a child with no body': ['children', () => [named('a', { build: () => null })], 'is not an object'],
  'returns a child that the API server refuses': [
    'children',
    () => [child(jobs, { name: 'a', build: () => ({ spec: { template: {} } }) })],
    'spec.template.spec.containers: Required',
  ],
  'returns no list of children': ['children', () => undefined, 'The relay plugin failed'],
  'returns a status that is no object': ['status', () => 'fine', 'is not an object'],
  'returns a status that its schema refuses': ['status', () => ({ active: 'many' }), 'status.active'],
  'returns an announcement that is no object': ['announce', () => [null], 'The relay plugin failed'],
  'returns an effect that is no object': ['effects', () => [null], 'The relay plugin failed'],
  'asks to be woken at what is no date': [
    'effects',
    () => [{ type: 'wake', at: 'soon' }],
    'The relay plugin failed',
  ],
  'expires at what is no date': ['expiresAt', () => 'soon', 'The relay plugin failed'],
};

function flawed(name, sound = () => undefined) {
  return (workload, ...rest) => {
    const [broken, behaviour] = CASES[workload.spec.note] ?? [];
    return broken === name ? behaviour() : sound(workload, ...rest);
  };
}

const plugin = {
  ...relay,
  ...Object.fromEntries(
    ['children', 'status', 'decide', 'cleanup', 'expiresAt', 'isManagedElsewhere', 'announce', 'effects'].map(
      (name) => [name, flawed(name, relay[name])],
    ),
  ),
  // Only a finished workload is cleaned up, and it needs a child for that.
  isFinished: flawed(
    'isFinished',
    ({ spec, status }) => spec.note === 'throws in cleanup' && status?.active > 0,
  ),
  suspension: { ...relay.suspension, podTemplates: flawed('podTemplates', relay.suspension.podTemplates) },
  events: { reasonFor: bug },
  admission: {
    defaults: ({ spec }) => spec.note === 'throws in defaults' && bug(),
    validate: ({ spec }) => (spec.note === 'throws in validate' ? bug() : []),
  },
};

describe('a plugin with a fault that one workload meets', () => {
  const workloads = new Map();
  let cluster, namespace;

  const submit = (name, note) =>
    cluster.client.create(relays, { metadata: { namespace, name }, spec: { ...sample.spec, note } });
  const warningsOf = async (workload) =>
    (await cluster.events(workload)).filter(({ type }) => type === 'Warning').map(({ message }) => message);

  before(async () => {
    cluster = await sharedCluster();
    await cluster.nodes.add({ name: 'node' });
    await cluster.startOperator({ plugins: [plugin] });
    namespace = await cluster.createNamespace('contained');
    for (const [index, note] of Object.keys(CASES).entries())
      workloads.set(note, await submit(`case-${index}`, note));
  });

  for (const [note, [, , words]] of Object.entries(CASES)) {
    it(`tells that workload's owner when it ${note}`, async () => {
      await eventually(async () =>
        expect((await warningsOf(workloads.get(note))).join('\n')).to.include(words),
      );
    });
  }

  for (const name of ['defaults', 'validate']) {
    it(`refuses that request alone when it throws in ${name}`, async () => {
      const refusal = await submit('refused', `throws in ${name}`).catch((error) => error);
      expect(refusal.message).to.include('a bug');
    });
  }

  it('writes none of a list of children that breaks the contract', async () => {
    expect(await cluster.client.get(configMaps, { namespace, name: 'a' })).to.equal(undefined);
  });

  it('runs a sound workload beside all of them to its end, without a warning', async () => {
    const sound = await submit('sound');
    cluster.nodes.keepFinishing(({ metadata }) => metadata.name.startsWith('sound'));
    await eventually(async () => {
      const { status } = await cluster.client.get(relays, sound.metadata);
      expect(status.conditions[0]).to.include({ type: 'Complete', status: 'True' });
    });
    expect(await warningsOf(sound)).to.eql([]);
  });
});

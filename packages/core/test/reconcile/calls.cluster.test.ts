import { child, configMaps, defineLookup, defineProbe, jobs, probed, secrets } from '@coxswain/sdk';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { sideBySide } from '../../../testkit/test/support/side-by-side.ts';
import { fleetChildren, fleetPlugin, fleets, template } from '../support/fleet.ts';

const FINALIZER = 'coxswain.dev/finalize';

/** By namespace, what each call does. A scenario replaces these. */
const services = new Map();
const tokens = defineLookup({ kind: secrets, uncached: true });
const progress = defineProbe({
  name: 'progress',
  everyMs: 100,
  read: (key, context) => services.get(context.namespace).read(key, context),
});

const plain = fleetPlugin();
const plugin = fleetPlugin({
  reads: [tokens],
  probes: [progress],
  actions: {
    register: {
      when: ({ status }) => !status?.remark,
      run: (fleet, context) => services.get(context.namespace).register(fleet, context),
      timeoutMs: 600_000,
    },
  },
  finalize: {
    run: (fleet, context) => services.get(context.namespace).finalize(fleet, context),
    timeoutMs: 600_000,
  },
  *children(fleet, observed) {
    if (fleet.spec.note === 'probes') probed(observed, progress, 'any');
    if (fleet.spec.note === 'typo')
      yield child(configMaps, { name: 'typo', build: () => ({ dta: { a: 'b' } }) });
    if (fleet.status?.remark === 'grown') yield child(configMaps, { name: 'grown', build: () => ({}) });
    yield* fleetChildren(fleet);
  },
  status(fleet, observed) {
    const { value } = fleet.status?.remark === 'watched' ? probed(observed, progress, 'watched') : {};
    return { ...plain.status(fleet, observed), ...(value && { remark: value }) };
  },
  expiresAt: ({ spec }) => (spec.note === 'expires' ? new Date(0) : undefined),
});

const down = () => Promise.reject(new Error('the service is down'));

describe('declared I/O', () => {
  let cluster;
  let client;
  let operator;

  before(async () => {
    cluster = await sharedCluster();
    client = cluster.client;
    await cluster.nodes.add({ name: 'calls' });
    operator = await cluster.startOperator({ plugins: [plugin] });
  });
  after(() => operator.stop());

  async function open() {
    const namespace = await cluster.createNamespace('calls');
    const ref = { namespace, name: 'f' };
    const service = { register: async () => ({ remark: 'registered' }), finalize: async () => undefined };
    services.set(namespace, service);
    let created;
    const stored = () => client.get(fleets, ref);
    return {
      namespace,
      service,
      stored,
      submit: async (spec = {}) =>
        (created = await client.create(fleets, { metadata: ref, spec: { template: template(), ...spec } })),
      edit: (spec) => client.patch(fleets, ref, { type: 'merge', body: { spec } }),
      remove: (propagation = 'Background') => client.delete(fleets, created.metadata, { propagation }),
      until: (check) => eventually(async () => check(await stored())),
      running: (count) => cluster.nodes.running(namespace, count),
      warning: (reason) =>
        eventually(
          async () => (await cluster.events(created)).find((each) => each.reason === reason) ?? false,
        ),
    };
  }

  sideBySide('in one operator', open, {
    async 'runs an action behind the finalizer, with a look-up, and stores its result'(scene) {
      await client.create(secrets, {
        metadata: { namespace: scene.namespace, name: 't' },
        data: { t: 'YQ==' },
      });
      scene.service.register = async (fleet, { get, idempotencyKey }) => ({
        remark: [
          (await get(tokens, 't')).data.t,
          idempotencyKey,
          (await scene.stored()).metadata.finalizers,
        ].join(),
      });
      const { metadata } = await scene.submit();
      await scene.until(({ status }) =>
        expect(status.remark).to.equal(`YQ==,${metadata.uid}-register,${FINALIZER}`),
      );
    },

    async 'starts and suspends a workload whose action hangs'(scene) {
      const asked = Promise.withResolvers();
      scene.service.register = () => (asked.resolve(), new Promise(() => undefined));
      await scene.submit();
      await Promise.all([asked.promise, scene.running(1)]);
      await scene.edit({ suspend: true });
      await scene.running(0);
      await scene.until(({ status }) => expect(status.active).to.equal(0));
    },

    async 'shows a dead service on the workload until it is back'(scene) {
      const { register } = scene.service;
      scene.service.register = down;
      await scene.submit();
      expect((await scene.warning('ActionFailed')).message)
        .to.include('action register failed')
        .and.include('is down');
      await scene.until(({ status }) => expect(status.problem).to.equal('ActionFailed'));
      scene.service.register = register;
      await scene.until(({ status }) =>
        expect([status.remark, status.problem]).to.eql(['registered', undefined]),
      );
    },

    async 'brings the result of a probe into status, and from there to the children'(scene) {
      Object.assign(scene.service, { register: async () => ({ remark: 'watched' }), read: down });
      await scene.submit({ suspend: true });
      await scene.warning('ProbeFailed');
      scene.service.read = async () => 'grown';
      await eventually(async () => Boolean(await client.get(configMaps, { ...scene, name: 'grown' })));
      await scene.until(({ status }) => expect(status.problem).to.equal(undefined));
    },

    async 'refuses children that depend on a probe'(scene) {
      await scene.submit({ note: 'probes' });
      expect((await scene.warning('PluginFailed')).message).to.include('copy its result into status');
    },

    async 'does not repeat an action whose result leaves it due'(scene) {
      let runs = 0;
      scene.service.register = async () => ({ unknownField: ++runs });
      await scene.submit();
      expect((await scene.warning('PluginFailed')).message).to.include('still due');
      await scene.running(1);
      expect(runs).to.equal(1);
    },

    async 'lets a workload expire only after its action'(scene) {
      let seen;
      Object.assign(scene.service, { register: down, finalize: async (fleet) => (seen = fleet) });
      await scene.submit({ note: 'expires' });
      await scene.warning('ActionFailed');
      scene.service.register = async () => ({ remark: 'reported' });
      await scene.until((fleet) => fleet === undefined);
      expect(seen.status.remark).to.equal('reported');
    },

    async 'ends the pods of a deleted workload while its finalize step fails'(scene) {
      scene.service.finalize = down;
      await scene.submit({ pods: 1 });
      await scene.running(2);
      await scene.remove();
      await Promise.all([scene.running(0), scene.warning('FinalizeFailed')]);
      expect((await scene.stored()).metadata.finalizers).to.eql([FINALIZER]);
      await scene.until(({ status }) => expect(status.problem).to.equal('FinalizeFailed'));
      scene.service.finalize = async () => undefined;
      await scene.until((fleet) => fleet === undefined);
    },

    async 'leaves the children of a workload that is deleted with orphans'(scene) {
      scene.service.finalize = down;
      await scene.submit();
      await scene.running(1);
      await scene.remove('Orphan');
      await scene.until(({ metadata }) => expect(metadata.finalizers).to.eql([FINALIZER]));
      scene.service.finalize = async () => undefined;
      await scene.until((fleet) => fleet === undefined);
      const { metadata } = await client.get(jobs, { ...scene, name: 'f-job-0' });
      expect([metadata.deletionTimestamp, metadata.ownerReferences]).to.eql([undefined, undefined]);
    },

    async 'finalizes after an action that was under way, and with its result'(scene) {
      const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
      const seen = [];
      scene.service.register = (_, { idempotencyKey }) => (asked.resolve(idempotencyKey), answer.promise);
      scene.service.finalize = async ({ status }, { idempotencyKeyOf }) =>
        seen.push([status.remark, idempotencyKeyOf('register')]);
      await scene.submit();
      await Promise.all([asked.promise, scene.running(1)]);
      await scene.remove();
      await scene.running(0);
      answer.resolve({ remark: 'late' });
      await scene.until((fleet) => fleet === undefined);
      expect(seen).to.eql([['late', await asked.promise]]);
    },

    async 'names a field that the API server drops from a child'(scene) {
      await scene.submit({ note: 'typo' });
      expect((await scene.warning('FieldsDropped')).message).to.equal(
        'The API server does not know dta, and stored ConfigMap typo without that.',
      );
    },
  });

  for (const [title, finalize, reason] of [
    [
      'gives a finalize step up when the plugin says so',
      { run: down, giveUpAfterMs: 0 },
      'FinalizeAbandoned',
    ],
    ['lets a workload go whose plugin has lost its finalize step', undefined],
  ]) {
    it(title, async () => {
      const scene = await open();
      await scene.submit({ suspend: true });
      await scene.until(({ status }) => expect(status.remark).to.equal('registered'));
      await operator.stop();
      await scene.remove();
      operator = await cluster.startOperator({ plugins: [{ ...plugin, finalize }] });
      await scene.until((fleet) => fleet === undefined);
      if (reason) await scene.warning(reason);
      await operator.stop();
      operator = await cluster.startOperator({ plugins: [plugin] });
    });
  }
});

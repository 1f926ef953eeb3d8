import { definePlugin, defineResource, jobs, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { checkDeclaration, startOperator, StartupError } from '../../src/index.ts';
import { configOf } from '../../src/manager/config.ts';
import { declarationWarningsOf } from '../../src/plugin/check-declaration.ts';
import { fleetPlugin, fleets } from '../support/fleet.ts';

const withResource = (fields) => fleetPlugin({ resource: defineResource({ ...fleets, ...fields }) });
const withLifecycle = (fields) =>
  fleetPlugin({ owns: [{ ...jobs, lifecycle: { ...jobs.lifecycle, ...fields } }] });

describe('a declaration', () => {
  it('loads with a warning for each async hook whose result would be lost', () => {
    const plugin = fleetPlugin({ decide: async () => undefined, admission: { async defaults() {} } });
    const [{ active }] = configOf({ plugins: [plugin] }).plugins;
    expect(declarationWarningsOf(active).map((text) => text.split(': is async')[0])).to.eql([
      'plugin fleet: decide',
      'plugin fleet: admission.defaults',
    ]);
  });

  const mistakes = [
    [undefined, 'contractVersion: is missing; pass the declaration to definePlugin()'],
    [{ ...fleetPlugin(), contractVersion: 2, novelty: 1 }, 'needs version 2 of the plugin contract'],
    [definePlugin({}), 'resource: is missing; give the result of defineResource()'],
    [withResource({ kind: undefined }), 'resource.kind: is missing'],
    [withResource({ kind: 'fleet' }), 'resource.kind: "fleet" is not a valid name: start with a capital'],
    [withResource({ group: 'example' }), 'use a domain, such as example.com'],
    [withResource({ status: undefined }), 'resource.status: is missing; give the result of schema.object()'],
    [withResource({ spec: { suspend: schema.boolean() } }), 'resource.spec: must be the result of schema.'],
    [withResource({ clusterScoped: true }), 'resource.clusterScoped: must be false'],
    [fleetPlugin({ name: 'My Fleet' }), 'name: "My Fleet" is not a valid name'],
    [fleetPlugin({ children: [] }), 'plugin fleet: children: must be a function, not a list'],
    [fleetPlugin({ status: undefined }), 'status: is missing; give a function'],
    [fleetPlugin({ cleanUp: () => 'keep' }), 'unknown field "cleanUp"; did you mean "cleanup"?'],
    [fleetPlugin({ owns: jobs }), 'owns: must be a list of child kinds, such as [jobs]'],
    [fleetPlugin({ owns: [jobs, 'pods'] }), 'owns[1]: must be a kind, such as jobs from the sdk, not "pods"'],
    [fleetPlugin({ owns: () => undefined }), 'owns: is missing'],
    [fleetPlugin({ reads: [jobs] }), 'reads[0].kind: must be a kind'],
    [fleetPlugin({ suspension: { field: 'spec.suspended' } }), 'or choose from spec.suspend'],
    [fleetPlugin({ suspension: { field: 'spec.note' } }), 'suspension.field: "spec.note" is not a boolean'],
    [fleetPlugin({ suspension: { field: 'spec.suspend', queuedAsPodSets: true } }), 'podSets: is missing'],
    [
      fleetPlugin({ suspension: { field: 'spec.suspend', queuedAsPodSets: true, queuedThroughChild: true } }),
      'suspension.queuedAsPodSets: cannot stand beside queuedThroughChild',
    ],
    [fleetPlugin({ suspension: { podTemplate: () => [] } }), 'did you mean "podTemplates"?'],
    [
      fleetPlugin({ propagation: { labels: ['pod'] } }),
      "propagation.labels[0]: must be 'children' or 'pods'",
    ],
    [fleetPlugin({ featureGates: { Fast: 'yes' } }), 'featureGates.Fast: must be true or false'],
    [fleetPlugin({ featureGates: { 'a/b': 1 } }), 'featureGates.a/b: must be true or false, not 1'],
    [fleetPlugin({ services: [{ name: 'a', port: 80 }] }), 'services[0].handle: is missing; give a function'],
    [fleetPlugin({ isFinished: async () => false }), 'isFinished: is async, and the core never waits for it'],
    [fleetPlugin({ async *children() {} }), 'children: is async'],
    [fleetPlugin({ actions: { go: { when: async () => true, run() {} } } }), 'actions.go.when: is async'],
    [fleetPlugin({ actions: { go: { run() {} } } }), 'actions.go.when: is missing; give a function'],
    [fleetPlugin({ actions: { 'a b': { when() {}, run() {} } } }), 'actions: "a b" is not a valid name'],
    [fleetPlugin({ probes: [1, 2].map(() => ({ name: 'p', read() {} })) }), 'probes: two are named "p"'],
    [fleetPlugin({ probes: [{ name: 'p', everyMs: 5, read() {} }] }), 'everyMs: must be a number of milli'],
    [fleetPlugin({ finalize: async () => undefined }), 'finalize: must be an object, not a function'],
    [fleetPlugin({ recognizes: true }), 'recognizes: must be a function, not true'],
    [
      withLifecycle({ controllerLagMs: -1 }),
      'owns[0].lifecycle.controllerLagMs: must be a number that is not',
    ],
    [withLifecycle({ nameReuseDelayMs: NaN }), 'lifecycle.nameReuseDelayMs: must be a number that is not'],
    [withLifecycle({ reportsSuspended: true }), 'lifecycle.reportsSuspended: must be a function'],
  ];
  for (const [plugin, message] of mistakes) {
    it(`is refused with: ${message}`, () => {
      expect(() => configOf({ plugins: [plugin] })).to.throw(StartupError, message);
    });
  }

  class Service {
    name = 'progress';
    port = 80;
    handle() {}
  }
  for (const [what, plugin] of Object.entries({
    'a test for its own children': fleetPlugin({ recognizes: () => true }),
    "the timings of a child's controller": withLifecycle({
      controllerLagMs: 0,
      nameReuseDelayMs: 2500,
      reportsSuspended: () => true,
    }),
    'an optional field that is undefined': fleetPlugin({ cleanup: undefined }),
    'an instance of a class': fleetPlugin({ services: [new Service()] }),
  })) {
    it(`may hold ${what}`, () => expect(() => checkDeclaration(plugin)).not.to.throw());
  }

  it('is checked by startOperator before it looks for a cluster', async () => {
    const { done } = startOperator({ plugins: [fleetPlugin({ children: 1 })], kubeconfig: '/nonexistent' });
    expect(await done.catch(String)).to.include('children: must be a function, not 1');
  });

  it('may refuse a setting', () => {
    const plugin = fleetPlugin({
      settings: { crew: 1 },
      validateSettings: ({ settings }) =>
        settings.crew > 8 ? [{ field: 'crew', message: 'is too many' }] : [],
    });
    const plan = (crew) => () => configOf({ plugins: [plugin], settings: { fleet: { crew } } });
    expect(plan(8)).not.to.throw();
    expect(plan(9)).to.throw(StartupError, 'settings.fleet.crew: is too many');
  });
});

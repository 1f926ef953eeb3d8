import { expect } from 'chai';
import { chartProfileOf } from '../../../src/tooling/install/chart-profile.ts';
import { installOf } from '../../../src/tooling/install/index.ts';
import { buoyPlugin } from '../../support/buoy.ts';

const logs = { apiGroups: [''], resources: ['pods/log'], resourceNames: ['head'], verbs: ['get'] };
const stats = { apiGroups: [''], resources: ['nodes/stats'], verbs: ['get'] };
const both = [logs, { ...stats, clusterScoped: true }];
const isAsked = ({ resources }) => /log|stats/.test(resources[0]);

const pluginWith = (permissions) => buoyPlugin('buoy', { settings: { reads: false }, permissions });
const whenSet = ({ settings }) => (settings.reads ? both : []);

async function granted(permissions, options = {}) {
  const operator = { plugins: [pluginWith(permissions)], ...options };
  const install = await installOf({ operator, image: 'harbour:1', configurationFile: () => '' });
  return Object.fromEntries(
    install.operator
      .filter(({ rules }) => rules?.some(isAsked))
      .map(({ metadata, rules }) => [metadata.namespace ?? 'cluster', rules.filter(isAsked)]),
  );
}

describe("a plugin's permissions", () => {
  for (const [what, permissions, options, expected] of [
    ['go into the ClusterRole', both, {}, { cluster: [stats, logs] }],
    [
      'go into a Role in each served namespace, unless they are cluster-scoped',
      both,
      { namespaces: ['a', 'b'] },
      { a: [logs], b: [logs], cluster: [stats] },
    ],
    ['are not given where its controller is off', both, { perPlugin: { buoy: { controller: false } } }, {}],
    ['follow the default settings', whenSet, {}, {}],
    ['follow other settings', whenSet, { settings: { buoy: { reads: true } } }, { cluster: [stats, logs] }],
  ]) {
    it(what, async () => expect(await granted(permissions, options)).to.eql(expected));
  }

  it("are in the chart's values, with the settings for which they hold", async () => {
    const { cases } = await chartProfileOf(pluginWith(whenSet), { settings: { reads: true } });
    const [{ when, rules }] = cases;
    expect(when.settings).to.eql({ reads: true });
    expect(rules.controller.namespaced.filter(isAsked)).to.eql([logs]);
    expect(rules.controller.cluster.filter(isAsked)).to.eql([stats]);
  });

  for (const [permissions, message] of [
    [logs, 'permissions: must be a list of RBAC rules'],
    [
      [{ ...logs, apiGroups: undefined }],
      'permissions[0].apiGroups: is missing; give a list with at least one',
    ],
    [[{ ...logs, verbs: 'get' }], 'permissions[0].verbs: must be a list with at least one entry'],
    [
      [{ ...logs, resourceNames: [] }],
      'permissions[0].resourceNames: must be a list with at least one entry',
    ],
    [[{ ...stats, resourceName: ['a'] }], 'resourceName'],
    [() => [{ ...logs, verbs: [] }], 'cannot start with its settings: permissions[0].verbs'],
  ]) {
    it(`are refused with "${message}"`, async () => {
      expect(await granted(permissions).catch(String)).to.include(message);
    });
  }
});

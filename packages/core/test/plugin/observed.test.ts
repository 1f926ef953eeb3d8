import { configMaps, defineLookup, secrets } from '@coxswain/sdk';
import { expect } from 'chai';
import { matchesSelector } from '../../src/plugin/label-selector.ts';
import { offlineObserved } from '../../src/tooling/offline.ts';
import { fleetPlugin } from '../support/fleet.ts';

const fleet = { metadata: { name: 'f', namespace: 'team', uid: 'u' }, spec: {} };
const object = (kind, name, labels) => ({ apiVersion: 'v1', kind, metadata: { name, labels } });

describe('what a plugin observes offline', () => {
  const chosen = defineLookup({ kind: configMaps, labelSelector: 'chosen', groupBy: () => 'all' });
  const ungrouped = defineLookup({ kind: configMaps });
  const objects = [object('ConfigMap', 'a', { chosen: '' }), object('ConfigMap', 'b'), object('Secret', 's')];
  const observed = offlineObserved(fleetPlugin({ reads: [chosen, ungrouped] }), fleet, { objects });

  it("honours a look-up's label selector", () => {
    expect(observed.list(chosen, 'all')).to.eql([objects[0]]);
    expect([observed.get(chosen, 'a'), observed.get(chosen, 'b')]).to.eql([objects[0], undefined]);
  });

  it('refuses what the operator would refuse', () => {
    expect(() => observed.list(ungrouped, 'all')).to.throw('needs groupBy');
    expect(() => observed.get(defineLookup({ kind: secrets }), 's')).to.throw("not in the plugin's reads");
  });

  it('borrows only objects of the kinds that the plugin owns', () => {
    expect([observed.borrowed(configMaps, 'b'), observed.borrowed(secrets, 's')]).to.eql([
      objects[1],
      undefined,
    ]);
  });
});

describe('a label selector', () => {
  const labels = { app: 'web', empty: '', size: '3', 'a.b/in': 'x' };
  const matching = [
    '',
    'app',
    '!tier',
    'app=web',
    'app == web',
    'app!=db',
    'tier!=db',
    'empty=',
    'app in (db, web),size>2',
    'tier notin (a)',
    'a.b/in',
    'size<4',
  ];
  const others = [
    'tier',
    '!app',
    'app=we',
    'app!=web',
    'tier=',
    'app,tier',
    'app notin (db,web)',
    'tier in (a)',
    'size>3',
    'constructor',
  ];
  for (const selector of [...matching, ...others]) {
    it(`${JSON.stringify(selector)} ${matching.includes(selector) ? 'matches' : 'does not match'}`, () => {
      expect(matchesSelector(selector, labels)).to.equal(matching.includes(selector));
    });
  }
});

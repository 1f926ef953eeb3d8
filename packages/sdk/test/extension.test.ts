import { expect } from 'chai';
import { defineExtension, definePlugin, defineResource, extend, schema } from '../src/index.ts';

const plugin = definePlugin({
  resource: defineResource({ group: 'example.com', version: 'v1', kind: 'Buoy', spec: schema.partial({}) }),
  owns: [],
  settings: { colours: ['red'] },
  featureGates: { Bell: false },
  children: () => [],
  status: () => ({}),
});

const extension = (apply, name = 'ours', target = 'buoy') =>
  defineExtension({ name, extends: target, apply });
const painting = (colour, target?) =>
  extension(
    (base) => ({ ...base, settings: { colours: [...base.settings.colours, colour] } }),
    colour,
    target,
  );

describe('extend', () => {
  it('applies in order those extensions that name the plugin', () => {
    const extended = extend(plugin, [painting('green'), painting('pink', 'beacon'), painting('blue')]);
    expect(extended.settings.colours).to.eql(['red', 'green', 'blue']);
    expect(extend(plugin, painting('green')).settings.colours).to.eql(['red', 'green']);
    expect(extend(plugin, [])).to.equal(plugin);
  });

  it('leaves the plugin as it was when an extension assigns to its fields', () => {
    const extended = extend(
      plugin,
      extension((base) => Object.assign(base, { evictsPods: true })),
    );
    expect([extended.evictsPods, plugin.evictsPods]).to.eql([true, undefined]);
  });

  it('refuses extensions of which none is for the plugin', () => {
    expect(() => extend(plugin, painting('pink', 'beacon'))).to.throw(
      'no extension is for the plugin buoy: pink extends beacon',
    );
  });

  for (const [what, apply, message] of [
    ['returns nothing', () => {}, 'must return the plugin'],
    [
      'is async',
      async (base) => base,
      'must return the plugin, such as { ...plugin, … }, and cannot be async',
    ],
    ['renames it', (base) => ({ ...base, name: 'x' }), 'must keep the name buoy'],
    [
      'changes its kind',
      (base) => ({ ...base, resource: { ...base.resource, group: 'x.io' } }),
      'must keep the kind Buoy',
    ],
    ['drops a setting', (base) => ({ ...base, settings: { size: 1 } }), 'must keep settings.colours'],
    ['drops a gate', (base) => ({ ...base, featureGates: {} }), 'must keep featureGates.Bell'],
    ['throws', (base) => base.nothing.here, 'Cannot read'],
  ]) {
    it(`names an extension that ${what}`, () => {
      expect(() => extend(plugin, extension(apply))).to.throw(`extension ours: apply: ${message}`);
    });
  }
});

import { pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { configOf } from '../../src/manager/config.ts';
import { withQualifiedPaths } from '../../src/webhook/routes.ts';
import { kitePlugin } from '../support/kite.ts';

const PATH = '/mutate--v1-pod';
const admitting = (name, mutating) =>
  kitePlugin(name, { companions: [{ kind: pods, admission: { defaults() {}, mutating } }] });
const pathsOf = (...plugins) => configOf({ plugins }).plugins.map(({ webhooks }) => webhooks[0].path);

describe('the path of a Pod webhook', () => {
  it('is the default while no other has it', () => expect(pathsOf(admitting('a'))).to.eql([PATH]));

  it('gives way to a plugin that names that path', () => {
    expect(pathsOf(admitting('a'), admitting('b', { path: PATH }))).to.eql([`/a${PATH}`, PATH]);
  });

  it('does not depend on the order of two plugins that name none', () => {
    expect(pathsOf(admitting('a'), admitting('b'))).to.eql([`/a${PATH}`, `/b${PATH}`]);
  });

  it("is also answered under the plugin's name", () => {
    const { plugins } = configOf({ plugins: [admitting('a')] });
    expect([...withQualifiedPaths(plugins, [[PATH, 'route']])]).to.eql([
      [PATH, 'route'],
      [`/a${PATH}`, 'route'],
    ]);
  });
});

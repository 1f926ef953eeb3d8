import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { loadOptions } from '../src/configuration/load.ts';
import { builtInPlugins, loadPlugins } from '../src/plugins.ts';

const TEMPLATE = new URL('../template/src/index.ts', import.meta.url);
const variant = (fields: string) => `import base from '${TEMPLATE}'; export default { ...base, ${fields} };`;
const named = (name: string) => variant(`name: '${name}'`);
const json = JSON.stringify;

const FILES = {
  'package.json': json({ type: 'module' }),
  'a file #1.ts': `${named('typed')} type Unused = string;`,
  'plain/index.js': named('plain'),
  'main/package.json': json({ main: 'lib.mjs' }),
  'main/lib.mjs': named('main'),
  'built/package.json': json({ name: 'built', source: 'src.mts', exports: './stale.mjs' }),
  'built/src.mts': named('source'),
  'built/stale.mjs': named('stale'),
  'node_modules/@team/kind/package.json': json({ name: '@team/kind', exports: { import: './esm.mjs' } }),
  'node_modules/@team/kind/esm.mjs': named('packed'),
  'node_modules/uncompiled/package.json': json({ type: 'module', exports: './index.ts' }),
  'node_modules/uncompiled/index.ts': named('uncompiled'),
  'empty/README.md': '',
  'no-default.js': 'export const plugin = {};',
  'broken.ts': '\nconst = 1;',
  'throws.js': "throw new Error('no licence');",
  'uninstalled.js': "import 'left-out';",
  'newer.js': variant('contractVersion: 2'),
};

describe('loading a plugin', () => {
  let folder: string;

  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'plugins '));
    for (const [file, text] of Object.entries(FILES)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    }
  });
  after(() => rmSync(folder, { recursive: true }));

  const namesOf = (plugins) => plugins.map(({ name }) => name);

  const found = [
    ['a TypeScript file', ['a file #1.ts'], 'typed'],
    ['a folder, once however often it is named', ['plain', './plain/index.js'], 'plain'],
    ["a folder by its package's main", ['./main'], 'main'],
    ["a folder by its package's source, not its build", ['./built'], 'source'],
    ["a folder by its package's exports", ['node_modules/@team/kind'], 'packed'],
    ['a package of the working directory', ['@team/kind'], 'packed'],
  ];
  for (const [what, sources, name] of found) {
    it(`finds ${what}`, async () => {
      expect(namesOf(await loadPlugins(sources, folder))).to.deep.equal([name]);
    });
  }

  const refused = [
    ['', 'give a file, a folder or a package'],
    ['./missing', 'there is no file or folder'],
    ['missing', 'neither a file, a folder nor an installed package'],
    ['empty', "name the plugin's file in package.json's exports"],
    ['uncompiled', 'pack it as JavaScript'],
    ['no-default.js', 'has no default export'],
    ['broken.ts', 'broken.ts:2'],
    ['throws.js', 'no licence'],
    ['uninstalled.js', "run npm install in the plugin's folder"],
    ['newer.js', 'needs version 2 of the plugin contract'],
  ];
  for (const [source, message] of refused) {
    it(`refuses "${source}" with: ${message}`, async () => {
      const error = await loadPlugins([source], folder).catch((thrown) => thrown);
      expect(error.message).to.include(`plugin ${source}`).and.include(message);
    });
  }

  it("runs what the flag adds, and what a file adds only if it is among the file's plugins", async () => {
    const chosen = async (configuration, plugin = []) => {
      const file = join(folder, 'config.json');
      const header = { apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration' };
      writeFileSync(file, json({ ...header, pluginSources: [join(folder, 'plain')], ...configuration }));
      return namesOf((await loadOptions({ config: [file], plugin }, builtInPlugins, {})).options.plugins);
    };
    expect(await chosen({})).to.deep.equal([...namesOf(builtInPlugins), 'plain']);
    expect(await chosen({ plugins: ['jobset'] }, [join(folder, 'main')])).to.deep.equal(['jobset', 'main']);
  });
});

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startOperator } from '@coxswain/core';
import { expect } from 'chai';
import { loadOptions } from '../src/configuration/load.ts';
import { builtInPlugins, loadPlugins } from '../src/plugins.ts';
import { rendered, ROOT, scratchFolder } from './support/scratch.ts';

const EXAMPLE = join(ROOT, 'examples/plugins/extensions');
const IMPORTS = `import { defineExtension, withPods } from '${import.meta.resolve('@coxswain/sdk')}';
import mpijob from '${import.meta.resolve('@coxswain/plugin-mpijob')}';
import sweep from '${new URL('../../../examples/plugins/sweep/src/index.ts', import.meta.url)}';
const adding = (name, target = 'mpijob') => defineExtension({
  name, extends: target, apply: (plugin) => withPods(plugin, ({ spec }) => void spec.containers.push({ name, image: name })),
});`;

describe('what --plugin loads', () => {
  const write = scratchFolder();
  const exporting = (value) => write(`${IMPORTS}\nexport default ${value};`, `${crypto.randomUUID()}.mjs`);
  const configWith = (keys) =>
    write(JSON.stringify({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', ...keys }));
  const load = (flags) => loadOptions(flags, builtInPlugins, {});
  const namesOf = (list) => list.map(({ name }) => name);
  const render = async (file, flags) => rendered([file], (await load(flags)).options);
  const MPIJOB = join(ROOT, 'examples/mpijob/basic.yaml');

  describe('an extension', () => {
    it('changes a built-in under its own name, which keeps its flags', async () => {
      const flags = { plugin: [EXAMPLE], gangScheduling: 'volcano', threadiness: 3 };
      const { options, warnings } = await load(flags);
      expect(namesOf(options.plugins)).to.eql(namesOf(builtInPlugins));
      expect([options.perPlugin, warnings]).to.eql([{ mpijob: { concurrency: 3 } }, []]);

      const { children, titles } = await render(MPIJOB, flags);
      expect(titles).to.include('PodGroup/heat');
      const pods = children.flatMap(
        ({ kind, spec }) => ({ Pod: spec, Job: spec?.template?.spec })[kind] ?? [],
      );
      expect(pods.map(({ initContainers }) => namesOf(initContainers))).to.eql(Array(3).fill(['metrics']));
    });

    it("brings its part of a schema to render's checks", async () => {
      const file = join(EXAMPLE, 'example.yaml');
      expect((await render(file, {})).remarks.join()).to.include('mlPolicy.deepspeed');
      const { remarks, text } = await render(file, { plugin: [EXAMPLE] });
      expect(remarks).to.eql([]);
      expect(text).to.include('{"name":"MASTER_PORT","value":"29500"}');
    });

    it("composes in order: the file's, then the flags', each list from its start, and each once", async () => {
      const [first, second] = [exporting("adding('c')"), exporting("[adding('b'), adding('a')]")];
      const config = [configWith({ pluginSources: [first] })];
      const { children } = await render(MPIJOB, { config, plugin: [second, first] });
      const { spec } = children.find(({ kind }) => kind === 'Pod');
      expect(namesOf(spec.containers)).to.eql(['worker', 'c', 'b', 'a']);
    });

    it('may add settings and gates, which a file that is shared may give where the plugin does not run', async () => {
      const source = exporting(`defineExtension({ name: 'a', extends: 'mpijob', apply: (plugin) =>
        ({ ...plugin, settings: { ...plugin.settings, agent: '' }, featureGates: { Agent: false } }) })`);
      const keys = {
        pluginSources: [source],
        settings: { mpijob: { agent: 'x' } },
        featureGates: { Agent: true },
      };
      for (const plugins of [['mpijob'], ['jobset']])
        expect((await render(MPIJOB, { config: [configWith(keys)], plugins })).remarks.join()).not.to.include(
          'error',
        );
    });

    it('works as the manual shows it, with a setting of its own', async () => {
      const blocks = readFileSync(join(ROOT, 'docs/plugins/extending.md'), 'utf8').split(/^```\w*$/m);
      const code = blocks.find((block) => block.includes("name: 'registry'"));
      const source = write(
        code.replaceAll('@coxswain/sdk', import.meta.resolve('@coxswain/sdk')),
        'registry.mts',
      );
      const config = [configWith({ settings: { jobset: { registry: 'mirror.example' } } })];
      const { text } = await render(join(ROOT, 'examples/jobset/basic.yaml'), { plugin: [source], config });
      expect(text)
        .to.include('"image":"mirror.example/')
        .and.not.match(/"image":"(?!mirror)/);
    });

    it('changes an outside plugin too, wherever that is loaded', async () => {
      const plugin = [exporting("adding('a', 'sweep')"), join(ROOT, 'examples/plugins/sweep')];
      const { text } = await render(join(ROOT, 'examples/plugins/sweep/example.yaml'), { plugin });
      expect(text).to.include('{"name":"a","image":"a"}');
    });

    it('gives a warning when a flag names it and its plugin does not run', async () => {
      const { options, warnings } = await load({ plugin: [EXAMPLE], plugins: ['mpijob'] });
      expect(namesOf(options.plugins)).to.eql(['mpijob']);
      expect(warnings).to.eql([
        'the extension deepspeed has no effect, since trainjob does not run; add it to --plugins',
      ]);
    });

    for (const [value, message] of [
      ["adding('a', 'MPIJob')", 'extends: "MPIJob" is not a valid name'],
      ["adding('a', 'mpijobs')", 'extension a: extends: unknown plugin "mpijobs"; did you mean "mpijob"?'],
      ["[adding('a'), adding('a')]", 'extension a: two extensions have this name'],
      ["[adding('a'), { ...adding('b'), apply: 1 }]", '.mjs[1]: apply: must be a function, not 1'],
      ["{ name: 'a', extends: 'mpijob', apply: (p) => p }", 'give the number that defineExtension() sets'],
      ["{ ...adding('a'), contractVersion: 99, more: 1 }", 'needs version 99 of the plugin contract'],
      ["{ ...adding('a'), pods() {} }", 'unknown field "pods"'],
      [
        "{ ...adding('a'), apply: (p) => ({ ...p, chidlren: 1 }) }",
        'plugin mpijob, as the extension a leaves it: unknown field "chidlren"',
      ],
      ['[]', 'exports an empty list'],
      [
        '{ ...mpijob }',
        "the name mpijob is declared twice, by a built-in plugin and by the outside plugin mpijob; change the built-in with defineExtension({ extends: 'mpijob'",
      ],
      ["{ ...mpijob, name: 'x' }", 'or leave mpijob out of --plugins'],
    ]) {
      it(`is refused with: ${message}`, async () => {
        const error = await load({ plugin: [exporting(value)] }).catch((thrown) => thrown);
        expect(error.message).to.include(message);
      });
    }

    it('is refused by startOperator in place of a plugin, with the fix', async () => {
      const plugins = await loadPlugins([EXAMPLE]);
      const kubeconfig = join(dirname(write('')), 'absent');
      const error = await startOperator({ plugins, kubeconfig }).done.catch((thrown) => thrown);
      expect(error.message).to.include('metrics-sidecar is an extension; list extend(plugin, extension)');
    });
  });

  describe("a plugin that serves a built-in's kind under another name", () => {
    const flagsFor = (fields) => ({
      plugin: [exporting(`{ ...mpijob, name: 'x', ${fields} }`)],
      plugins: ['jobset'],
    });

    it("gets the built-in's flags", async () => {
      const flags = {
        ...flagsFor(''),
        gangScheduling: 'volcano',
        threadiness: 3,
        disableControllers: ['mpijob'],
      };
      const { options, warnings } = await load(flags);
      expect([options.perPlugin, warnings]).to.eql([{ x: { concurrency: 3 } }, []]);
      expect((await render(MPIJOB, flags)).titles).to.include('PodGroup/heat');
    });

    it("prefers its own settings to the built-in's in one file, and flags to both", async () => {
      const settings = {
        mpijob: { clusterDomain: 'theirs' },
        x: { clusterDomain: 'own', gangScheduling: 'own' },
      };
      const { options } = await load({
        ...flagsFor(''),
        config: [configWith({ settings })],
        gangScheduling: 'flag',
      });
      expect(options.settings).to.eql({ x: { clusterDomain: 'own', gangScheduling: 'flag' } });
    });

    it('gives a warning for a setting that it lacks', async () => {
      const { warnings } = await load({
        ...flagsFor("settings: { clusterDomain: '' }"),
        gangScheduling: 'volcano',
      });
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(
        'settings.mpijob.gangScheduling has no effect: the plugin x serves MPIJob',
      );
    });
  });
});

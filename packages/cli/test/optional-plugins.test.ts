import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { loadOptions } from '../src/configuration/load.ts';
import { loadOfflinePlugins } from '../src/configuration/offline.ts';
import { OPTIONAL_NAMES } from '../src/optional-names.ts';
import { loadOptionalPlugins, OPTIONAL_OUTLINES } from '../src/optional-plugins.ts';
import { builtInPlugins } from '../src/plugins.ts';
import { outsidePyTorchJob } from './support/outside-pytorchjob.ts';
import { ROOT, scratchFolder } from './support/scratch.ts';

const DEFAULT = ['jobset', 'mpijob', 'trainjob', 'pathwaysjob'];
const namesOf = (plugins) => plugins.map(({ name }) => name);
const isOutside = ({ settings }) => Object.hasOwn(settings, 'colour');

describe('the plugins that are off until asked for', () => {
  const write = scratchFolder();
  const load = (flags, environment = {}) => loadOptions(flags, builtInPlugins, environment);
  const configured = (keys) => [
    write(JSON.stringify({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', ...keys })),
  ];
  const moduleOf = (text) => [write(text, `${crypto.randomUUID()}.mjs`)];
  const outside = (name) => moduleOf(outsidePyTorchJob(name));
  const extension = () =>
    moduleOf(
      `export default { contractVersion: 1, name: 'tag', extends: 'tfjob', apply: (plugin) => ({ ...plugin }) };`,
    );

  it('have the names and kinds that are known without their code', async () => {
    const outlines = (await loadOptionalPlugins()).map(
      ({ name, resource: { group, version, kind, plural } }) => ({
        name,
        resource: { group, version, kind, plural },
      }),
    );
    expect(outlines).to.eql(OPTIONAL_OUTLINES);
  });

  it('run when they are named, and what a shared file says of the others is dropped', async () => {
    const config = configured({
      settings: { tfjob: { clusterDomain: 'corp' } },
      perPlugin: { jaxjob: { concurrency: 1 } },
    });
    const { options } = await load({ config, plugins: ['jobset', 'pytorchjob'] });
    expect({ ...options, plugins: namesOf(options.plugins) }).to.deep.include({
      plugins: ['jobset', 'pytorchjob'],
      settings: {},
      perPlugin: {},
    });
  });

  it('are imported only when they are named', async () => {
    const script = `
      import { registerHooks } from 'node:module';
      let isImported = false;
      registerHooks({ load: (url, context, next) => ((isImported ||= url.includes('/kubeflow-v1/')), next(url, context)) });
      const { loadOptions } = await import('./configuration/load.ts');
      const { builtInPlugins } = await import('./plugins.ts');
      for (const plugins of [undefined, ['tfjob']]) {
        await loadOptions({ plugins, gangSchedulerName: 'volcano' }, builtInPlugins, {});
        process.stdout.write(isImported + ' ');
      }`;
    const cwd = join(ROOT, 'packages/cli/src');
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '--eval', script],
      { cwd },
    );
    expect(stdout).to.equal('false true ');
  });

  it('are known unasked to the commands that run nothing, unless the configuration lists its plugins', async () => {
    expect(namesOf((await loadOfflinePlugins({})).all)).to.eql([...DEFAULT, ...OPTIONAL_NAMES]);
    const config = configured({ plugins: ['jobset'] });
    expect(namesOf((await loadOfflinePlugins({ config })).all)).to.eql(['jobset']);
  });

  it('take an extension, which alone does not turn them on', async () => {
    const idle = await load({ plugin: extension() });
    expect(namesOf(idle.options.plugins)).to.eql(DEFAULT);
    expect(idle.warnings.join()).to.include('tfjob does not run; add it to --plugins');
    expect(namesOf((await load({ plugin: extension(), plugins: ['tfjob'] })).extensions)).to.eql(['tag']);
  });

  for (const name of ['pytorchjob', 'ours']) {
    describe(`beside an outside plugin ${name} for PyTorchJobs`, () => {
      it('leave it to run beside the default ones', async () => {
        const { options, warnings } = await load({ plugin: outside(name) });
        expect([namesOf(options.plugins), warnings]).to.eql([[...DEFAULT, name], []]);
        expect(options.plugins.at(-1)).to.satisfy(isOutside);
      });

      it('give way to it even when they are named', async () => {
        const { options, warnings } = await load({ plugin: outside(name), plugins: ['pytorchjob', 'tfjob'] });
        expect(namesOf(options.plugins)).to.eql(['tfjob', name]);
        expect(options.plugins[1]).to.satisfy(isOutside);
        const told =
          'the built-in plugin pytorchjob does not run, since the outside plugin ours has pytorchjobs.kubeflow.org';
        expect(warnings).to.eql(name === 'ours' ? [told] : []);
      });

      it('leave it the kind in the commands that run nothing', async () => {
        const plugins = await loadOfflinePlugins({ plugin: outside(name) });
        expect(plugins.all).to.have.length(9);
        expect(plugins.reconcilerOf({ apiVersion: 'kubeflow.org/v1', kind: 'PyTorchJob' })).to.satisfy(
          isOutside,
        );
      });

      it('leave it its settings', async () => {
        const settings = { [name]: { colour: 'red' } };
        const { options } = await load({ plugin: outside(name), config: configured({ settings }) });
        expect(options.settings).to.eql(settings);
      });
    });
  }

  it('run when they are named and the outside plugin with their kind is not', async () => {
    const config = configured({ pluginSources: outside('ours'), plugins: ['pytorchjob'] });
    expect(namesOf((await load({ config })).options.plugins)).to.eql(['pytorchjob']);
  });

  it("give an outside plugin of their name nothing from the Training Operator's variable", async () => {
    const { options } = await load({ plugin: outside('tfjob') }, { CUSTOM_CLUSTER_DOMAIN: 'corp' });
    expect(options.settings).to.eql({});
  });
});

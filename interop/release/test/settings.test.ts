import { readFileSync } from 'node:fs';
import { clone, getPath, setPath } from '@coxswain/sdk';
import { expect } from 'chai';
import { parse } from 'yaml';
import { renderChart, scratchFile } from '../../../hack/test/support/deploy-tools.ts';
import { current, describeReleases } from './releases.ts';

const cli = (build, file) => build.import(`packages/cli/src/${file}.ts`);

function leavesOf(value, path = []) {
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** What is new may be added. */
function expectKept(before, now, what) {
  for (const [path, value] of leavesOf(before))
    expect(getPath(now, path), `${what}: ${path.join('.')}`).to.equal(value);
}

/** Each key of a JSON schema, with each value that `samplesOf` gives for it. */
function settingsIn(schema, samplesOf, path = []) {
  const fields = Object.entries(schema.properties ?? {});
  if (fields.length === 0) return samplesOf(schema, path.join('.')).map((value) => [path, value]);
  return fields.flatMap(([key, field]) => settingsIn(field, samplesOf, [...path, key]));
}

function samplesFor(schema) {
  if ('const' in schema) return [schema.const];
  if (schema.anyOf) return schema.anyOf.flatMap(samplesFor);
  if (schema.type === 'array') return [samplesFor(schema.items)];
  if (Object.keys(schema.properties ?? {}).length > 0)
    return settingsIn(schema, samplesFor).map(([path, value]) => withSetting({}, path, value));
  if (schema.type !== 'object')
    return { boolean: [true, false], integer: [7], number: [7.5] }[schema.type] ?? ['sample'];
  return samplesFor(schema.additionalProperties ?? {}).map((value) => ({ sample: value }));
}

function withSetting(base, path, value) {
  const document = clone(base);
  setPath(document, path, value);
  return document;
}

/** The operator's options, with plugins by name. */
async function optionsOf(build, flags) {
  const { loadOptions } = await cli(build, 'configuration/load');
  const { options } = await loadOptions(flags, (await cli(build, 'plugins')).builtInPlugins, {});
  return { ...options, plugins: options.plugins.map(({ name }) => name) };
}

const commandsOf = async (build) => (await cli(build, 'program')).createProgram().commands;

async function flagsOf(build, name, args) {
  const command = (await commandsOf(build)).find((each) => each.name() === name);
  const quiet = command.exitOverride().configureOutput({ writeErr() {} });
  expect(quiet.parseOptions(args).unknown, `${build.name}: ${name}`).to.eql([]);
  return command.opts();
}

function usesOf(build, { long, short, required, optional, argChoices }) {
  const special = {
    '--config': scratchFile({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', name: 'a' }),
    '--feature-gates': 'RestartJob=true',
    '--plugin': build.path('examples/plugins/sweep'),
    '--plugins': 'mpijob,jobset',
  };
  const values = required ? (argChoices ?? [special[long] ?? '7']) : [];
  const tails = required ? values.map((value) => [value]) : [[], ...(optional ? [['false']] : [])];
  return [long, short].filter(Boolean).flatMap((flag) => tails.map((tail) => [flag, ...tail]));
}

describeReleases('the settings of', (release) => {
  it('keep every command and its arguments', async () => {
    const shapeOf = (command) =>
      command.registeredArguments.map(({ variadic, argChoices = [] }) => ({
        variadic,
        choices: Object.fromEntries(argChoices.map((choice) => [choice, true])),
      }));
    const needed = ({ registeredArguments, options }) =>
      registeredArguments.filter(({ required }) => required).length +
      options.filter(({ mandatory }) => mandatory).length;
    const now = new Map((await commandsOf(current)).map((command) => [command.name(), command]));
    for (const before of await commandsOf(release)) {
      const name = before.name();
      expect([...now.keys()]).to.include(name);
      expectKept(shapeOf(before), shapeOf(now.get(name)), name);
      expect(needed(now.get(name)), `what ${name} requires`).to.be.at.most(needed(before));
    }
  });

  it('keep every flag, and each flag of `run` gives the same options', async () => {
    for (const command of await commandsOf(release)) {
      const name = command.name();
      for (const args of command.options.flatMap((option) => usesOf(release, option))) {
        const [before, now] = [await flagsOf(release, name, args), await flagsOf(current, name, args)];
        const what = `${name} ${args.join(' ')}`;
        expectKept(before, now, what);
        if (name === 'run') expectKept(await optionsOf(release, before), await optionsOf(current, now), what);
      }
    }
  });

  for (const format of ['own', 'jobset', 'trainer']) {
    it(`give the same options for every key of the ${format} configuration file`, async () => {
      const [{ apiVersion, shape }] = Object.values(await cli(release, `configuration/${format}-format`));
      const special = { plugins: ['mpijob'], pluginSources: [release.path('examples/plugins/sweep')] };
      const samplesOf = (schema, key) =>
        special[key] ? [special[key]] : schema.pattern ? ['1m7s'] : samplesFor(schema);
      const settings = settingsIn(shape, samplesOf);
      expect(settings).to.have.length.above(20);
      for (const [path, value] of settings) {
        const config = [scratchFile(withSetting({ apiVersion, kind: 'Configuration' }, path, value))];
        const [before, now] = [await optionsOf(release, { config }), await optionsOf(current, { config })];
        expectKept(before, now, path.join('.'));
      }
    });
  }

  it("keep each plugin's settings and feature gates, with their defaults", async () => {
    const defaultsOf = async (build) => {
      const { builtInPlugins } = await cli(build, 'plugins');
      const entries = builtInPlugins.map(({ name, settings, featureGates }) => [
        name,
        { settings, featureGates },
      ]);
      return Object.fromEntries(entries);
    };
    expectKept(await defaultsOf(release), await defaultsOf(current), 'plugins');
  });

  it('keep the effect of every chart value', async () => {
    const read = (file) => parse(readFileSync(release.path(`deploy/chart/${file}`), 'utf8'));
    const { loadOptions } = await cli(release, 'configuration/load');
    const { helmValuesOf } = await cli(release, 'install/helm-values');
    const flags = { plugin: [release.path('examples/plugins/sweep')] };
    const { options } = await loadOptions(flags, (await cli(release, 'plugins')).builtInPlugins, {});
    const special = {
      config: {
        plugins: ['mpijob'],
        namespaces: ['vision'],
        settings: { mpijob: { gangScheduling: 'volcano' } },
      },
      outsidePlugins: (await helmValuesOf(options)).outsidePlugins,
      'image.digest': `sha256:${'0'.repeat(64)}`,
    };
    const schema = read('values.schema.json');
    schema.properties.config = {};
    // Helm's own, and read by no template.
    delete schema.properties.global;

    // A value below a switch has an effect only while the switch is on. The CRDs are slow to render.
    const base = { certManager: { issuerRef: { name: 'issuer' } } };
    for (const [path] of leavesOf(read('values.yaml')))
      if (path.at(-1) === 'enabled') setPath(base, path, path[0] !== 'crds');
    const plain = JSON.stringify(await renderChart(base));
    const samplesOf = (field, key) => (special[key] ? [special[key]] : samplesFor(field));
    const changes = Map.groupBy(settingsIn(schema, samplesOf), ([path]) => path.join('.'));
    expect(changes.size).to.be.above(30);
    for (const [key, settings] of changes) {
      const outputs = await Promise.all(
        settings.map(([path, value]) => renderChart(withSetting(base, path, value))),
      );
      expect(
        outputs.some((objects) => JSON.stringify(objects) !== plain),
        `${key} has an effect`,
      ).to.equal(true);
    }
  });
});

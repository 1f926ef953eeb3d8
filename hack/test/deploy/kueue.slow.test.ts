import { cpSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { manifestsOf } from '../../../packages/cli/src/install/manifests.ts';
import { coxswain } from '../../../packages/cli/test/support/command-process.ts';
import { ROOT } from '../../pack/workspace.ts';
import { exampleNamed } from '../support/bundles.ts';
import { comparable, expectSameObjects } from '../support/comparable.ts';
import { CHART, failureOf, objectsIn, renderChart, rightsIn, scratchFile } from '../support/deploy-tools.ts';

const QUEUED = { plugin: [exampleNamed('evaluation')], bundle: [exampleNamed('inference')], plugins: [] };

const print = async (flags) => objectsIn((await manifestsOf(flags)).text);
const configWith = (keys) => [
  scratchFile({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', ...keys }),
];
const settingIn = (text) =>
  parse(text.slice(text.indexOf('# integrations:'), text.indexOf('---')).replace(/^# /gm, ''));
const operatorRightsIn = (objects) => comparable(objects)['ClusterRole/coxswain-operator'].rules;

describe('coxswain manifests --kueue', () => {
  it("lets Kueue's account read each kind that is queued as pod sets, and names them for its configuration", async () => {
    const plugin = [...QUEUED.plugin, exampleNamed('sweep')];
    const { text } = await manifestsOf({ ...QUEUED, plugin, plugins: ['jobset'], kueue: true });
    expect(settingIn(text).integrations.externalFrameworks).to.have.members([
      'Evaluation.v1alpha1.example.com',
      'Inference.v1alpha1.example.com',
    ]);
    const objects = objectsIn(text);
    expect(objects).to.have.length(4);
    for (const name of ['evaluation', 'inference']) {
      const [role, binding] = objects.filter(({ metadata }) => metadata.name === `coxswain-kueue-${name}`);
      expect([role.kind, binding.kind]).to.eql(['ClusterRole', 'ClusterRoleBinding']);
      expect(rightsIn(role.rules)).to.eql(
        ['get', 'list', 'watch'].map((verb) => `${verb} example.com/${name}s`),
      );
      expect(binding.roleRef.name).to.equal(role.metadata.name);
      expect(binding.subjects).to.eql([
        { kind: 'ServiceAccount', namespace: 'kueue-system', name: 'kueue-controller-manager' },
      ]);
    }
  });

  it('takes another account', async () => {
    const args = ['manifests', `--plugin=${exampleNamed('inference')}`, '--kueue-account=batch/queues'];
    const { stdout, stderr } = await coxswain(args).exited;
    expect(
      objectsIn(stdout).map(({ subjects }) => subjects),
      stderr,
    ).to.eql([undefined, [{ kind: 'ServiceAccount', namespace: 'batch', name: 'queues' }]]);
  });

  for (const [flags, words] of [
    [{}, '--kueue: no plugin that runs is queuedAsPodSets'],
    [{ kueueAccount: 'queues' }, '--kueue-account: "queues" must be NAMESPACE/NAME'],
    [{ kueueAccount: 'Batch/queues' }, 'has a namespace that must be'],
    [{ kueueAccount: 'batch/' }, 'has a name that must be'],
  ]) {
    it(`refuses with: ${words}`, async () => {
      expect(await failureOf(print({ kueue: true, ...flags }))).to.include(words);
    });
  }
});

describe('the chart, for kinds that are queued as pod sets', () => {
  /** `later` is configuration that the chart is given after the values were printed. */
  async function rendered(flags, later = {}) {
    const [values] = await print({ ...flags, helmValues: true });
    const config = { ...values.config, ...later };
    return renderChart({ ...values, config, userAccess: { enabled: false } });
  }

  async function expectAgreement(flags, later = {}) {
    const objects = await rendered(flags, later);
    const printed = await print({ ...flags, config: configWith(later), operator: true });
    expectSameObjects(comparable(objects), comparable(printed));
    return objects;
  }

  it('grants the operator what it needs of Kueue, and Kueue nothing unasked', async () => {
    const objects = await expectAgreement(QUEUED);
    expect(operatorRightsIn(objects))
      .to.include.members(['create kueue.x-k8s.io/workloads', 'patch kueue.x-k8s.io/workloads/status'])
      .and.not.include('list /namespaces');
    expect(objects.filter(({ metadata }) => metadata.name.includes('kueue'))).to.eql([]);
  });

  it('grants Kueue what the command does', async () => {
    const objects = await expectAgreement({ ...QUEUED, kueue: true, kueueAccount: 'batch/queues' });
    expect(comparable(objects)).to.include.keys('ClusterRoleBinding/coxswain-kueue-inference');
  });

  for (const managedJobsNamespaceSelector of ['team in (a,b)', '']) {
    it(`follows a gang and the selector "${managedJobsNamespaceSelector}" with no new values printed`, async () => {
      const objects = await expectAgreement(QUEUED, {
        kueue: { managedJobsNamespaceSelector, manageJobsWithoutQueueName: true, labelKeysToCopy: ['team'] },
        perPlugin: { inference: { gangScheduler: 'volcano' } },
      });
      expect(operatorRightsIn(objects)).to.include.members([
        'list /namespaces',
        'create scheduling.volcano.sh/podgroups',
      ]);
    });
  }

  it("gives a built-in plugin's gang to the plugin that serves its kind", async () => {
    const source = `${scratchFile('')}.mjs`;
    const mpijob = JSON.stringify(join(ROOT, 'plugins/mpijob/src/index.ts'));
    writeFileSync(source, `import mpijob from ${mpijob};\nexport default { ...mpijob, name: 'ours' };`);
    const flags = { plugin: [source], plugins: [] };
    const later = { perPlugin: { mpijob: { gangScheduler: 'volcano' } } };
    const printed = await print({ ...flags, config: configWith(later), operator: true });
    expect(operatorRightsIn(await rendered(flags, later)))
      .to.eql(operatorRightsIn(printed))
      .and.include('create scheduling.volcano.sh/podgroups');
  });

  it("names Kueue's setting in its notes", async () => {
    // `helm template` leaves the notes out, so they are rendered as a value of an object.
    const chart = `${scratchFile('')}-chart`;
    cpSync(CHART, chart, { recursive: true });
    renameSync(join(chart, 'templates/NOTES.txt'), join(chart, 'notes.txt'));
    const holder = 'kind: Notes\ntext: {{ tpl (.Files.Get "notes.txt") . | toJson }}\n';
    writeFileSync(join(chart, 'templates/notes.yaml'), holder);
    const notesWith = async (values) =>
      (await renderChart(values, { chart })).find(({ kind }) => kind === 'Notes').text;

    const [values] = await print({ ...QUEUED, helmValues: true });
    const notes = await notesWith(values);
    expect(notes).to.include('set kueueAccess.enabled=true');
    expect(parse(notes.slice(notes.indexOf('  integrations:')))).to.eql(
      settingIn((await manifestsOf({ ...QUEUED, kueue: true })).text),
    );
    expect(await notesWith({})).not.to.include('Kueue');
  });
});

import { join } from 'node:path';
import { expect } from 'chai';
import { manifestsOf } from '../../../packages/cli/src/install/manifests.ts';
import { comparable, expectSameObjects } from '../support/comparable.ts';
import { failureOf, NAMESPACE, objectsIn, renderChart, scratchFile } from '../support/deploy-tools.ts';

const fileWith = (keys) =>
  scratchFile({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', ...keys });

describe('an outside plugin', () => {
  const flags = {
    plugin: [join(import.meta.dirname, '../support/beacon.ts')],
    plugins: [],
    config: [fileWith({ settings: { beacon: { isSecret: true } } })],
  };
  const print = async (more) => objectsIn((await manifestsOf({ ...flags, ...more })).text);

  async function renderWith(settings) {
    const [values] = await print({ helmValues: true });
    Object.assign(values.config.settings.beacon, settings);
    return renderChart({ ...values, crds: { enabled: true } });
  }

  it('is installed by the chart as by the command, from its folder in the image', async () => {
    const rendered = comparable(await renderWith({}));
    const { [`Namespace/${NAMESPACE}`]: namespace, ...printed } = comparable(await print());
    expect(namespace).to.exist;
    expectSameObjects(rendered, printed);
    expect(rendered).to.include.keys(
      'CustomResourceDefinition/beacons.example.com',
      'ValidatingWebhookConfiguration/coxswain-beacon',
    );
    expect(rendered['ClusterRole/coxswain-operator'].rules)
      .to.include('create /secrets')
      .and.not.include('create /configmaps');
    expect(rendered[`ConfigMap/${NAMESPACE}/coxswain-config`].data.pluginSources).to.deep.equal([
      '/opt/coxswain/plugins/beacon',
    ]);
  });

  it('takes any value of a setting that its permissions do not depend on', async () => {
    const { data } = comparable(await renderWith({ colour: 'green' }))[
      `ConfigMap/${NAMESPACE}/coxswain-config`
    ];
    expect(data.settings.beacon.colour).to.equal('green');
  });

  it('is refused by the chart when a setting that they depend on has changed', async () => {
    expect(await failureOf(renderWith({ isSecret: false }))).to.include(
      'the profile of the plugin beacon holds for',
    );
  });

  it('gets no chart values from a file that sets what the chart sets', async () => {
    const config = [fileWith({ metrics: { address: ':8443', authenticate: true } })];
    expect(await failureOf(print({ helmValues: true, config }))).to.include('metrics: the chart sets this');
  });
});

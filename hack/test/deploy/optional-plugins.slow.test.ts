import { writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { manifestsOf } from '../../../packages/cli/src/install/manifests.ts';
import { OPTIONAL_NAMES } from '../../../packages/cli/src/optional-names.ts';
import { outsidePyTorchJob } from '../../../packages/cli/test/support/outside-pytorchjob.ts';
import { comparable, expectSameObjects } from '../support/comparable.ts';
import { NAMESPACE, objectsIn, renderChart, scratchFile } from '../support/deploy-tools.ts';

const print = async (flags) => objectsIn((await manifestsOf(flags)).text);
const fileWith = (keys) =>
  scratchFile({ apiVersion: 'config.coxswain.dev/v1alpha1', kind: 'Configuration', ...keys });

function moduleOf(text) {
  const file = `${scratchFile('')}.mjs`;
  writeFileSync(file, text);
  return [file];
}

/** Gives what the chart installs. */
async function expectSameInstall(values, flags) {
  const rendered = comparable(await renderChart({ ...values, crds: { enabled: true } }));
  const printed = comparable(await print(flags));
  delete printed[`Namespace/${NAMESPACE}`];
  expectSameObjects(rendered, printed);
  return rendered;
}

describe('the chart installs the plugins that are off by default as the command does', () => {
  it('when its configuration names them, CRDs included', async () => {
    const config = {
      plugins: OPTIONAL_NAMES,
      namespaces: ['vision'],
      settings: {
        pytorchjob: { gangScheduling: 'volcano', initContainerImage: 'mirror/alpine' },
        tfjob: { gangScheduling: 'second-scheduler', clusterDomain: 'corp' },
      },
    };
    const rendered = await expectSameInstall({ config }, { config: [fileWith(config)] });
    expect(rendered).to.include.keys(
      OPTIONAL_NAMES.map((name) => `CustomResourceDefinition/${name}s.kubeflow.org`),
    );
  });

  it('with an extension that changes a CRD', async () => {
    const plugin = moduleOf(`export default {
      contractVersion: 1, name: 'short', extends: 'jaxjob',
      apply: (plugin) => ({ ...plugin, resource: { ...plugin.resource, shortNames: ['jx'] } }),
    };`);
    const flags = { plugin, plugins: ['jaxjob'] };
    const [values] = await print({ ...flags, helmValues: true });
    const rendered = await expectSameInstall(values, flags);
    expect(JSON.stringify(rendered['CustomResourceDefinition/jaxjobs.kubeflow.org'])).to.include('"jx"');
  });

  for (const name of ['pytorchjob', 'ours']) {
    it(`and lets an outside plugin ${name} for PyTorchJobs win`, async () => {
      const flags = { plugin: moduleOf(outsidePyTorchJob(name)), plugins: ['pytorchjob'] };
      const [values] = await print({ ...flags, helmValues: true });
      values.config.plugins.push('pytorchjob');
      const rendered = await expectSameInstall(values, flags);
      expect(JSON.stringify(rendered)).not.to.include('pytorchReplicaSpecs');
    });
  }
});

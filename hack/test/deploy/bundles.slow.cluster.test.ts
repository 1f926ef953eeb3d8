import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { manifestsOf } from '../../../packages/cli/src/install/manifests.ts';
import { CHART_SHARE_BYTES, OPTIONAL_SHARE_BYTES } from '../../../packages/cli/src/install/size-limits.ts';
import { OPTIONAL_NAMES } from '../../../packages/cli/src/optional-names.ts';
import { coxswain, killAll } from '../../../packages/cli/test/support/command-process.ts';
import { bundleFile, exampleNamed, noise } from '../support/bundles.ts';
import { CHART, NAMESPACE, objectsIn, scratchFile } from '../support/deploy-tools.ts';
import { helm, read, routeWebhooksTo, startStrictCluster } from '../support/release.ts';

const EXAMPLES = ['extensions', 'sweep', 'evaluation'].map(exampleNamed);
const valuesOf = async (bundle) =>
  `--values=${scratchFile((await manifestsOf({ bundle, helmValues: true })).text)}`;

/** Lays the Deployment's volumes out under a folder as a kubelet does, links included. Gives the container's arguments. */
async function mountVolumes(cluster, root) {
  const { spec } = (await read(cluster, 'deployment/coxswain')).spec.template;
  const [{ args, volumeMounts }] = spec.containers;
  const rooted = (text) => text.replaceAll(/\/(etc|opt)\/coxswain/g, `${root}$&`);
  for (const { name, mountPath } of volumeMounts) {
    const { configMap } = spec.volumes.find((volume) => volume.name === name);
    const { data } = await read(cluster, `configmap/${configMap.name}`);
    const folder = join(root, mountPath);
    mkdirSync(join(folder, '..1'), { recursive: true });
    symlinkSync('..1', join(folder, '..data'));
    for (const [file, text] of Object.entries(data)) {
      writeFileSync(join(folder, '..1', file), name === 'config' ? rooted(text) : text);
      symlinkSync(join('..data', file), join(folder, file));
    }
  }
  return args.map(rooted);
}

/** The real command, with the files, arguments and account that a pod of the install would have. */
async function startPod(cluster) {
  const kubeconfig = parse(readFileSync(cluster.kubeconfig, 'utf8'));
  const token = await cluster.kubectl('create', 'token', 'coxswain', `--namespace=${NAMESPACE}`);
  kubeconfig.users[0].user = { token: token.trim() };
  const { output } = coxswain([
    ...(await mountVolumes(cluster, `${scratchFile('')}-root`)),
    `--kubeconfig=${scratchFile(kubeconfig)}`,
    ...['webhook', 'health', 'metrics'].map((port) => `--${port}-addr=127.0.0.1:0`),
  ]);
  const ready = await eventually(() => /^.*"Ready".*\n/m.exec(output.stderr) ?? expect.fail(output.stderr), {
    timeoutMs: 170_000,
  });
  await routeWebhooksTo(cluster, JSON.parse(ready[0]));
  return output;
}

async function expectExamplesToRun(cluster) {
  await cluster.nodes.add({ name: 'node-1' });
  const { stderr } = await startPod(cluster);
  expect(stderr).to.include('"extension":"metrics-sidecar"');
  const podsOf = async (file) => {
    const namespace = await cluster.createNamespace();
    await eventually(() => cluster.apply(exampleNamed(file), { namespace }));
    return eventually(async () => {
      const live = await cluster.nodes.livePods(namespace);
      return live.length > 0 && JSON.stringify(live);
    });
  };
  expect(await podsOf('../mpijob/basic.yaml')).to.include('metrics-agent');
  expect(await podsOf('extensions/example.yaml')).to.include('MASTER_ADDR');
  expect(await podsOf('evaluation/example.yaml')).to.include('"kind":"Evaluation"');
  // The example asks for a queue, and with none here it simply runs.
  expect(await podsOf('sweep/example.yaml')).to.include('LEARNING_RATE');
  expect(cluster.requests({ code: 403 })).to.eql([]);
}

describe('bundles beside the stock image', () => {
  let cluster;
  const start = () => {
    before(async () => (cluster = await startStrictCluster()));
    after(async () => {
      await killAll();
      await cluster?.stop();
    });
  };

  describe('installed by the command', () => {
    start();

    it('run the examples, with no request forbidden', async () => {
      await cluster.apply(scratchFile((await manifestsOf({ bundle: EXAMPLES })).text));
      await expectExamplesToRun(cluster);
    });

    it('are known to takeover and why, which get the same source', async () => {
      const namespace = await cluster.createNamespace();
      const [runtime, trainJob] = objectsIn(readFileSync(exampleNamed('extensions/example.yaml'), 'utf8'));
      const items = [runtime, { ...trainJob, spec: { ...trainJob.spec, suspend: true } }];
      await cluster.apply(scratchFile({ apiVersion: 'v1', kind: 'List', items }), { namespace });
      await eventually(() => cluster.kubectl('get', 'jobset/tune', `--namespace=${namespace}`));
      const ask = (...args) =>
        coxswain([...args, `--kubeconfig=${cluster.kubeconfig}`, `--namespace=${namespace}`]).exited;
      const [plain, extended, why] = await Promise.all([
        ask('takeover', '--check'),
        ask('takeover', '--check', `--plugin=${EXAMPLES[0]}`),
        ask('why', 'trainjob/tune', `--plugin=${EXAMPLES[0]}`),
      ]);
      expect(plain.stdout, 'the fields that the stock CRDs would drop').to.include('mlPolicy.deepspeed');
      expect(extended.stdout)
        .to.match(/trainjob/i)
        .and.not.include('mlPolicy.deepspeed');
      expect(why.stdout).to.match(/^TrainJob tune +Suspended.*JobSet tune/s);
      expect(extended.stderr + why.stderr).to.equal('');
    });

    it('fit a ConfigMap up to the last byte that is accepted, and a client-side apply unless warned', async () => {
      const padded = (bytes) =>
        bundleFile('a', `//${'x'.repeat(bytes - readFileSync(bundleFile('a', '//')).length)}`);
      for (const [bytes, warned, ...flags] of [
        [2 ** 20, 1, '--server-side'],
        [254 * 1024, 0],
      ]) {
        const { text, warnings } = await manifestsOf({ bundle: [padded(bytes)], operator: true });
        expect(warnings).to.have.length(warned);
        await cluster.kubectl(
          'apply',
          `--filename=${scratchFile(text)}`,
          '--selector=coxswain.dev/bundle',
          ...flags,
        );
      }
    });
  });

  // The steps are one release's life, so each builds on those before it.
  describe('installed by the chart', () => {
    start();
    const mounted = async () =>
      (await read(cluster, 'deployment/coxswain')).spec.template.spec.volumes
        .slice(1)
        .map(({ configMap }) => configMap.name);

    it("have the room in the release's Secret that the command counts on", async () => {
      await helm(cluster, 'install', 'coxswain', CHART, '--create-namespace', '--set=dashboard.enabled=true');
      const { data } = await read(cluster, 'secret/sh.helm.release.v1.coxswain.v1');
      // The objects that are still switched off, such as the stock runtimes and the alerts, take less than this.
      expect(Buffer.from(data.release, 'base64').length + 16 * 1024).to.be.below(CHART_SHARE_BYTES);
    });

    it('fit that Secret at the largest size that is accepted', async () => {
      let values;
      // Each character of noise takes about two bytes there, so the first length is too much.
      const tooLong = (2 ** 20 - CHART_SHARE_BYTES) / 2 + 10_000;
      let length = tooLong;
      for (; !values; length -= 10_000)
        values = await valuesOf([bundleFile('a', `// ${noise(length)}`)]).catch(
          ({ message }) => void expect(message).to.include('release Secret'),
        );
      await helm(cluster, 'upgrade', 'coxswain', CHART, values);
      expect(length + 10_000, 'the length that was accepted').to.be.below(tooLong);
      expect(await mounted()).to.have.length(1);
    });

    it("keep the old pods' ConfigMap through an upgrade, and are rolled back", async () => {
      const before = await mounted();
      await helm(cluster, 'upgrade', 'coxswain', CHART, await valuesOf([bundleFile('a')]));
      expect(await mounted()).not.to.eql(before);
      expect((await read(cluster, `configmap/${before[0]}`)).immutable).to.equal(true);
      await helm(cluster, 'rollback', 'coxswain');
      expect(await mounted()).to.eql(before);
    });

    it('have the room that the command counts on with every built-in plugin on', async () => {
      const plugins = ['jobset', 'mpijob', 'trainjob', 'pathwaysjob', ...OPTIONAL_NAMES].join();
      const values = ['--reset-values', '--set=dashboard.enabled=true', `--set=config.plugins={${plugins}}`];
      await helm(cluster, 'upgrade', 'coxswain', CHART, ...values);
      const [{ data }] = (await read(cluster, 'secrets', '--selector=owner=helm,status=deployed')).items;
      expect(Buffer.from(data.release, 'base64').length + 16 * 1024).to.be.below(
        CHART_SHARE_BYTES + OPTIONAL_NAMES.length * OPTIONAL_SHARE_BYTES,
      );
    });

    it('run the examples, with no request forbidden', async () => {
      await helm(cluster, 'upgrade', 'coxswain', CHART, await valuesOf(EXAMPLES));
      await expectExamplesToRun(cluster);
    });
  });
});

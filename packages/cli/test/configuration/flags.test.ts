import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { withDoubleDashes } from '../../src/configuration/go-flags.ts';
import { loadOptions } from '../../src/configuration/load.ts';
import { builtInPlugins } from '../../src/plugins.ts';
import { createProgram } from '../../src/program.ts';

async function load(line, environment = {}) {
  const program = createProgram();
  const run = program.commands.find((command) => command.name() === 'run');
  run
    .exitOverride()
    .configureOutput({ writeErr: () => undefined })
    .action(() => undefined);
  program.parse(withDoubleDashes(['run', ...line.split(' ').filter(Boolean)], program), { from: 'user' });
  const { options, warnings } = await loadOptions(run.opts(), builtInPlugins, environment);
  return { ...options, plugins: options.plugins.map(({ name }) => name), warnings };
}

describe('the flags of run', () => {
  let directory, file;
  before(() => {
    directory = mkdtempSync(join(tmpdir(), 'coxswain-flags-'));
    file = join(directory, 'c.json');
    const configuration = {
      apiVersion: 'config.coxswain.dev/v1alpha1',
      kind: 'Configuration',
      plugins: ['jobset', 'mpijob'],
      tls: { minVersion: 'TLSv1.3' },
      health: { address: ':1', livenessPath: '/alive' },
      leaderElection: { enabled: false },
      featureGates: { RestartJob: true, ElasticJobSet: true },
      settings: { mpijob: { gangScheduling: 'volcano' } },
    };
    writeFileSync(file, JSON.stringify(configuration));
  });
  after(() => rmSync(directory, { recursive: true }));

  it('run the four default plugins and open no port for metrics by default', async () => {
    const options = await load('');
    expect(options).to.deep.include({
      plugins: ['jobset', 'mpijob', 'trainjob', 'pathwaysjob'],
      health: { address: ':8081' },
      warnings: [],
    });
    expect(options).not.to.have.property('metrics');
  });

  it('beat the file key by key, also with false and with nothing', async () => {
    const line = `--config ${file} --health-addr :2 --feature-gates RestartJob=false --gang-scheduling= --leader-elect`;
    expect(await load(line)).to.deep.include({
      health: { address: ':2', livenessPath: '/alive' },
      leaderElection: { enabled: true },
      featureGates: { RestartJob: false, ElasticJobSet: true },
      settings: { mpijob: { gangScheduling: '' } },
    });
  });

  it('drop what a shared file says of plugins that run elsewhere, but keep a mistake for the operator to refuse', async () => {
    expect(await load(`--config ${file} --plugins trainjob --feature-gates Typo=true`)).to.deep.include({
      plugins: ['trainjob'],
      settings: {},
      featureGates: { Typo: true },
    });
  });

  it('leave the TLS settings out while their gate is off', async () => {
    const tlsWith = async (isOn) => (await load(`--config ${file} --feature-gates TLSOptions=${isOn}`)).tls;
    expect([await tlsWith(true), await tlsWith(false)]).to.deep.equal([{ minVersion: 'TLSv1.3' }, undefined]);
  });

  it('switch controllers and webhooks off separately', async () => {
    expect(
      (await load('--disable-controllers jobset,mpijob --disable-webhooks mpijob')).perPlugin,
    ).to.deep.equal({
      jobset: { controller: false },
      mpijob: { controller: false, webhooks: false },
    });
  });

  it("include the MPI Operator's, with one dash or two", async () => {
    const line =
      '-alsologtostderr -v 4 -namespace=team --lock-namespace locks -threadiness 3 -monitoring-port=9090 ' +
      '-kubeConfig k -master https://api -cluster-domain corp -kube-api-qps=5';
    expect(await load(line)).to.deep.include({
      kubeconfig: 'k',
      server: 'https://api',
      namespaces: ['team'],
      leaderElection: { leaseNamespace: 'locks' },
      perPlugin: { mpijob: { concurrency: 3 } },
      settings: { mpijob: { clusterDomain: 'corp' } },
      metrics: { address: ':9090' },
      log: { level: 'debug' },
      warnings: ['--kube-api-qps has no effect in Coxswain', '--alsologtostderr has no effect in Coxswain'],
    });
  });

  it("follow the MPI Operator's variables", async () => {
    const options = await load('-kubeConfig k', { KUBECONFIG: 'other', KUBEFLOW_NAMESPACE: 'team' });
    expect([options.kubeconfig, options.namespaces]).to.deep.equal([undefined, ['team']]);
  });

  it("include the JobSet operator's", async () => {
    expect(
      await load('--zap-log-level=2 --metrics-bind-address=:8443 --health-probe-bind-address=:9'),
    ).to.deep.include({
      log: { level: 'info' },
      metrics: { address: ':8443', authenticate: true },
      health: { address: ':9' },
    });
  });

  it("include the Training Operator's", async () => {
    const line =
      '--enable-scheme=PyTorchJob -enable-scheme tfjob --enable-scheme=mpijob --gang-scheduler-name=Volcano ' +
      '--controller-threads=3 --leader-election-id=lock --metrics-bind-address=:8080 --webhook-server-port=9444 ' +
      '--webhook-service-name=hooks --webhook-secret-name=certs --pytorch-init-container-image=mirror/alpine ' +
      '--pytorch-init-container-max-tries=5 --mpi-kubectl-delivery-image=delivery';
    expect(await load(line, { CUSTOM_CLUSTER_DOMAIN: 'corp' })).to.deep.include({
      plugins: ['pytorchjob', 'tfjob'],
      perPlugin: { pytorchjob: { concurrency: 3 }, tfjob: { concurrency: 3 } },
      settings: {
        pytorchjob: {
          gangScheduling: 'volcano',
          initContainerImage: 'mirror/alpine',
          initContainerMaxTries: 5,
        },
        tfjob: { gangScheduling: 'volcano', clusterDomain: 'corp' },
      },
      leaderElection: { leaseName: 'lock' },
      metrics: { address: ':8080' },
      webhook: { address: ':9444', serviceName: 'hooks', secretName: 'certs' },
      warnings: [
        '--mpi-kubectl-delivery-image has no effect in Coxswain',
        '--enable-scheme=mpijob, which is for kubeflow.org/v1, has no effect in Coxswain',
      ],
    });
  });

  describe("that name the Training Operator's template of init containers", () => {
    function loadTemplate(text, name = 'init.yaml') {
      writeFileSync(join(directory, 'init.yaml'), text);
      return load(`--plugins=pytorchjob --pytorch-init-container-template-file=${join(directory, name)}`);
    }

    it('keep its fields, quoted or not', async () => {
      const text = `- name: wait\r\n  image: {{ .InitContainerImage }}\r\n  args: [{{.MasterAddr}}, 'x{{.MaxTries}}']`;
      expect((await loadTemplate(text)).settings.pytorchjob.initContainers).to.eql([
        { name: 'wait', image: '{{.InitContainerImage}}', args: ['{{.MasterAddr}}', 'x{{.MaxTries}}'] },
      ]);
    });

    it('warn of a file that is not there', async () => {
      const { settings, warnings } = await loadTemplate('', 'missing.yaml');
      expect(settings).to.eql({});
      expect(warnings.join()).to.include('missing.yaml, which does not exist');
    });

    for (const [text, message] of [
      ['name: wait', 'init.yaml: it must hold a list of containers'],
      ['- name: {{ if .MaxTries }}a{{ end }}', 'are filled in, not {{ if .MaxTries }}'],
      ['- name: [', 'init.yaml: Flow sequence'],
    ]) {
      it(`refuse ${text}`, async () => {
        expect((await loadTemplate(text).catch((error) => error)).message).to.include(message);
      });
    }
  });

  it('leave a value alone that looks like a flag', async () => {
    expect((await load('--kubeconfig -name')).kubeconfig).to.equal('-name');
  });

  const mistakes = [
    ['--leader-elect=maybe', 'It must be true or false'],
    ['--feature-gates RestartJob', 'Write it as RestartJob=true'],
    ['--plugins jobsets', 'unknown plugin "jobsets"; did you mean "jobset"?'],
    ['--config /no/such/file', 'cannot read the configuration /no/such/file: there is no such file'],
    ['--plugins pytorchjobs', 'did you mean "pytorchjob"?'],
    ['--enable-scheme=jobset', 'It must be one of pytorchjob, tfjob'],
    ['-threadiness many', 'It must be a whole number'],
  ];
  for (const [line, message] of mistakes) {
    it(`refuse ${line}`, async () => {
      expect((await load(line).catch((error) => error)).message).to.contain(message);
    });
  }
});

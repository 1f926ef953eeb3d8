import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { manifestsOf } from '../../src/install/manifests.ts';
import { configCopyOf } from '../../src/takeover/config-copy.ts';
import { describeReport, isSafe } from '../../src/takeover/describe.ts';
import { stepsFor } from '../../src/takeover/steps.ts';
import { ROOT, scratchFolder } from '../support/scratch.ts';

const deployment = { namespace: 'old', name: 'manager', replicas: 1, podLabels: { app: 'old' }, args: [] };
const installation = {
  plugin: 'sweep',
  predecessor: { name: 'the Sweep operator', version: 'v1' },
  deployments: [deployment],
  leases: [{ namespace: 'old', name: 'lock', holder: 'manager-1' }],
  webhookConfigurations: [{ kind: 'ValidatingWebhookConfiguration', name: 'old' }],
};

function reportOf(changes, forecasts = []) {
  return { installations: [{ ...installation, ...changes }], obstacles: [], droppedFields: [], forecasts };
}

const commandsOf = (report, target = {}) => stepsFor(report, target).flatMap(({ commands }) => commands);
const verbsOf = (report) => commandsOf(report).map((command) => command.split(' ')[1]);

describe('the steps of a takeover', () => {
  const write = scratchFolder();

  for (const [title, changes, verbs] of [
    [
      'stop an operator last when Coxswain can wait for its Lease',
      {},
      ['manifests', 'upgrade', 'delete', 'scale'],
    ],
    [
      'stop an operator first when it has no Lease',
      { leases: [] },
      ['scale', 'wait', 'manifests', 'upgrade', 'delete'],
    ],
    [
      'stop an operator first when its Lease is not trusted',
      { leases: [{ ...installation.leases[0], isUntrusted: true }] },
      ['scale', 'wait', 'manifests', 'upgrade', 'delete'],
    ],
    [
      'leave a stopped operator alone',
      { deployments: [{ ...deployment, replicas: 0 }] },
      ['manifests', 'upgrade', 'delete'],
    ],
    [
      'only install where there is no operator',
      { deployments: [], leases: [], webhookConfigurations: [] },
      ['manifests', 'upgrade'],
    ],
  ]) {
    it(title, () => expect(verbsOf(reportOf(changes))).to.eql(verbs));
  }

  it('name the holder of a Lease whose Deployment was not found', () => {
    expect(stepsFor(reportOf({ deployments: [] }), {}).at(-1).what)
      .to.include('Stop the Sweep operator')
      .and.to.include('manager-1');
  });

  it('load an outside plugin for the CRDs and for the chart', () => {
    const outside = { plugin: ['./my sweep'], config: ['ops.yaml'], featureGates: { Fast: true } };
    const flags = "--config=ops.yaml '--plugin=./my sweep' --plugins=sweep --feature-gates=Fast=true";
    const [values, crds, install] = commandsOf(reportOf({}), { plugins: ['sweep'], outside });
    expect(crds).to.include(`coxswain manifests --crds ${flags} | kubectl apply`);
    expect(values).to.equal(`coxswain manifests --helm-values ${flags} > coxswain-values.yaml`);
    expect(install).to.include('--values=coxswain-values.yaml');
  });

  it('write the values before they stop an operator', () => {
    const [first] = commandsOf(reportOf({ leases: [] }), { outside: { plugin: ['./sweep'] } });
    expect(first).to.include('--helm-values');
  });

  it("copy upstream's configuration without what the chart sets, so that the values can be printed", async () => {
    const head = { apiVersion: 'config.jobset.x-k8s.io/v1alpha1', kind: 'Configuration' };
    const featureGates = { InPlaceRestart: true };
    const sections = {
      webhook: { port: 9443 },
      metrics: { bindAddress: ':8443' },
      internalCertManagement: { webhookServiceName: 'jobset-webhook-service' },
    };
    expect(configCopyOf([write(JSON.stringify({ ...head, featureGates }))])).to.equal(undefined);

    const config = [write(JSON.stringify({ ...head, featureGates, ...sections }))];
    const plugin = [join(ROOT, 'examples/plugins/sweep')];
    const target = { outside: { plugin, config }, configCopy: configCopyOf(config) };
    const [copy, values, crds] = stepsFor(reportOf({}), target);
    expect(copy.what).to.include('webhook, metrics');
    for (const { commands } of [values, crds])
      expect(commands[0]).to.include('--config=coxswain-takeover.json').and.not.to.include(config[0]);

    const cwd = dirname(config[0]);
    execFileSync('sh', ['-c', copy.commands[0]], { cwd });
    const flags = { helmValues: true, plugin, config: [join(cwd, 'coxswain-takeover.json')] };
    expect(parse((await manifestsOf(flags)).text).config.featureGates).to.eql(featureGates);
  });

  it('install with the gangs and the options for Kueue that were checked', () => {
    const kueue = { managedJobsNamespaceSelector: '', labelKeysToCopy: ['team'] };
    const perPlugin = { jobset: { gangScheduler: 'volcano', concurrency: 2 }, mpijob: { webhooks: false } };
    const [, config] = /config=(.*)'$/.exec(commandsOf(reportOf({}), { kueue, perPlugin })[1]);
    expect(JSON.parse(config)).to.eql({ kueue, perPlugin: { jobset: { gangScheduler: 'volcano' } } });
  });

  it('pass the context and the settings through a shell unchanged', () => {
    const context = `it's $(echo not) "run"`;
    const settings = { mpijob: { gangScheduling: 'volcano', clusterDomain: undefined }, trainjob: {} };
    const install = commandsOf(reportOf({}), { context, plugins: ['mpijob'], settings, featureGates: {} })[1];
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${install}`], { encoding: 'utf8' }).split('\n');
    expect(words).to.include(`--kube-context=${context}`);
    expect(words).to.include(
      '--set-json=config={"plugins":["mpijob"],"settings":{"mpijob":{"gangScheduling":"volcano"}}}',
    );
  });
});

describe('the report of a takeover', () => {
  const forecast = {
    workload: { kind: 'Sweep', namespace: 'team', name: 'a' },
    writes: [],
    problems: [],
    isComplete: true,
  };

  it('promises nothing for a workload whose writes could not be worked out', () => {
    const report = reportOf({}, [{ ...forecast, isComplete: false }]);
    expect(isSafe(report)).to.equal(false);
    expect(describeReport(report).join('\n')).to.include('what would become of Sweep team/a is not known');
  });

  it('prints no control character that a workload supplies', () => {
    const report = reportOf({}, [{ ...forecast, problems: ['bad\u001b[2J\nname'] }]);
    expect(describeReport(report)).to.include('    warning: bad [2J name');
  });
});

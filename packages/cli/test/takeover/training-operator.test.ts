import { expect } from 'chai';
import { OPTIONAL_NAMES } from '../../src/optional-names.ts';
import { describeReport } from '../../src/takeover/describe.ts';
import { stepsFor } from '../../src/takeover/steps.ts';
import { describeMpiJobClash } from '../../src/takeover/training-operator.ts';

const predecessor = {
  name: 'the Training Operator',
  version: 'v1.9.4',
  image: 'training-operator',
  pods: { labelSelector: 'a=b' },
};

/** What the check finds for each of these plugins. */
function reportOf(plugins, deployment: any = {}) {
  const installations = plugins.map((plugin) => ({
    plugin,
    predecessor,
    leases: [],
    deployments: deployment
      ? [
          {
            namespace: 'kubeflow',
            name: 'operator',
            replicas: 1,
            podLabels: { a: 'b' },
            args: [],
            container: { name: 'main' },
            isWatched: true,
            ...deployment,
          },
        ]
      : [],
    webhookConfigurations: [
      { kind: 'ValidatingWebhookConfiguration', name: 'hooks', share: { webhooks: [plugin], total: 5 } },
    ],
  }));
  return { installations, obstacles: [], droppedFields: [], forecasts: [] };
}

const commandsOf = (report) => stepsFor(report, {}).flatMap(({ commands }) => commands);
const verbsOf = (report) => commandsOf(report).map((command) => command.split(' ')[1]);
const patchIn = (command) => JSON.parse(/--patch=(.*)'$/.exec(command)[1]);
const containerAfter = (report) => patchIn(commandsOf(report).at(-1)).spec.template.spec.containers[0];
const enabling = (...kinds) => kinds.map((kind) => `--enable-scheme=${kind}`);

describe('a takeover from the Training Operator', () => {
  it('leaves it the kinds that are not taken over, and their webhooks', () => {
    const report = reportOf(['pytorchjob', 'tfjob']);
    expect(verbsOf(report)).to.eql(['manifests', 'upgrade', 'patch', 'patch']);
    expect(patchIn(commandsOf(report)[2]).webhooks).to.eql([
      { name: 'pytorchjob', $patch: 'delete' },
      { name: 'tfjob', $patch: 'delete' },
    ]);
    expect(containerAfter(report)).to.eql({
      name: 'main',
      args: enabling('xgboostjob', 'paddlejob', 'jaxjob', 'mpijob'),
    });
  });

  it('leaves it its MPIJob, which has no webhook, when all five are taken over', () => {
    const report = reportOf(OPTIONAL_NAMES);
    expect(verbsOf(report)).to.eql(['manifests', 'upgrade', 'delete', 'patch']);
    expect(containerAfter(report).args).to.eql(enabling('mpijob'));
  });

  it('reads the kinds in every spelling of the flag, and keeps its other arguments', () => {
    const container = { name: 'main', command: ['/manager', '-enable-scheme', 'TFJob'] };
    const args = ['--enable-scheme=PyTorchJob', '--namespace', 'team', '--enable-scheme', 'jaxjob'];
    expect(containerAfter(reportOf(['tfjob', 'jaxjob'], { container, args }))).to.eql({
      name: 'main',
      command: ['/manager'],
      args: ['--namespace', 'team', ...enabling('pytorchjob')],
    });
  });

  for (const [title, deployment, verbs] of [
    [
      'stops it when it keeps no kind',
      { args: enabling('tfjob') },
      ['manifests', 'upgrade', 'patch', 'scale'],
    ],
    [
      'leaves it alone when it serves other kinds only',
      { isForOtherKinds: true },
      ['manifests', 'upgrade', 'patch'],
    ],
    [
      'takes the kind from it first when Coxswain would not see its pods',
      { isWatched: false },
      ['patch', 'rollout', 'manifests', 'upgrade', 'patch'],
    ],
  ]) {
    it(title, () => expect(verbsOf(reportOf(['tfjob'], deployment))).to.eql(verbs));
  }

  it('starts with a warning when only its webhooks are found', () => {
    expect(stepsFor(reportOf(['tfjob'], null), {})[0].what).to.include('no longer serves tfjob');
  });

  it('shows it once for all its kinds', () => {
    const lines = describeReport(reportOf(['pytorchjob', 'tfjob']));
    expect(lines.slice(1, lines.indexOf(''))).to.eql([
      '  pytorchjob, tfjob: the Training Operator',
      '    Deployment kubeflow/operator, version unknown, replicas: 1',
      '      Only a takeover from v1.9.4 has been tested.',
      '    ValidatingWebhookConfiguration hooks',
    ]);
  });

  it('explains its MPIJob only where that is in the way', () => {
    const explained = (version, plugins) =>
      describeMpiJobClash(
        { installedCrds: [{ name: 'mpijobs.kubeflow.org', storedVersions: [version] }] },
        plugins,
      ).join('\n');
    expect(explained('v1', ['jobset', 'mpijob', 'tfjob'])).to.include(
      'check again with --plugins=jobset,tfjob\n',
    );
    expect([explained('v2beta1', ['mpijob']), explained('v1', ['tfjob'])]).to.eql(['', '']);
  });
});

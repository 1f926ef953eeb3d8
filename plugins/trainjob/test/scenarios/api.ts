import { expect } from 'chai';
import { trainingRuntimes, trainJobs } from '../../src/index.ts';
import { podPatch, trainerJob } from '../support/fixtures.ts';
import { expectRefusal } from '../support/scenario.ts';

const GROUP = 'trainer.kubeflow.org';
const mounting = (readOnly, pool) =>
  podPatch({
    nodeSelector: { pool },
    volumes: [{ name: 'v', emptyDir: {} }],
    containers: [{ name: 'node', volumeMounts: [{ name: 'v', mountPath: '/v', readOnly }] }],
  });

export const apiScenarios = {
  async 'fills in defaults and drops retired fields'(s) {
    const { spec } = await s.submit(
      {
        suspend: true,
        labels: { a: 'b' },
        podTemplateOverrides: [],
        runtimePatches: [{ manager: 'a.io/b' }],
      },
      { mlPolicy: { mpi: {} } },
    );
    expect(spec).to.have.all.keys('runtimeRef', 'suspend', 'managedBy', 'runtimePatches');
    expect(spec.managedBy).to.equal(`${GROUP}/trainjob-controller`);
    expect(spec.runtimeRef.apiGroup).to.equal(GROUP);
    expect(spec.runtimePatches[0].time).to.match(/^\d{4}-.*Z$/);
    expect((await s.get(trainingRuntimes, 'base')).spec.mlPolicy).to.eql({
      mpi: {
        numProcPerNode: 1,
        mpiImplementation: 'OpenMPI',
        sshAuthMountPath: '/root/.ssh',
        runLauncherAsNode: false,
      },
    });
  },

  async 'refuses with 422 what the schema rules out'(s) {
    await expectRefusal(s.addTrainJob({}, '1st'), 422, 'RFC 1035');
    await expectRefusal(s.addTrainJob({}, 'a'.repeat(64)), 422, 'at most 63');
    await expectRefusal(s.addTrainJob({ managedBy: 'a.io/b' }), 422, 'spec.managedBy');
    await expectRefusal(s.addTrainJob({ activeDeadlineSeconds: 0 }), 422, 'spec.activeDeadlineSeconds');
    await expectRefusal(s.addTrainJob({ initializer: { model: { storageUri: 'x' } } }), 422, 'storageUri');
    await expectRefusal(s.addRuntime({ mlPolicy: { torch: {}, flux: {} } }), 422, 'at most one policy');
    await expectRefusal(s.addRuntime({ mlPolicy: { flux: { numProcPerNode: 0 } } }), 422, 'numProcPerNode');
    const envInjection = { targets: [{ jobName: 'node', containerNames: ['node'] }] };
    await expectRefusal(s.addRuntime({ mlPolicy: { torch: { envInjection } } }), 422, 'containerNames');
  },

  async 'freezes fields against change, and not against the respelling of a Go client'(s) {
    const trainer = (cpu) => ({ resourcesPerNode: { limits: { cpu } } });
    const spec = {
      suspend: true,
      trainer: trainer(2),
      activeDeadlineSeconds: 99,
      runtimePatches: [mounting(false, 'a')],
    };
    await s.submit(spec, { jobSet: { network: { subdomain: 'a' } } });
    for (const change of [
      { trainer: trainer(3) },
      { runtimeRef: { name: 'other' } },
      { activeDeadlineSeconds: 5 },
      { managedBy: 'kueue.x-k8s.io/multikueue' },
      { runtimePatches: [mounting(true, 'a')] },
    ]) {
      await expectRefusal(s.edit(change), 422, 'immutable');
    }
    const template = { spec: { network: { subdomain: 'b' } } };
    await expectRefusal(s.patch(trainingRuntimes, 'base', { spec: { template } }), 422, 'immutable');
    const edited = await s.edit({ trainer: trainer('2'), runtimePatches: [mounting(undefined, 'b')] });
    expect(edited.spec.runtimePatches[0]).to.deep.include(mounting(false, 'b'));
  },

  async 'denies with 403, and lets a labelled runtime skip validation'(s) {
    await expectRefusal(s.addTrainJob(), 403, `validator.trainjob.${GROUP}`);
    const jobs = [trainerJob({ replicas: 2 })];
    await expectRefusal(s.addRuntime({ jobs }), 403, `validator.trainingruntime.${GROUP}`);
    await s.addRuntime({ jobs, metadata: { labels: { [`${GROUP}/webhook-validation`]: 'disabled' } } });
    await s.addTrainJob({ suspend: true });
    await expectRefusal(s.edit({ trainer: { numNodes: 2 } }), 403, 'spec.trainer');
  },

  async 'registers its four webhooks under the names and paths of Kubeflow Trainer'(s) {
    const kinds = 'mutatingwebhookconfigurations,validatingwebhookconfigurations';
    const { items } = JSON.parse(await s.kubectl('get', kinds, '--output=json'));
    const ours = items.flatMap(({ webhooks = [] }) => webhooks).filter(({ name }) => name.endsWith(GROUP));
    expect(
      ours.map(({ name, clientConfig }) => `${name} ${new URL(clientConfig.url).pathname}`),
    ).to.have.members([
      `defaulter.trainjob.${GROUP} /mutate-trainer-kubeflow-org-v1alpha1-trainjob`,
      ...['trainjob', 'trainingruntime', 'clustertrainingruntime'].map(
        (kind) => `validator.${kind}.${GROUP} /validate-trainer-kubeflow-org-v1alpha1-${kind}`,
      ),
    ]);
    for (const webhook of ours) {
      expect(webhook).to.include({ failurePolicy: 'Fail', sideEffects: 'None' });
      expect(webhook.rules[0].operations).to.eql(['CREATE', 'UPDATE']);
    }
  },

  async 'takes the retired finalizer off a runtime, and puts none on a TrainJob'(s) {
    await s.submit(
      { suspend: true },
      { metadata: { finalizers: [`${GROUP}/resource-in-use`, 'a.io/other'] } },
    );
    await s.until(trainingRuntimes, 'base', ({ metadata }) =>
      expect(metadata.finalizers).to.eql(['a.io/other']),
    );
    await s.conditions('Suspended=True Suspended');
    expect((await s.get(trainJobs)).metadata).not.to.have.property('finalizers');
  },
};

import { jobSets } from '@coxswain/plugin-jobset';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { denyCreates } from '../../../../packages/testkit/test/support/policies.ts';
import { pathwaysJobs } from '../../src/resource.ts';
import { render } from '../support/fixtures.ts';
import { refusalOf } from '../support/scene.ts';

const webhookConfigurations = {
  group: 'admissionregistration.k8s.io',
  version: 'v1',
  kind: 'ValidatingWebhookConfiguration',
  plural: 'validatingwebhookconfigurations',
  clusterScoped: true,
};

const JOBSETS = { apiGroups: [jobSets.group], resources: ['jobsets'] };

/** Makes the API server fail one operation, by default on the scene's JobSets. Gives the function that ends that. */
export async function breakWebhook({ cluster: { client }, namespace }, operation, probe, target = JOBSETS) {
  const { metadata } = await client.create(webhookConfigurations, {
    metadata: { name: namespace },
    webhooks: [
      {
        name: 'outage.example.com',
        clientConfig: { service: { namespace, name: 'missing' } },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
        rules: [{ operations: [operation], apiVersions: ['*'], ...target }],
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
      },
    ],
  });
  await eventually(async () => expect((await refusalOf(probe())).message).to.include('outage.example.com'));
  return () => client.delete(webhookConfigurations, metadata, { propagation: 'Background' });
}

function strangerIn({ namespace }) {
  return { metadata: { namespace, name: 'train' }, spec: { ...render().jobSet.spec, suspend: true } };
}

async function expectFailure(scene, reason, message) {
  const { terminalState, conditions } = await scene.reaches('Failed');
  expect(terminalState).to.equal('Failed');
  expect(conditions.at(-1).reason).to.equal(reason);
  expect(conditions.at(-1).message).to.match(message);
  expect(await scene.read(jobSets)).to.equal(undefined);
}

export const errorScenarios = {
  async 'fails for a bad topology, naming it and the nearest valid ones'(scene) {
    await scene.submit({ worker: { topology: '2x2x3' } });
    await expectFailure(scene, 'InvalidTopology', /"2x2x3".*2x2x2, 2x2x4/);
    await scene.warned(/InvalidTopology/);
  },

  async 'fails when it has no worker'(scene) {
    await scene.submit({ workers: [] });
    await expectFailure(scene, 'InvalidSpec', /spec\.workers/);
  },

  async 'fails when it has no spec'(scene) {
    const metadata = { namespace: scene.namespace, name: 'train' };
    scene.job = await scene.cluster.client.create(pathwaysJobs, { metadata });
    await expectFailure(scene, 'InvalidSpec', /spec is missing/);
  },

  async 'starts with a name of 22 characters, and fails with 23'(scene) {
    await scene.submit({ metadata: { name: 'n'.repeat(22) } });
    await scene.reaches('Pending');
    await scene.submit({ metadata: { name: 'n'.repeat(23) } });
    await expectFailure(scene, 'NameTooLong', /metadata\.name/);
  },

  async 'fails when its JobSet is refused as invalid'(scene) {
    await scene.submit({ metadata: { name: '1st' } });
    await expectFailure(scene, 'InvalidJobSet', /1st/);
  },

  async 'outlasts a webhook outage without a terminal state'(scene) {
    const probe = () => scene.cluster.client.create(jobSets, strangerIn(scene), { dryRun: true });
    const repair = await breakWebhook(scene, 'CREATE', probe);
    await scene.submit();
    await scene.warned(/outage\.example\.com/);
    await repair();
    await scene.reaches('Pending');
    const statusWrites = () =>
      JSON.stringify(scene.cluster.writes({ namespace: scene.namespace, resource: 'pathwaysjobs' }));
    // A request reaches the audit log after its effect shows.
    await eventually(() => expect(statusWrites()).to.include('Pending'));
    expect(statusWrites()).not.to.include('Failed');
  },

  async 'outlasts a policy that denies its JobSet for a while'(scene) {
    const allow = await denyCreates(scene.cluster, jobSets, [scene.namespace], strangerIn(scene));
    await scene.submit();
    await scene.warned(/ValidatingAdmissionPolicy/);
    await allow();
    await scene.reaches('Pending');
  },

  async 'writes a refused status again, with nothing else to requeue it'(scene) {
    await scene.submit({ metadata: { name: 'probe' }, suspend: true });
    const touch = { type: 'merge', body: { status: { restarts: 1 } } };
    const probe = () =>
      scene.cluster.client.patch(pathwaysJobs, scene.ref, touch, { subresource: 'status', dryRun: true });
    const statuses = { apiGroups: [pathwaysJobs.group], resources: ['pathwaysjobs/status'] };
    const repair = await breakWebhook(scene, 'UPDATE', probe, statuses);
    // A job that is suspended from the start has no child whose changes could cause a reconcile.
    await scene.submit({ suspend: true });
    await scene.warned(/outage\.example\.com/);
    expect(await scene.read()).not.to.have.property('status');
    await repair();
    await scene.reaches('Suspended');
  },

  async "waits while another owner's JobSet has its name, and leaves that alone"(scene) {
    const stranger = await scene.cluster.client.create(jobSets, strangerIn(scene));
    await scene.jobSet(({ status }) => expect(status.conditions[0].type).to.equal('Suspended'));
    await scene.submit({ metadata: { labels: { team: 'a' } } });
    await scene.warned(/ChildNameTaken/);
    expect((await scene.read()).status ?? {}).to.eql({});
    expect(scene.jobSetWrites().filter(({ code }) => code < 300)).to.eql([]);

    await scene.cluster.client.delete(jobSets, stranger.metadata, { propagation: 'Background' });
    await scene.reaches('Pending');
  },
};

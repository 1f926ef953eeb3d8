import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jobSets } from '@coxswain/plugin-jobset';
import { pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { entry, written } from '../support/fixtures.ts';
import { refusal } from '../support/scene.ts';
import type { Scenarios } from '../support/scene.ts';

const POD = 'replicatedJobs/0/template/spec/template';

export const admissionScenarios: Scenarios = {
  async 'registers four webhooks, of which the pod pair sees only pods of JobSets'({ cluster }) {
    const kinds = 'mutatingwebhookconfigurations,validatingwebhookconfigurations';
    const { items } = JSON.parse(await cluster.kubectl('get', kinds, '--output=json'));
    const rows = items
      .flatMap(({ webhooks = [] }) => webhooks)
      .filter(({ name }) => name.endsWith('.kb.io'))
      .map(({ name, clientConfig, rules, failurePolicy, objectSelector }) =>
        [
          name,
          new URL(clientConfig.url).pathname,
          rules[0].operations,
          failurePolicy,
          objectSelector.matchExpressions?.[0].key ?? 'all',
        ].join(' '),
      );
    expect(rows).to.have.members([
      'mjobset.kb.io /mutate-jobset-x-k8s-io-v1alpha2-jobset CREATE,UPDATE Fail all',
      'vjobset.kb.io /validate-jobset-x-k8s-io-v1alpha2-jobset CREATE,UPDATE Fail all',
      'mpod.kb.io /mutate--v1-pod CREATE Fail jobset.sigs.k8s.io/jobset-name',
      'vpod.kb.io /validate--v1-pod CREATE Fail jobset.sigs.k8s.io/jobset-name',
    ]);
  },

  async 'warns kubectl of a GPU request with no limit'({ cluster, namespace }) {
    const containers = [{ name: 'main', image: 'busybox', resources: { requests: { 'nvidia.com/gpu': 1 } } }];
    const file = join(cluster.controlPlane.layout.directory, `${namespace}.json`);
    writeFileSync(file, JSON.stringify(written([entry('a', 1, { pod: { containers } })])));
    const sent = cluster.kubectl('create', '--dry-run=server', '--warnings-as-errors', `--filename=${file}`);
    expect((await refusal(sent)).message).to.match(/Warning: .*requests\[nvidia.com\/gpu\]: has no limit/);
  },

  async 'refuses a JobSet with all of its faults, each by field'(scene) {
    const error = await refusal(scene.create([entry('a', 2147483647), entry('B')], { managedBy: 'mine' }));
    expect(error).to.include({ code: 422, reason: 'Invalid' });
    for (const field of ['spec.replicatedJobs:', 'spec.replicatedJobs[1].name', 'spec.managedBy']) {
      expect(error.message).to.include(field);
    }
  },

  async "leaves wrong shapes, and the CRD's own rules, to the API server"(scene) {
    const ordered = { startupPolicy: { startupPolicyOrder: 'InOrder' } };
    const dependent = entry('b', 1, { dependsOn: [{ name: 'a', status: 'Ready' }] });
    const foreignClaim = {
      volumeClaimPolicies: [{ templates: [{ metadata: { name: 'c', namespace: 'other' } }] }],
    };
    for (const [entries, spec, text] of [
      [[{ name: 'a', template: {} }], {}, 'containers: Required value'],
      [[entry('a')], { network: 'on' }, 'spec.network'],
      [[entry('a'), dependent], ordered, 'mutually exclusive'],
      [[entry('a')], foreignClaim, 'namespace cannot be set'],
    ]) {
      expect((await refusal(scene.create(entries, spec))).message).to.include(text);
    }
    const { spec } = await scene.create([entry('a', 0)], { failurePolicy: { maxRestarts: 1 } });
    expect((await refusal(scene.edit({ 'network/subdomain': 'other' }))).message).to.include(
      'Value is immutable',
    );
    expect((await refusal(scene.merge(jobSets, 'js', { spec: { failurePolicy: null } }))).message).to.include(
      'field is immutable',
    );
    expect((await scene.merge(jobSets, 'js', { spec: { network: null } })).spec).to.deep.equal(spec);
  },

  async 'lets scheduling gates change only around a suspension: admit, revert, readmit, complete'(scene) {
    const gates = (...names) => ({ [`${POD}/spec/schedulingGates`]: names.map((name) => ({ name })) });
    const gatedPod = (name) =>
      scene.untilPod((pod) => pod.spec.schedulingGates?.some((gate) => gate.name === name));
    await scene.create([entry('a')], { suspend: true });
    await scene.edit(gates('example.com/draft'));
    await scene.edit({ suspend: false, ...gates('example.com/first') });
    expect((await gatedPod('example.com/first')).spec.schedulingGates).to.have.length(1);
    expect(await refusal(scene.edit(gates()))).to.include({ code: 422 });

    await scene.edit({ suspend: true, ...gates() });
    await scene.untilNoPods();
    await scene.edit({ suspend: false, ...gates('example.com/second') });
    const pod = await gatedPod('example.com/second');
    expect(pod.spec.schedulingGates).to.have.length(1);

    await scene.merge(pods, pod.metadata.name, { spec: { schedulingGates: null } });
    await scene.cluster.nodes.finish(scene.namespace);
    await scene.untilCondition('Completed=True AllJobsCompleted');
  },
};

import { installOf } from '@coxswain/core';
import { expect } from 'chai';
import plugin from '../src/index.ts';

describe("what a TrainJob's users are given", () => {
  let objects;
  const find = (kind, name) => objects.find((each) => each.kind === kind && each.metadata.name === name);
  before(async () => {
    const options = { operator: { plugins: [plugin] }, image: 'coxswain:test', configurationFile: () => '' };
    objects = (await installOf(options)).userAccess;
  });

  it("includes roles with Kubeflow Trainer's names, which join Kubeflow's", () => {
    for (const level of ['view', 'edit', 'admin']) {
      expect(find('ClusterRole', `kubeflow-trainer-${level}`).metadata.labels).to.include({
        [`rbac.authorization.kubeflow.org/aggregate-to-kubeflow-${level}`]: 'true',
      });
    }
    const { subjects } = find('ClusterRoleBinding', 'kubeflow-trainer-view-cluster-runtimes');
    expect(subjects.map(({ name }) => name)).to.eql(['system:authenticated']);
  });

  it('includes the version, where the Kubeflow SDK reads it', () => {
    const { metadata, data } = find('ConfigMap', 'kubeflow-trainer-public');
    expect([metadata.namespace, data]).to.eql(['kubeflow-system', { kubeflow_trainer_version: 'v2.3.0' }]);
  });
});

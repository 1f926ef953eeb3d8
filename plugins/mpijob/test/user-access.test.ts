import { installOf } from '@coxswain/core';
import { expect } from 'chai';
import plugin from '../src/index.ts';

const AGGREGATE_TO = 'rbac.authorization.kubeflow.org/aggregate-to-kubeflow';
const READ = ['get', 'list', 'watch'];

function verbsOn(role: any, resource: string): string[] {
  return role.rules
    .filter(
      ({ apiGroups, resources }: any) => apiGroups.includes('kubeflow.org') && resources.includes(resource),
    )
    .flatMap(({ verbs }: any) => verbs);
}

describe("the roles of an MPIJob's users", () => {
  let roles: Record<string, any>;
  before(async () => {
    const { userAccess } = await installOf({
      operator: { plugins: [plugin] },
      image: 'coxswain:test',
      configurationFile: () => '',
    });
    roles = Object.fromEntries(userAccess.map((role) => [role.metadata.name, role]));
  });

  it("have the MPI Operator's names, and join Kubeflow's roles", () => {
    for (const level of ['view', 'edit', 'admin']) {
      const { kind, metadata } = roles[`kubeflow-mpijobs-${level}`];
      expect(kind).to.equal('ClusterRole');
      expect(metadata.labels).to.include({ [`${AGGREGATE_TO}-${level}`]: 'true' });
    }
  });

  it('let a viewer read and an editor write, jobs and their status', () => {
    const [view, edit] = [roles['kubeflow-mpijobs-view'], roles['kubeflow-mpijobs-edit']];
    for (const resource of ['mpijobs', 'mpijobs/status']) {
      expect(verbsOn(view, resource), resource).to.have.members(READ);
      expect(verbsOn(edit, resource), resource).to.include.members([...READ, 'update', 'patch']);
    }
    expect(verbsOn(edit, 'mpijobs')).to.include.members(['create', 'delete']);
  });

  it('give an administrator what an editor has', () => {
    const matchLabels = { [`${AGGREGATE_TO}-mpijobs-admin`]: 'true' };
    expect(roles['kubeflow-mpijobs-admin'].aggregationRule.clusterRoleSelectors).to.deep.equal([
      { matchLabels },
    ]);
    expect(roles['kubeflow-mpijobs-edit'].metadata.labels).to.include(matchLabels);
  });
});

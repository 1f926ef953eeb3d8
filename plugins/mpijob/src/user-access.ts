import type { UserAccess } from '@coxswain/sdk';
import { mpiJobResource } from './resource.ts';

/** The MPI Operator's role names and rights, so that bindings to them go on working. */
export const userAccess: UserAccess = {
  roleName: 'kubeflow-mpijobs',
  platform: { name: 'kubeflow', labelDomain: 'rbac.authorization.kubeflow.org' },
  editRules: [
    {
      apiGroups: [mpiJobResource.group],
      resources: [`${mpiJobResource.plural}/status`],
      verbs: ['update', 'patch'],
    },
  ],
};

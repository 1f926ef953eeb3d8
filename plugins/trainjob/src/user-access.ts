import type { UserAccess } from '@coxswain/sdk';
import { clusterTrainingRuntimes } from './resource.ts';

/** Kubeflow Trainer's names, which bindings and the Kubeflow SDK rely on. */
export const userAccess: UserAccess = {
  roleName: 'kubeflow-trainer',
  platform: { name: 'kubeflow', labelDomain: 'rbac.authorization.kubeflow.org' },
  // The SDK shows a job's steps, logs and events.
  editRules: [
    { apiGroups: [''], resources: ['pods', 'pods/log', 'events'], verbs: ['get', 'list', 'watch'] },
  ],
  publicKinds: { 'kubeflow-trainer-view-cluster-runtimes': clusterTrainingRuntimes },
  publicConfigMap: {
    namespace: 'kubeflow-system',
    name: 'kubeflow-trainer-public',
    // The release whose API this plugin serves.
    data: { kubeflow_trainer_version: 'v2.3.0' },
  },
};

// Built-in kinds that tests need and plugins do not.
import type { ApiKind, KubeObject } from '@coxswain/sdk';

export interface Event extends KubeObject {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  count?: number;
  involvedObject: { kind: string; name: string; uid?: string };
}

export const events: ApiKind<Event> = { group: '', version: 'v1', kind: 'Event', plural: 'events' };

export const serviceAccounts: ApiKind = {
  group: '',
  version: 'v1',
  kind: 'ServiceAccount',
  plural: 'serviceaccounts',
};

export const namespaces = clusterKind('', 'Namespace');
export const customResourceDefinitions = clusterKind('apiextensions.k8s.io', 'CustomResourceDefinition');
export const mutatingWebhookConfigurations = clusterKind(
  'admissionregistration.k8s.io',
  'MutatingWebhookConfiguration',
);
const validatingWebhookConfigurations = clusterKind(
  'admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration',
);

function clusterKind(group: string, kind: string): ApiKind {
  return { group, version: 'v1', kind, plural: `${kind.toLowerCase()}s`, clusterScoped: true };
}

export const WEBHOOK_CONFIGURATIONS = [mutatingWebhookConfigurations, validatingWebhookConfigurations];

export const replicaSets: ApiKind = {
  group: 'apps',
  version: 'v1',
  kind: 'ReplicaSet',
  plural: 'replicasets',
};

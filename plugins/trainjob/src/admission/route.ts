import type { WebhookRoute } from '@coxswain/sdk';
import { GROUP, VERSION } from '../names.ts';

/** The name and path that Kubeflow Trainer gives a webhook, so that its registrations keep working. */
export function route(role: 'defaulter' | 'validator', kind: string): WebhookRoute {
  const verb = role === 'defaulter' ? 'mutate' : 'validate';
  return {
    name: `${role}.${kind.toLowerCase()}.${GROUP}`,
    path: `/${verb}-${GROUP.replaceAll('.', '-')}-${VERSION}-${kind.toLowerCase()}`,
  };
}

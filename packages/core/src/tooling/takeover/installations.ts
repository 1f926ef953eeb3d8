import type { KubeClient } from '@coxswain/kube';
import type {
  ApiKind,
  Container,
  KubeObject,
  Plugin,
  Pod,
  PodTemplateSpec,
  Predecessor,
} from '@coxswain/sdk';
import { configurationKinds } from '../../webhook/configurations.ts';
import type { RegisteredWebhook, StoredConfiguration } from '../../webhook/configurations.ts';
import { OPERATOR_LABEL } from '../../base/operator-objects.ts';
import { isTrusted, leases } from '../../controller/predecessor-lease.ts';
import { matchesSelector } from '../../plugin/label-selector.ts';
import type { FoundDeployment, Installation } from './report.ts';

interface Deployment extends KubeObject {
  spec: { replicas?: number; template: PodTemplateSpec & Pick<Pod, 'spec'> };
}

const deployments: ApiKind<Deployment> = {
  group: 'apps',
  version: 'v1',
  kind: 'Deployment',
  plural: 'deployments',
};

/** Looks in every namespace, since an operator serves others than its own. */
export async function findInstallations(
  client: KubeClient,
  plugins: readonly Plugin[],
  trustedNamespaces: readonly string[],
): Promise<Installation[]> {
  const [allDeployments, mutating, validating] = await Promise.all([
    client.list(deployments),
    client.list(configurationKinds.mutating),
    client.list(configurationKinds.validating),
  ]);
  const installations: Installation[] = [];
  for (const { name: plugin, resource, replaces: predecessor } of plugins) {
    if (!predecessor) continue;
    const named = await client.list(leases, { fieldSelector: `metadata.name=${predecessor.lease}` });
    installations.push({
      plugin,
      predecessor,
      deployments: allDeployments.flatMap(
        (deployment) => asDeploymentOf(predecessor, deployment, trustedNamespaces) ?? [],
      ),
      leases: named.flatMap(({ metadata: { namespace, name }, spec }) =>
        spec?.holderIdentity
          ? {
              namespace,
              name,
              holder: spec.holderIdentity,
              renewTime: spec.renewTime,
              isUntrusted: !isTrusted(namespace, predecessor, trustedNamespaces),
            }
          : [],
      ),
      webhookConfigurations: [...mutating, ...validating].flatMap(
        (configuration) => asConfigurationOf(predecessor, resource, configuration) ?? [],
      ),
    });
  }
  return installations;
}

function asDeploymentOf(
  predecessor: Predecessor,
  { metadata, spec }: Deployment,
  trustedNamespaces: readonly string[],
): FoundDeployment | undefined {
  const { image, pods } = predecessor;
  const container = spec.template.spec.containers.find((each) => imageOf(each).name === image);
  return (
    container && {
      namespace: metadata.namespace,
      name: metadata.name,
      version: imageOf(container).version,
      replicas: spec.replicas ?? 1,
      podLabels: spec.template.metadata?.labels ?? {},
      args: container.args ?? [],
      container: { name: container.name, command: container.command },
      isWatched:
        pods !== undefined &&
        matchesSelector(pods.labelSelector, spec.template.metadata?.labels) &&
        isTrusted(metadata.namespace, predecessor, trustedNamespaces),
      isForOtherKinds: pods?.serves?.(spec.template) === false,
    }
  );
}

/** The registry and the path are left out, because clusters pull from mirrors. */
function imageOf({ image = '' }: Container): { name: string | undefined; version: string | undefined } {
  const [tagged = '', digest] = image.slice(image.lastIndexOf('/') + 1).split('@');
  const [name, tag] = tagged.split(':');
  return { name, version: tag ?? digest };
}

function asConfigurationOf(
  predecessor: Predecessor,
  resource: ApiKind,
  { kind, metadata: { name, labels }, webhooks = [] }: StoredConfiguration,
): Installation['webhookConfigurations'][number] | undefined {
  if (Object.entries(OPERATOR_LABEL).every(([key, value]) => labels?.[key] === value)) return undefined;
  const theirs = webhooks.filter((webhook) => predecessor.webhooks?.includes(webhook.name));
  // One name proves nothing: Kueue gives some of its webhooks the names that their kinds' operators use.
  if (!predecessor.pods?.serves)
    return theirs.length > 0 && theirs.length === webhooks.length ? { kind, name } : undefined;
  // An operator that can serve some kinds alone has one configuration for them all, and may keep the rest of it.
  const share = theirs.filter((webhook) => admits(webhook, resource)).map((webhook) => webhook.name);
  return share.length > 0 ? { kind, name, share: { webhooks: share, total: webhooks.length } } : undefined;
}

function admits({ rules = [] }: RegisteredWebhook, { group, plural }: ApiKind): boolean {
  return (rules as { apiGroups: string[]; resources: string[] }[]).some(
    ({ apiGroups, resources }) => apiGroups.includes(group) && resources.includes(plural),
  );
}

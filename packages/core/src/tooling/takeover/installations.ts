import type { KubeClient } from '@coxswain/kube';
import type { ApiKind, Container, KubeObject, Plugin, PodTemplateSpec, Predecessor } from '@coxswain/sdk';
import { configurationKinds, type StoredConfiguration } from '../../webhook/configurations.ts';
import { OPERATOR_LABEL } from '../../base/operator-objects.ts';
import { isTrusted, leases } from '../../controller/predecessor-lease.ts';
import type { FoundDeployment, Installation } from './report.ts';

interface Deployment extends KubeObject {
  spec: { replicas?: number; template: PodTemplateSpec };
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
  for (const { name: plugin, replaces: predecessor } of plugins) {
    if (!predecessor) continue;
    const named = await client.list(leases, { fieldSelector: `metadata.name=${predecessor.lease}` });
    installations.push({
      plugin,
      predecessor,
      deployments: allDeployments.flatMap((deployment) => asDeploymentOf(predecessor, deployment) ?? []),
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
      webhookConfigurations: [...mutating, ...validating]
        .filter((configuration) => isConfigurationOf(predecessor, configuration))
        .map(({ kind, metadata: { name } }) => ({ kind, name })),
    });
  }
  return installations;
}

function asDeploymentOf({ image }: Predecessor, { metadata, spec }: Deployment): FoundDeployment | undefined {
  const container = spec.template.spec?.containers.find((each) => imageOf(each).name === image);
  return (
    container && {
      namespace: metadata.namespace,
      name: metadata.name,
      version: imageOf(container).version,
      replicas: spec.replicas ?? 1,
      podLabels: spec.template.metadata?.labels ?? {},
      args: container.args ?? [],
    }
  );
}

/** The registry and the path are left out, because clusters pull from mirrors. */
function imageOf({ image = '' }: Container): { name: string | undefined; version: string | undefined } {
  const [tagged = '', digest] = image.slice(image.lastIndexOf('/') + 1).split('@');
  const [name, tag] = tagged.split(':');
  return { name, version: tag ?? digest };
}

/** One name proves nothing: Kueue gives some of its webhooks the names that their kinds' operators use. */
function isConfigurationOf(
  predecessor: Predecessor,
  { metadata, webhooks = [] }: StoredConfiguration,
): boolean {
  const isOurs = Object.entries(OPERATOR_LABEL).every(([key, value]) => metadata.labels?.[key] === value);
  return !isOurs && webhooks.length > 0 && webhooks.every(({ name }) => predecessor.webhooks?.includes(name));
}

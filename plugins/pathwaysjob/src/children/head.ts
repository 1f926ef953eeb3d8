import type { Inherited, JobTemplateSpec, Metadata, PodSpec, StringMap } from '@coxswain/sdk';
import { DEFAULT_MAIN_CONTAINER } from '../resource.ts';
import type { Blueprint } from './blueprint.ts';
import { connectedToProxy, proxyContainer, resourceManagerContainer } from './containers.ts';
import { EXCLUSIVE_TOPOLOGY } from './names.ts';

/** A later layer wins. A map that would be empty is left out. */
function layered(...layers: (Metadata | undefined)[]): Metadata {
  const merge = (map: keyof Metadata): StringMap | undefined => {
    const entries = layers.flatMap((layer) => Object.entries(layer?.[map] ?? {}));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  return { labels: merge('labels'), annotations: merge('annotations') };
}

function withServers(blueprint: Blueprint): PodSpec {
  const { template, mainContainerName = DEFAULT_MAIN_CONTAINER } = blueprint.spec.controller;
  const servers = [resourceManagerContainer(blueprint), proxyContainer(blueprint)];
  if (!template?.spec) return { containers: servers };
  return {
    ...template.spec,
    // As sidecars, the servers do not keep the pod alive once the user's program has ended.
    initContainers: [
      ...(template.spec.initContainers ?? []),
      ...servers.map((server) => ({ ...server, restartPolicy: 'Always' })),
    ],
    containers: template.spec.containers.map((container) =>
      container.name === mainContainerName ? connectedToProxy(container) : container,
    ),
  };
}

export function headJobTemplate(blueprint: Blueprint, inherited: Inherited): JobTemplateSpec {
  const { spec, colocated, tpuSelector } = blueprint;
  const pod = withServers(blueprint);
  const ownNode = colocated ? undefined : { annotations: { [EXCLUSIVE_TOPOLOGY]: 'kubernetes.io/hostname' } };
  return {
    metadata: layered(inherited.podSet, ownNode),
    spec: {
      completions: 1,
      parallelism: 1,
      backoffLimit: 0,
      template: {
        // The core would put the job's metadata under the template's. On the head it goes on top.
        metadata: layered(spec.controller.template?.metadata, inherited.pods, inherited.podSet, ownNode),
        spec: {
          ...pod,
          hostNetwork: true,
          dnsPolicy: 'ClusterFirstWithHostNet',
          nodeSelector: colocated ? { ...pod.nodeSelector, ...tpuSelector } : pod.nodeSelector,
        },
      },
    },
  };
}

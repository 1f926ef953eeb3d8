// Changes to the schemas that the API server publishes, by type.
import { clone, schema, setPath } from '@coxswain/sdk';
import type { Schema } from '@coxswain/sdk';
import type { JsonSchema } from '../../plugin/json-schema.ts';

type Amendment = (published: JsonSchema) => JsonSchema;

function withFields(fields: Record<string, Schema>): Amendment {
  return (published) => ({ ...published, properties: { ...published.properties, ...fields } });
}

function withoutDefaults(...fields: string[]): Amendment {
  return (published) => {
    const amended = clone(published);
    for (const field of fields) setPath(amended, ['properties', field, 'default'], undefined);
    return amended;
  };
}

const atomic: Amendment = (published) => ({ ...published, 'x-kubernetes-map-type': 'atomic' });

/** What later versions of Kubernetes accept. Without it, a workload on such a cluster would lose these fields. */
const newerVersions: Record<string, Amendment> = {
  PodSpec: withFields({
    schedulingGroup: schema.partial(
      { podGroupName: schema.string() },
      { description: 'The group that the pod is scheduled with, from Kubernetes 1.36.' },
    ),
    workloadRef: schema.object(
      {
        name: schema.string(),
        podGroup: schema.string(),
        podGroupReplicaKey: schema.optional(schema.string()),
      },
      { description: 'The group that the pod is scheduled with, in Kubernetes 1.35.' },
    ),
  }),
  PodCertificateProjection: withFields({
    userAnnotations: schema.map(schema.string(), { description: 'Passed on to the signer.' }),
  }),
  PodFailurePolicyOnPodConditionsPattern: (published) => ({ ...published, required: ['type'] }),
};

/** How the CRDs of Go operators describe these types. A change would alter stored objects or field ownership. */
const goOperators: Record<string, Amendment> = {
  AzureDiskVolumeSource: withoutDefaults('cachingMode', 'kind'),
  ConfigMapEnvSource: atomic,
  ConfigMapProjection: atomic,
  ConfigMapVolumeSource: atomic,
  SecretEnvSource: atomic,
  SecretProjection: atomic,
};

export function amend(name: string, published: JsonSchema): JsonSchema {
  const current = newerVersions[name]?.(published) ?? published;
  return goOperators[name]?.(current) ?? current;
}

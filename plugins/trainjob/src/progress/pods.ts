import { child, configMaps, type Child, type Context, type Observed } from '@coxswain/sdk';
import { buildError } from '../build-error.ts';
import type { Draft } from '../build/draft.ts';
import { podOf, trainerJobOf } from '../build/jobs.ts';
import { upsertEnv, upsertMounts, upsertVolumes } from '../build/upsert.ts';
import { reportsProgress, type TrainJobSettings } from '../settings.ts';
import { audienceOf, pathOf } from './address.ts';

const VOLUME = 'kubeflow-trainer-token';
const DIRECTORY = '/var/run/secrets/kubeflow/trainer';
const CA_FILE = 'ca.crt';

/** Tells the trainer's containers where to report, whom to trust and how to prove who they are. */
export function connectToProgressEndpoint(
  draft: Draft,
  { operator, settings }: Context<TrainJobSettings>,
): void {
  const pod = podOf(trainerJobOf(draft.spec));
  const origin = `https://${operator.serviceName}.${operator.namespace}.svc:${settings.statusPort}`;
  for (const container of pod?.containers ?? []) {
    upsertEnv(container, [
      { name: 'KUBEFLOW_TRAINER_SERVER_URL', value: origin + pathOf(draft) },
      { name: 'KUBEFLOW_TRAINER_SERVER_CA_CERT', value: `${DIRECTORY}/${CA_FILE}` },
      { name: 'KUBEFLOW_TRAINER_SERVER_TOKEN', value: `${DIRECTORY}/token` },
    ]);
    upsertMounts(container, [{ name: VOLUME, mountPath: DIRECTORY, readOnly: true }]);
  }
  const sources = [
    { serviceAccountToken: { path: 'token', expirationSeconds: 3600, audience: audienceOf(draft) } },
    { configMap: { name: authorityName(draft.name), items: [{ key: CA_FILE, path: CA_FILE }] } },
  ];
  upsertVolumes(pod, [{ name: VOLUME, projected: { sources } }]);
}

/** The ConfigMap with the certificate authority of the endpoint. */
export function* trustedAuthority(trainJobName: string, observed: Observed): Iterable<Child> {
  const name = authorityName(trainJobName);
  const existing = observed.child(configMaps, name);
  if (!reportsProgress(observed)) {
    // A JobSet that was built while the gate was on still mounts it.
    if (existing) yield child(configMaps, { name, build: () => ({ data: existing.data }) });
    return;
  }
  yield child(configMaps, {
    name,
    keptInStep: ['data'],
    build: () => {
      const { caBundle } = observed.operator;
      if (!caBundle)
        throw buildError('the operator has no CA certificate, which trainers need to report progress');
      return { data: { [CA_FILE]: caBundle } };
    },
  });
}

export function authorityName(trainJobName: string): string {
  return `${trainJobName}-tls-config`;
}

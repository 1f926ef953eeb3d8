import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { jobs, pods, secrets } from '@coxswain/sdk';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const deployments = { group: 'apps', version: 'v1', kind: 'Deployment', plural: 'deployments' };

const IMAGES = {
  jobset: 'jobset:v0.12.0',
  trainer: 'trainer-controller-manager:v2.3.0',
  'mpi-operator': 'mpi-operator:0.8.2',
  pathways: 'pathwaysjob-controller:v0.1.4',
};

/** Runs a command line as an administrator would, in a checkout. It rejects unless the command succeeds. */
export async function shell(cluster, line, kubeconfig = cluster.kubeconfig) {
  const PATH = [`${ROOT}bin`, process.env.PATH].join(delimiter);
  const env = { PATH, KUBECONFIG: kubeconfig, HOME: cluster.controlPlane.layout.directory };
  const options = { cwd: ROOT, env, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)('bash', ['-o', 'pipefail', '-c', line], options)).stdout;
}

/** The operators run as processes here, so each gets a Deployment that starts no pod, for the check to find. */
export async function addDeployment(cluster, { name, namespace }) {
  const labels = { app: name };
  const containers = [{ name: 'manager', image: `registry.example.com/mirror/${IMAGES[name]}` }];
  const spec = {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  };
  await cluster.client.create(deployments, { metadata: { namespace, name }, spec });
}

export function commandsIn(checkOutput) {
  const steps = checkOutput.slice(checkOutput.indexOf('Steps for this cluster:'));
  return [...steps.matchAll(/^ {7}(\S.*)$/gm)].map(([, command]) => command);
}

export function objectsWritten(writes) {
  return [
    ...new Set(writes.map(({ namespace, resource, name }) => `${namespace} ${resource} ${name}`)),
  ].sort();
}

/** The objects in these namespaces that the check says would be written to, as `objectsWritten` gives them. */
export function objectsNamedIn(checkOutput, namespaces) {
  const writes = [];
  let namespace;
  for (const line of checkOutput.split('\n')) {
    namespace = /^ {2}\w+ (\S+)\//.exec(line)?.[1] ?? namespace;
    const [, kind, name] = /^ {4}(?:create|update|suspend|delete|evict) (\w+) ([^\s:]+)/.exec(line) ?? [];
    if (kind && namespaces.includes(namespace))
      writes.push({ namespace, resource: `${kind.toLowerCase()}s`, name });
  }
  return objectsWritten(writes);
}

/** The uid of every object of these kinds in a namespace that is not on its way out, and each Secret's content. */
export async function census(cluster, namespace, kinds = [pods, jobs, secrets]) {
  const objects = (await Promise.all(kinds.map((kind) => cluster.client.list(kind, { namespace })))).flat();
  return Object.fromEntries(
    objects
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(({ kind, metadata, data, spec }) => [
        `${kind} ${metadata.name}`,
        { uid: metadata.uid, data, suspended: spec?.suspend === true },
      ]),
  );
}

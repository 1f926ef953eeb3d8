import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { jobSets } from '@coxswain/plugin-jobset';
import { persistentVolumeClaims, pods } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { trainJobs } from '../../src/index.ts';

const DIRECTORY = join(import.meta.dirname, '../../../../examples/trainjob');

const volumes = {
  group: '',
  version: 'v1',
  kind: 'PersistentVolume',
  plural: 'persistentvolumes',
  clusterScoped: true,
};

const runsSshd = (pod) => pod.spec.containers[0].command?.[0] === '/usr/sbin/sshd';

/** The test cluster has no storage, and the scheduler places no pod whose claim is unbound. */
async function bindClaim(s, name) {
  const { spec } = await s.until(persistentVolumeClaims, name);
  const storage = {
    accessModes: spec.accessModes,
    capacity: spec.resources.requests,
    hostPath: { path: '/data' },
  };
  await s.client.create(volumes, { metadata: { name: s.namespace }, spec: storage });
  const metadata = { annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } };
  await s.patch(persistentVolumeClaims, name, { metadata, spec: { volumeName: s.namespace } });
  // The scheduler can try a pod again before its own cache has the change, and then waits minutes for another.
  await eventually(async () => {
    await s.patch(persistentVolumeClaims, name, { metadata: { annotations: { touched: randomUUID() } } });
    const all = await s.client.list(pods, { namespace: s.namespace });
    return all.length > 0 && all.every((pod) => pod.spec.nodeName);
  });
}

const completes = (file) => async (s) => {
  const release = s.nodes.keepFinishing((pod) => pod.metadata.namespace === s.namespace && !runsSshd(pod));
  const applied = await s.cluster.apply(join(DIRECTORY, file), { namespace: s.namespace });
  const { name } = applied.find(({ kind }) => kind === 'TrainJob').metadata;
  if ((await s.until(jobSets, name)).spec.volumeClaimPolicies) await bindClaim(s, `initializer-${name}`);
  const { status } = await s.until(trainJobs, name, (trainJob) => trainJob.status?.conditions !== undefined);
  release();
  expect(status.conditions[0], status.conditions[0].message).to.include({ type: 'Complete', status: 'True' });
};

export const exampleScenarios = Object.fromEntries(
  readdirSync(DIRECTORY).map((file) => [`${file} runs to completion`, completes(file)]),
);

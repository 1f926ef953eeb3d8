import { join } from 'node:path';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { builtInPlugins } from '../../../packages/cli/src/plugins.ts';
import { KINDS as DEFAULT_KINDS, PYTORCHJOB } from '../../../packages/cli/test/support/kueue-kinds.ts';
import { K, Scene } from '../../../packages/cli/test/support/kueue-scene.ts';
import { startKueue } from '../../support/kueue.ts';
import { Queue } from './support/queue.ts';

const KINDS = [...DEFAULT_KINDS, PYTORCHJOB];

/** The spec as the webhooks left it and each accepted request, without what differs from run to run. */
function transcript({ scene: { cluster, namespace }, created }) {
  // Kueue repeats the last step of a TrainJob's eviction, with nothing in it.
  const writes = cluster.writes({ namespace, code: 200 }).filter(({ body }) => body.spec);
  const requests = writes.map(({ verb, resource, body }: any) => ({
    verb,
    resource,
    guarded: body.metadata.resourceVersion !== undefined,
    spec: body.spec,
  }));
  const text = JSON.stringify({ created: created.spec, requests })
    .replaceAll(namespace, 'NAMESPACE')
    .replaceAll(/-job-[0-9a-f]{5}"/g, '-job-HASH"')
    .replaceAll(/"time":"[^"]+"/g, '"time":"TIME"');
  return JSON.parse(text);
}

async function underRealKueue(cluster, kind) {
  const { scene, queue } = await Queue.open(kind, {
    cluster,
    topologyAware: true,
    spec: { stopPolicy: 'Hold' },
  });
  const run = await scene.submit('job');
  const created = await run.queued();
  await queue.edit({ stopPolicy: 'None' });
  await run.runsOn('spot');
  await queue.reports(run, 'PodsReady');
  await queue.setActive(run, false);
  await queue.waits(run);
  return { scene, created };
}

async function underSimulatedKueue(cluster, kind) {
  const scene = await Scene.open(kind, { cluster });
  const run = await scene.submit('job');
  const created = await run.queued();
  await cluster.kueue.admit(run.object, {
    ...scene.placement('spot'),
    labels: { [`${K}/cluster-queue-name`]: scene.namespace },
    annotations: { [`${K}/podset-unconstrained-topology`]: 'true' },
    schedulingGates: [{ name: `${K}/topology` }],
  });
  await cluster.kueue.evict(run.object);
  return { scene, created };
}

describe('the simulated Kueue', () => {
  let cluster;
  let real;
  let simulated;

  before(async () => {
    const policy = join(import.meta.dirname, 'support/audit-policy.yaml');
    cluster = await startCluster({ apiServerFlags: [`--audit-policy-file=${policy}`] });
    await cluster.startOperator({ plugins: [...builtInPlugins, pytorchjob] });
    const kueue = await startKueue(cluster);
    real = await Promise.all(KINDS.map((kind) => underRealKueue(cluster, kind)));
    await kueue.stop();
    await cluster.kueue.suspendNewWorkloads();
    simulated = await Promise.all(KINDS.map((kind) => underSimulatedKueue(cluster, kind)));
  });
  after(() => cluster?.stop());

  for (const [index, { resource }] of KINDS.entries()) {
    it(`creates, admits and evicts ${resource.kind}s with the requests of the real one`, () => {
      const expected = transcript(real[index]);
      expect(expected.requests).to.have.length(resource.kind === 'TrainJob' ? 4 : 2);
      expect(transcript(simulated[index])).to.eql(expected);
    });
  }
});

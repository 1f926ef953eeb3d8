import jobSetPlugin from '@coxswain/plugin-jobset';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../src/index.ts';
import { refusalOf, Scene } from './support/scene.ts';

describe('a machine type from the settings, on a control plane', () => {
  let cluster;
  after(() => cluster?.stop());

  it('is admitted and runs on its nodes, while any other is still refused', async () => {
    // A shared cluster may have the stock CRD already.
    cluster = await startCluster();
    const machine = { instancePrefix: 'tpu9', accelerator: 'tpu9-slice', chipsPerVm: 8, topologies: ['4x4'] };
    const settings = { pathwaysjob: { machineTypes: { 'tpu9-standard-8t': machine } } };
    await cluster.startOperator({ plugins: [jobSetPlugin, plugin], settings });
    const scene = new Scene(cluster, await cluster.createNamespace());
    await scene.addNodes({ slice: { accelerator: 'tpu9-slice', topology: '4x4', vms: 2, chips: 8 } });

    const refusal = await refusalOf(scene.submit({ worker: { type: 'tpu10-standard-8t' } }));
    expect(refusal.message).to.include('type: Unsupported value');
    await scene.submit({ worker: { type: 'tpu9-standard-8t', topology: '4x4' } });
    await scene.reaches('Running');
    await cluster.nodes.running(scene.namespace, 3);
  });
});

// Runs session.py, with the Python given as the argument, against a private control plane with simulated nodes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import jobSet from '@coxswain/plugin-jobset';
import trainJob, { clusterTrainingRuntimes } from '@coxswain/plugin-trainjob';
import { configMaps } from '@coxswain/sdk';
import { startCluster, type Cluster } from '@coxswain/testkit';

/** The label by which session.py tells the simulated nodes how a pod ends. */
const ENDING = 'example.com/ending';

async function prepare(cluster: Cluster): Promise<string> {
  await cluster.startOperator({ plugins: [jobSet, trainJob] });
  await cluster.nodes.add({ name: 'simulated' });
  cluster.nodes.keepFinishing({ labels: { [ENDING]: 'succeed' } });
  for (const runtime of trainJob.stock?.() ?? [])
    await cluster.client.create(clusterTrainingRuntimes, runtime);

  const namespace = await cluster.createNamespace('sdk');
  await cluster.client.create(configMaps, {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { namespace, name: 'kubeflow-trainer-public' },
    data: { kubeflow_trainer_version: 'v2.3.0' },
  });
  return namespace;
}

const [python = 'python3'] = process.argv.slice(2);
const cluster = await startCluster();
try {
  const namespace = await prepare(cluster);
  const session = spawn(
    python,
    [join(import.meta.dirname, 'session.py'), cluster.kubeconfig, namespace, ENDING],
    {
      stdio: 'inherit',
      env: { ...process.env, KUBEFLOW_SYSTEM_NAMESPACE: namespace },
    },
  );
  const [code] = (await once(session, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
} finally {
  await cluster.stop();
}

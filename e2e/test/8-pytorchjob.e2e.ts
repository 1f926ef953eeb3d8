import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import { expect } from 'chai';
import { rollBackChart, untilKnownAsOwner, upgradeChart } from './support/chart.ts';
import { client, image, run, setting, until, untilCondition } from './support/cluster.ts';
import { exec, lives, logOf, readyPods } from './support/pods.ts';
import { newNamespace } from './support/scenario.ts';

const pyTorchJobs = pytorchjob.resource;
const CRD = 'crd/pytorchjobs.kubeflow.org';
const TRAINING_USER = join(import.meta.dirname, 'support/training_user.py');
const ELASTIC = readFileSync(join(import.meta.dirname, 'support/elastic.py'), 'utf8');

const untilLogged = (pod, text: string) => until(async () => expect(await logOf(pod)).to.include(text));

function elasticJob(namespace: string) {
  const container = {
    name: 'pytorch',
    image: image('pytorch'),
    command: ['torchrun', '--no-python', 'python', '-c', ELASTIC],
    // With the shared store, PyTorch 2.13 never tells a worker that joins later where that store is.
    env: [{ name: 'TORCH_DISABLE_SHARE_RDZV_TCP_STORE', value: '1' }],
  };
  const template = { spec: { terminationGracePeriodSeconds: 1, containers: [container] } };
  return {
    metadata: { namespace, name: 'growing' },
    spec: {
      nprocPerNode: '1',
      elasticPolicy: {
        minReplicas: 2,
        maxReplicas: 3,
        // A rank whose peer is stopped for the new worker may fail before it is stopped itself.
        maxRestarts: 3,
        rdzvConf: [{ key: 'last_call_timeout', value: '10' }],
      },
      pytorchReplicaSpecs: { Worker: { replicas: 2, template } },
    },
  };
}

describe('A PyTorchJob, once the chart is asked for the kind', () => {
  before(async () => {
    expect(await run('kubectl', 'get', CRD, '--ignore-not-found'), 'the default install').to.equal('');
    const config = {
      plugins: ['jobset', 'mpijob', 'trainjob', 'pathwaysjob', 'pytorchjob'],
      settings: { pytorchjob: { initContainerImage: image('nslookup') } },
    };
    await upgradeChart(`--set-json=config=${JSON.stringify(config)}`);
    await untilKnownAsOwner(pytorchjob.resource);
  });

  after(async () => {
    await run('kubectl', 'delete', 'pytorchjobs', '--all', '--all-namespaces', '--timeout=2m');
    await rollBackChart();
    await run('kubectl', 'delete', CRD);
  });

  it('runs DDP on two nodes for the kubeflow-training client, which reads its status and logs', async () => {
    const [namespace, name] = [await newNamespace('pytorchjob'), 'ddp'];
    const user = async (action: string, ...args: string[]) =>
      (await run(setting('E2E_TRAINING_PYTHON'), TRAINING_USER, namespace, action, name, ...args)).trim();
    // The ranks' data disagree, so they find this weight only if their gradients are averaged.
    const learned = (rank: number) => `rank ${rank} of 2: weight 3.000`;

    await user('train', image('pytorch'));
    const job = await client.get(pyTorchJobs, { namespace, name });
    const pods = await readyPods(namespace, 2);
    expect(pods.map(({ metadata }) => metadata.name)).to.eql(['ddp-master-0', 'ddp-worker-0']);
    for (const [rank, pod] of pods.entries()) await untilLogged(pod, learned(rank));
    await untilCondition(pyTorchJobs, job, 'Running');
    expect(await user('status')).to.equal('Running');

    await exec(pods[0], 'touch', '/tmp/finish');
    await untilCondition(pyTorchJobs, job, 'Succeeded');
    await readyPods(namespace, 0);
    expect(await user('status')).to.equal('Succeeded');
    for (const [rank, type] of ['master', 'worker'].entries())
      expect(await user('logs', type))
        .to.include(learned(rank))
        .and.include(`rank ${rank} is done`);
  });

  it('grows from two workers to three by kubectl scale, and training goes on', async () => {
    const namespace = await newNamespace('elastic');
    const job = await client.create(pyTorchJobs, elasticJob(namespace));
    for (const pod of await readyPods(namespace, 2)) await untilLogged(pod, 'one of 2 has weight 3.000');
    const first = lives(await readyPods(namespace, 2));

    await run('kubectl', 'scale', 'pytorchjob/growing', '--replicas=3', `--namespace=${namespace}`);
    const pods = await readyPods(namespace, 3);
    for (const pod of pods) {
      await untilLogged(pod, 'one of 3 has weight 4.000');
      expect(await logOf(pod), 'it went on from what two had learned').to.match(
        /^one of 3 starts at step [1-9]\d* with weight 3\.000$/m,
      );
    }
    expect(lives(await readyPods(namespace, 3)).slice(0, 2), 'the first two pods').to.eql(first);
    await until(async () => {
      const { status }: any = await client.get(pyTorchJobs, job.metadata);
      expect(status.replicaStatuses.Worker.active).to.equal(3);
    });

    await exec(pods[0], 'touch', '/tmp/finish');
    await untilCondition(pyTorchJobs, job, 'Succeeded');
  });
});

import { jobSets } from '@coxswain/plugin-jobset';
import { pytorchjob } from '@coxswain/plugin-kubeflow-v1';
import type { Pod } from '@coxswain/sdk';
import { expect } from 'chai';
import { rollBackChart, untilKnownAsOwner, upgradeChart } from './support/chart.ts';
import { CHECKPOINTED, logged, signalRank } from './support/checkpointed.ts';
import { client, image, run, until, untilCondition } from './support/cluster.ts';
import { blamed, expectRecoveredFrom } from './support/history.ts';
import { expectAllReduceOn, MPIRUN, onceHostsResolve } from './support/mpi.ts';
import { loseNode, restoreNodes } from './support/nodes.ts';
import { crash } from './support/operator.ts';
import { exec, podsIn, readyPods, successorsOf } from './support/pods.ts';
import { GANG, nodesOf, ON_DEMAND, SPREAD_OVER_SPOT } from './support/pools.ts';
import { newNamespace } from './support/scenario.ts';
import { jobSet, mpiJob, mpiJobs, replicatedJob } from './support/workloads.ts';

const RECOVERING = { annotations: { 'coxswain.dev/max-recoveries': '2' } };
const KILLED = { class: 'Application', exitCode: 137 };
const OUT_OF_MEMORY = { class: 'OutOfMemory', reason: 'OOMKilled' };
const LOST = { class: 'Infrastructure', reason: 'NodeLost' };

describe('Recovery', () => {
  before(async () => {
    const config = {
      plugins: ['jobset', 'mpijob', 'trainjob', 'pathwaysjob', 'pytorchjob'],
      settings: { pytorchjob: { initContainerImage: image('nslookup') } },
      recovery: { readLogs: true, forceDeleteAfter: '5s' },
    };
    // The operator stays off the spot nodes, which are the ones that get lost.
    const values = Object.entries({ config, ...ON_DEMAND }).map(
      ([key, value]) => `--set-json=${key}=${JSON.stringify(value)}`,
    );
    await upgradeChart(...values);
    await untilKnownAsOwner(pytorchjob.resource);
  });

  afterEach(async () => {
    await restoreNodes();
    await run('kubectl', 'delete', 'pytorchjobs', '--all', '--all-namespaces', '--timeout=2m');
  });

  after(async () => {
    await rollBackChart();
    await run('kubectl', 'delete', 'crd/pytorchjobs.kubeflow.org');
  });

  it('takes a JobSet off a lost node, and back onto it once it has returned', async () => {
    const namespace = await newNamespace('lost');
    const script = `
      process.on('SIGHUP', () => process.exit(0));
      process.on('SIGUSR2', () => Buffer.alloc(2 ** 29, 1));
      http.createServer((_, response) => response.end(os.hostname())).listen(8080);`;
    const container = {
      name: 'main',
      image: image('coxswain'),
      command: ['node', '--eval', script],
      resources: { limits: { memory: '256Mi' } },
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    };
    const peers: any = replicatedJob('peers', container, 2);
    const { template } = peers.template.spec;
    template.metadata = { labels: GANG };
    Object.assign(template.spec, SPREAD_OVER_SPOT);
    const manifest = jobSet(namespace, 'pair', { replicatedJobs: [peers] });
    const set = await client.create(jobSets, {
      ...manifest,
      metadata: { ...manifest.metadata, ...RECOVERING },
    });
    const signal = (pod: Pod, name: string) =>
      exec(pod, 'sh', '-c', `kill -${name} 1`).catch(() => undefined);
    const expectTalkAcrossNodes = async (pods: Pod[]) => {
      expect(nodesOf(pods)).to.have.length(2);
      const ask = `fetch('http://pair-peers-0-1.pair:8080').then((it) => it.text()).then(console.log)`;
      await until(async () =>
        expect(await exec(pods[0], 'node', '--eval', ask)).to.equal('pair-peers-0-1\n'),
      );
    };

    const first = await readyPods(namespace, 2);
    await expectTalkAcrossNodes(first);

    await loseNode(first[1].spec.nodeName);
    const second = await successorsOf(first);
    expect(nodesOf(second)).to.eql([first[0].spec.nodeName]);

    await restoreNodes();
    await signal(second[0], 'USR2');
    const third = await successorsOf(second);
    await expectTalkAcrossNodes(third);

    for (const pod of third) await signal(pod, 'HUP');
    await untilCondition(jobSets, set, 'Completed');
    await expectRecoveredFrom(
      [
        { ...LOST, ...blamed(first[1]) },
        { ...OUT_OF_MEMORY, ...blamed(second[0]) },
      ],
      set,
    );
  });

  it('carries an MPIJob through a killed worker', async () => {
    const namespace = await newNamespace('mpi-recovery');
    const manifest = mpiJob(
      namespace,
      'sum',
      'openmpi5',
      onceHostsResolve([...MPIRUN, 'allreduce', '/tmp/finish']),
    );
    const job = await client.create(mpiJobs, {
      ...manifest,
      metadata: { ...manifest.metadata, ...RECOVERING },
    });
    const midRun = ([launcher]: Pod[]) =>
      until(() => expectAllReduceOn(['sum-worker-0', 'sum-worker-1'], launcher));

    const first = await readyPods(namespace, 3);
    await midRun(first);

    await crash(first[2]);
    const second = await successorsOf(first);
    await midRun(second);

    await exec(second[1], 'touch', '/tmp/finish');
    await untilCondition(mpiJobs, job, 'Succeeded');
    await expectRecoveredFrom([{ ...KILLED, ...blamed(first[2]) }], job);
  });

  for (const { kind, success, create } of CHECKPOINTED) {
    it(`keeps the weights of DDP in a ${kind.kind} through a kill, an OOM kill, a freeze and a lost node`, async () => {
      const job = await create(await newNamespace('faults'));
      let ranks = await readyPods(job.metadata.namespace, 2);
      let saved = 0;
      /** Waits until these ranks have gone on from the last checkpoint, and have saved one of their own. */
      const midRun = async () => {
        for (const [rank, pod] of ranks.entries()) {
          const [from] = await logged(pod, new RegExp(`^rank ${rank} of 2 starts from (\\d+)$`, 'm'));
          expect(Number(from), `the step that ${pod.metadata.name} starts from`).to.be.at.least(saved);
        }
        saved = Number((await logged(ranks[0], /^saved (\d+)$/m))[0]);
      };
      const survive = async (fault: Promise<unknown>) => {
        await fault;
        ranks = await successorsOf(ranks);
        await midRun();
      };
      const endOf = async (workload: typeof job) => {
        await untilCondition(kind, workload, success);
        const pods = await podsIn(workload.metadata.namespace);
        const ends = await Promise.all(
          pods.map((pod) => logged(pod, /^ends at (\d+) with weights (\w{64})$/m)),
        );
        expect(ends, 'what the two ranks end with').to.eql([ends[0], ends[0]]);
        return { steps: Number(ends[0][0]), weights: ends[0][1] };
      };
      await midRun();

      const killed = ranks[1];
      await survive(signalRank(killed, 'KILL'));

      // A node that is the cause twice is avoided, and that would leave no second node to lose.
      const leaking = ranks.find(({ spec }) => spec.nodeName !== killed.spec.nodeName);
      await survive(signalRank(leaking, 'USR1'));

      await survive(signalRank(ranks[1], 'STOP'));

      const [stranded, survivor] = ranks;
      expect(nodesOf(ranks)).to.have.length(2);
      await survive(loseNode(stranded.spec.nodeName));
      expect(nodesOf(ranks)).to.eql([survivor.spec.nodeName]);

      await exec(ranks[0], 'touch', '/tmp/finish');
      const disturbed = await endOf(job);
      const causes = [
        { ...KILLED, ...blamed(killed) },
        { ...OUT_OF_MEMORY, ...blamed(leaking) },
        { class: 'Stalled' },
        { ...LOST, ...blamed(stranded) },
      ];
      expect(await expectRecoveredFrom(causes, job)).to.include({
        recoveries: 3,
        infrastructureRecoveries: 1,
      });

      const undisturbed = await create(await newNamespace('undisturbed'), disturbed.steps);
      expect(await endOf(undisturbed)).to.eql(disturbed);
      await expectRecoveredFrom([], undisturbed);
    });
  }
});

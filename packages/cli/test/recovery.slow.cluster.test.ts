import { PassThrough } from 'node:stream';
import { crdOf } from '@coxswain/core';
import { workloadHistories } from '@coxswain/core/internal';
import jobSetPlugin, { jobSets } from '@coxswain/plugin-jobset';
import mpiJobPlugin from '@coxswain/plugin-mpijob';
import pathwaysJobPlugin from '@coxswain/plugin-pathwaysjob';
import trainJobPlugin from '@coxswain/plugin-trainjob';
import { findCondition, nodes, pods, timestamp } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { startFaultProxy } from '@coxswain/testkit/proxy';
import { expect } from 'chai';
import { fragileFleet } from '../../core/test/support/gang.ts';
import { endedStatus } from '../../testkit/src/nodes/pod-status.ts';
import { sideBySide } from '../../testkit/test/support/side-by-side.ts';
import { loadOptionalPlugins } from '../src/optional-plugins.ts';
import { forbidPods } from '../../testkit/test/support/quotas.ts';

const TOLD_WITHIN = { timeoutMs: 75_000 };
const RECOVERS = { 'coxswain.dev/max-recoveries': '1' };
const runtimes = {
  group: 'trainer.kubeflow.org',
  version: 'v1alpha1',
  kind: 'TrainingRuntime',
  plural: 'trainingruntimes',
};

const podTemplate = (name = 'main', container = {}, spec = {}) => ({
  spec: { restartPolicy: 'Never', containers: [{ name, image: 'trainer:1', ...container }], ...spec },
});
const entry = (name, replicas, job = {}, template = podTemplate()) => ({
  name,
  replicas,
  template: { spec: { backoffLimit: 0, template, ...job } },
});
const mpiSpec = (more = {}) => ({
  mpiReplicaSpecs: {
    Launcher: { template: podTemplate() },
    Worker: { replicas: 2, template: podTemplate() },
  },
  ...more,
});
const NO_LIMIT = { resources: { requests: { 'nvidia.com/gpu': '1' } } };
const PAIR = { parallelism: 2, completions: 2 };

describe('history and recovery on a real control plane', () => {
  let cluster, operator, pyTorchJobs;
  const fleet = fragileFleet();

  before(async () => {
    cluster = await startCluster();
    const pyTorch = (await loadOptionalPlugins()).find(({ name }) => name === 'pytorchjob');
    pyTorchJobs = pyTorch.resource;
    await cluster.nodes.add(
      { name: 'a', labels: { rack: 'a' } },
      { name: 'b', labels: { rack: 'b' } },
      // An exclusively placed Job shares its domain with no other JobSet's pods.
      ...['c', 'd'].map((name) => ({
        name,
        labels: { rack: name },
        taints: [{ key: 'own', effect: 'NoSchedule' }],
      })),
      { name: 'doomed', labels: { doomed: 'true' }, taints: [{ key: 'doomed', effect: 'NoSchedule' }] },
    );
    await cluster.installCrds([await crdOf(workloadHistories)]);
    const plugins = [jobSetPlugin, mpiJobPlugin, trainJobPlugin, pathwaysJobPlugin, pyTorch, fleet];
    operator = await cluster.startOperator({
      plugins,
      history: { retention: '5s' },
      recovery: { forceDeleteAfter: '2s' },
    });
  });
  after(() => cluster?.stop());

  async function open() {
    const { client } = cluster;
    const namespace = await cluster.createNamespace('recovery');
    const scene: any = {
      namespace,
      named: (prefix) => (pod) =>
        pod.metadata.namespace === namespace && pod.metadata.name.startsWith(prefix),
      async create(kind, spec, annotations = {}) {
        scene.kind = kind;
        scene.workload = await client.create(kind, { metadata: { namespace, name: 'w', annotations }, spec });
      },
      async createTrainJob(replicatedJobs, annotations) {
        await client.create(runtimes, {
          metadata: { namespace, name: 'r' },
          spec: { template: { spec: { replicatedJobs } } },
        });
        await scene.create(
          trainJobPlugin.resource,
          { runtimeRef: { name: 'r', kind: 'TrainingRuntime' } },
          annotations,
        );
      },
      edit: (spec) => client.patch(scene.kind, { namespace, name: 'w' }, { type: 'merge', body: { spec } }),
      get: () => client.get(scene.kind, { namespace, name: 'w' }),
      histories: () => client.list(workloadHistories, { namespace }),
      condition: (type, status = 'True') =>
        eventually(async () => {
          const found = findCondition((await scene.get()).status?.conditions, type);
          return found?.status === status && found;
        }, TOLD_WITHIN),
      warning: (reason) =>
        eventually(
          async () =>
            (await cluster.events(scene.workload)).find(
              (each) => each.reason === reason && each.type === 'Warning',
            ) ?? false,
          TOLD_WITHIN,
        ),
      attempts: (...outcomes) =>
        eventually(async () => {
          const all = await scene.histories();
          expect(all.map(({ spec }) => spec.workload.uid)).to.eql([scene.workload.metadata.uid]);
          const { attempts } = all[0].spec;
          expect(attempts.map(({ outcome, readyAt }) => outcome ?? (readyAt ? 'ready' : 'starting'))).to.eql(
            outcomes,
          );
          return attempts;
        }),
      /** Times have whole seconds. */
      nextSecond() {
        const now = timestamp(new Date());
        return eventually(() => timestamp(new Date()) > now);
      },
      /** Fails one pod, sees all replaced, and fails one again. */
      async recoverThenFail(count, prefix, first) {
        const before = (await cluster.nodes.running(namespace, count)).map(({ metadata }) => metadata.uid);
        await cluster.nodes.fail(scene.named(prefix), { exitCode: 42 });
        const [{ cause }] = await scene.attempts('Recovered', 'ready');
        expect(cause).to.include({ class: 'Application', exitCode: 42, ...first });
        expect(
          (await cluster.nodes.running(namespace, count)).filter(({ metadata }) =>
            before.includes(metadata.uid),
          ),
        ).to.eql([]);
        expect((await scene.warning('AttemptFailed')).message).to.include(cause.pod);
        await cluster.nodes.fail(scene.named(prefix), { exitCode: 7 });
        expect((await scene.condition('Failed')).message).to.include('exit code 7');
        await scene.attempts('Recovered', 'Failed');
      },
    };
    return scene;
  }

  sideBySide('a history', open, {
    async 'blames the first Job, and not the victim that is Failed before it'(scene) {
      await scene.create(jobSets, { replicatedJobs: [entry('w', 2, PAIR)] });
      await cluster.nodes.running(scene.namespace, 4);
      const release = cluster.nodes.holdTermination(scene.named('w-w-1-1'));
      await cluster.nodes.fail(scene.named('w-w-1-0'), { exitCode: 42 });
      await scene.nextSecond();
      await cluster.nodes.fail(scene.named('w-w-0-'), { count: 2 });
      expect((await scene.condition('Failed')).message).to.include('Job w-w-1 failed');
      const [{ cause }] = await scene.attempts('Failed');
      expect(cause).to.include({ child: 'Job w-w-1', role: 'w', rank: 2, exitCode: 42 });
      release();
    },

    async 'lets a rule see the drain whose victim fails first'(scene) {
      const podFailurePolicy = {
        rules: [{ action: 'FailJob', onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] }],
      };
      const rules = [
        {
          name: 'Disrupted',
          action: 'RestartJobSetAndIgnoreMaxRestarts',
          onJobFailureReasons: ['PodFailurePolicy'],
        },
      ];
      await scene.create(jobSets, {
        failurePolicy: { maxRestarts: 3, rules },
        replicatedJobs: [entry('c', 2, { podFailurePolicy })],
      });
      const {
        metadata: { name },
      } = (await cluster.nodes.running(scene.namespace, 2)).find(scene.named('w-c-0'));
      const release = cluster.nodes.holdTermination(scene.named(name));
      const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
      await cluster.client.request({
        method: 'POST',
        path: `/api/v1/namespaces/${scene.namespace}/pods/${name}/eviction`,
        body,
      });
      await cluster.nodes.fail(scene.named('w-c-1'));
      await eventually(async () => (await scene.get()).status.replicatedJobsStatus[0].failed === 1);
      release();
      const [{ cause }] = await scene.attempts('Restarted', 'ready');
      expect(cause).to.include({ class: 'Infrastructure', pod: name });
      expect((await scene.get()).status)
        .to.include({ restarts: 1 })
        .and.not.have.property('restartsCountTowardsMax');
    },

    async 'leaves an Event for the outcome after 15 restarts'(scene) {
      const release = cluster.nodes.keepFailing(scene.namespace);
      await scene.create(jobSets, { failurePolicy: { maxRestarts: 15 }, replicatedJobs: [entry('w', 1)] });
      await eventually(async () => (await scene.get()).status?.terminalState === 'Failed', {
        timeoutMs: 150_000,
      });
      release();
      await scene.warning('ReachedMaxRestarts');
      await scene.attempts(...Array(15).fill('Restarted'), 'Failed');
    },

    async 'takes two writes, and goes some time after its workload'(scene) {
      await scene.create(jobSets, { replicatedJobs: [entry('w', 2)] });
      await scene.attempts('ready');
      await cluster.nodes.finish(scene.namespace, { count: 2 });
      await scene.attempts('Succeeded');
      await eventually(() =>
        expect(cluster.writes({ namespace: scene.namespace, resource: 'workloadhistories' })).to.have.length(
          2,
        ),
      );
      await cluster.client.delete(jobSets, scene.workload.metadata, { propagation: 'Background' });
      await eventually(
        async () =>
          (await scene.histories())[0].metadata.annotations['coxswain.dev/orphaned-at'] !== undefined,
      );
      await eventually(async () => (await scene.histories()).length === 0);
    },
  });

  sideBySide('a stuck workload', open, {
    async 'tells of a dead MPI worker'(scene) {
      await scene.create(mpiJobPlugin.resource, mpiSpec());
      await scene.condition('Running');
      await cluster.nodes.fail(scene.named('w-worker-1'));
      await scene.condition('Running', 'False');
      expect((await scene.warning('PodDead')).message).to.match(/^Pod w-worker-1 on node [ab] is dead/);
    },

    async 'tells of an MPI worker that dies before the launcher is made'(scene) {
      const release = cluster.nodes.hold(scene.named('w-worker-1'));
      await scene.create(mpiJobPlugin.resource, mpiSpec({ launcherCreationPolicy: 'WaitForWorkersReady' }));
      await cluster.nodes.fail(scene.named('w-worker-1'));
      expect((await scene.warning('PodDead')).message).to.match(/^Pod w-worker-1 on node [ab] is dead/);
      expect(cluster.nodes.seen(scene.named('w-launcher'))).to.eql([]);
      release();
    },

    async 'tells a TrainJob that a Job of its JobSet is refused'(scene) {
      await scene.createTrainJob([entry('node', 1, {}, podTemplate('node', NO_LIMIT))]);
      expect((await scene.warning('ChildRefused')).message).to.include(
        'JobSet w: Cannot create Job w-node-0',
      );
      await scene.condition('Stuck');
    },

    async 'tells a PathwaysJob the same'(scene) {
      await scene.create(pathwaysJobPlugin.resource, {
        pathwaysDir: 'gs://bucket/scratch',
        workers: [{ type: 'ct5lp-hightpu-4t', topology: '2x2', numSlices: 1 }],
        controller: { deploymentMode: 'default', template: podTemplate('main', NO_LIMIT) },
      });
      expect((await scene.warning('ChildRefused')).message).to.include('JobSet w: Cannot create Job w-');
      await scene.condition('Stuck');
    },

    async 'tells of a Job that does not end'(scene) {
      await scene.create(jobSets, { replicatedJobs: [entry('w', 1, PAIR)] });
      await cluster.nodes.running(scene.namespace, 2);
      const release = cluster.nodes.holdTermination(scene.named('w-w-0-1'));
      await cluster.nodes.fail(scene.named('w-w-0-0'));
      const { reason, message } = await scene.condition('Stuck');
      expect(message).to.match(/Pod w-w-0-1-\w+ on node/);
      expect((await scene.warning(reason)).message).to.equal(message);
      release();
      await scene.condition('Failed');
    },

    async 'tells of a launcher that is still terminating after a resume'(scene) {
      await scene.create(mpiJobPlugin.resource, mpiSpec());
      await scene.condition('Running');
      const release = cluster.nodes.holdTermination(scene.named('w-launcher'));
      await scene.edit({ runPolicy: { suspend: true } });
      await cluster.nodes.running(scene.namespace, 0);
      await scene.edit({ runPolicy: { suspend: false } });
      expect((await scene.warning('PodStuckTerminating')).message).to.include('Pod w-launcher-');
      release();
      await scene.condition('Running');
    },

    async 'tells of an old pod that pins an exclusively placed Job'(scene) {
      const tolerations = [{ key: 'own', operator: 'Exists' }];
      const on = (rack) => ({
        replicatedJobs: [entry('w', 1, {}, podTemplate('main', {}, { nodeSelector: { rack }, tolerations }))],
      });
      await scene.create(jobSets, on('c'), { 'alpha.jobset.sigs.k8s.io/exclusive-topology': 'rack' });
      await cluster.nodes.running(scene.namespace, 1);
      const release = cluster.nodes.holdTermination(scene.namespace);
      await scene.edit({ suspend: true });
      await eventually(async () => (await scene.get()).status.replicatedJobsStatus[0].active === 0);
      await scene.edit({ suspend: false, ...on('d') });
      expect((await scene.warning('PodStuckTerminating')).message).to.include('on node c');
      release();
    },

    async 'tells of a pod that a quota refuses'(scene) {
      await forbidPods(cluster.client, scene.namespace);
      await scene.create(jobSets, { replicatedJobs: [entry('w', 1)] });
      expect((await scene.warning('PodNotCreated')).message).to.include('quota');
    },
  });

  sideBySide('a recovery', open, {
    async 'restarts a TrainJob, and not its initializer'(scene) {
      const trainer = {
        ...entry('node', 1, PAIR, podTemplate('node')),
        dependsOn: [{ name: 'init', status: 'Complete' }],
      };
      await scene.createTrainJob([entry('init', 1), trainer], RECOVERS);
      await cluster.nodes.finish(scene.named('w-init'));
      await scene.recoverThenFail(2, 'w-node-0-1', { role: 'node', rank: 1 });
      expect(cluster.nodes.seen(scene.named('w-init'))).to.have.length(1);
    },

    async 'restarts an MPIJob'(scene) {
      await scene.create(mpiJobPlugin.resource, mpiSpec(), RECOVERS);
      await scene.recoverThenFail(3, 'w-worker-1', { role: 'worker', rank: 1 });
    },

    async 'restarts a PyTorchJob'(scene) {
      const role = (replicas) => ({ replicas, restartPolicy: 'Never', template: podTemplate('pytorch') });
      await scene.create(
        pyTorchJobs,
        { pytorchReplicaSpecs: { Master: role(1), Worker: role(2) } },
        RECOVERS,
      );
      await scene.recoverThenFail(3, 'w-worker-0', { role: 'worker', rank: 0 });
    },

    async 'restarts a kind that declares nothing'(scene) {
      await scene.create(fleet.resource, { jobs: 2, template: podTemplate() }, RECOVERS);
      await scene.recoverThenFail(2, 'w-job-1', { child: 'Job w-job-1' });
    },

    async 'does not follow from how a deleted pod exits'(scene) {
      await scene.create(mpiJobPlugin.resource, mpiSpec(), { 'coxswain.dev/fatal-exit-codes': '2' });
      await scene.attempts('ready');
      const worker = { namespace: scene.namespace, name: 'w-worker-1' };
      const release = cluster.nodes.holdTermination(worker);
      const { metadata } = await cluster.client.get(pods, worker);
      await cluster.client.delete(pods, metadata, { propagation: 'Background' });
      await scene.condition('Running', 'False');
      const status = endedStatus(await cluster.client.get(pods, worker), { exitCode: 2 });
      await cluster.client.patch(
        pods,
        worker,
        { type: 'merge', body: { status } },
        { subresource: 'status' },
      );
      // The kubelet's last request moves the time of the deletion past that of the exit.
      await scene.nextSecond();
      release();
      await scene.condition('Running');
      await scene.attempts('ready');
    },

    async 'deletes a pod on a lost node by force'(scene) {
      const placed = {
        nodeSelector: { doomed: 'true' },
        tolerations: [{ key: 'doomed', operator: 'Exists' }],
      };
      await scene.create(
        jobSets,
        { replicatedJobs: [entry('w', 1, {}, podTemplate('main', {}, placed))] },
        RECOVERS,
      );
      const [{ metadata }] = await cluster.nodes.running(scene.namespace, 1);
      const release = cluster.nodes.holdTermination(scene.named(metadata.name));
      const setReady = (kind, ref, status) =>
        cluster.client.patch(
          kind,
          ref,
          {
            type: 'strategic',
            body: {
              status: { conditions: [{ type: 'Ready', status, lastTransitionTime: timestamp(new Date()) }] },
            },
          },
          { subresource: 'status' },
        );
      await setReady(nodes, { name: 'doomed' }, 'Unknown');
      await setReady(pods, metadata, 'False');
      await eventually(async () => (await cluster.client.get(pods, metadata)) === undefined);
      release();
      const [{ spec }] = await scene.histories();
      expect(spec.attempts[0].cause).to.include({
        class: 'Infrastructure',
        reason: 'NodeLost',
        node: 'doomed',
      });
    },

    async 'has its annotations checked at admission'(scene) {
      const refusal = await scene
        .create(jobSets, { replicatedJobs: [entry('w', 1)] }, { 'coxswain.dev/start-timeout': 'soon' })
        .catch(String);
      expect(refusal).to.include('metadata.annotations[coxswain.dev/start-timeout]: Invalid value: "soon"');
    },
  });

  // It stops the operator, and so stands last.
  describe('under roles that grant neither pods nor histories', () => {
    it('takes running pods over, and recovers', async () => {
      const scene = await open();
      await scene.create(jobSets, { replicatedJobs: [entry('w', 2)] }, RECOVERS);
      await scene.attempts('ready');
      await operator.stop();
      const proxy = await startFaultProxy(cluster);
      for (const resource of ['pods', 'workloadhistories'])
        proxy.inject({ resource }, { type: 'refuse', code: 403 }, { times: Infinity });
      let log = '';
      const limited = await cluster.startOperator({
        plugins: [jobSetPlugin],
        namespaces: [scene.namespace],
        server: proxy.url,
        log: { stream: new PassThrough().on('data', (chunk) => (log += chunk)) },
      });
      try {
        await cluster.nodes.fail(scene.named('w-w-1'));
        expect((await scene.warning('AttemptFailed')).message).to.match(
          /Job w-w-1 failed .* recovery 1 of 1/,
        );
        await eventually(() => expect(cluster.nodes.seen(scene.namespace)).to.have.length(4));
        await cluster.nodes.finish(scene.namespace, { count: 2 });
        await scene.condition('Completed');
        expect(cluster.nodes.seen(scene.namespace)).to.have.length(4);
        expect(log.match(/No history is stored/g)).to.have.length(1);
      } finally {
        await limited.stop();
        await proxy.stop();
      }
    });
  });
});

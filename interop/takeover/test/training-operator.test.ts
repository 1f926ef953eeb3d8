import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jaxjob, paddlejob, pytorchjob, tfjob, xgboostjob } from '@coxswain/plugin-kubeflow-v1';
import { pods, services } from '@coxswain/sdk';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { TrainingOperator } from '../../support/training-operator.ts';
import { trainingOperatorCrds } from '../../support/upstream-manifests.ts';
import { census, commandsIn, deployments, objectsNamedIn, objectsWritten, shell } from './administrator.ts';
import { TrainingJob } from './training-jobs.ts';
import { CONTROL_PLANE, EVERY_TRACE, ON_DEMAND, SPOT, tracesOf } from './workloads.ts';

const SIBLINGS = [tfjob, xgboostjob, paddlejob, jaxjob];
const PLUGINS = [pytorchjob, ...SIBLINGS];
const DEPLOYMENT = { namespace: 'kubeflow', name: 'training-operator' };

const STATES = {
  queued: () => {},
  running: (job) => job.admit(SPOT),
  suspended: (job) => job.admit(SPOT).then(() => job.evict()),
  restarted: (job) => job.admit(SPOT).then(() => job.replaceWorker()),
  finished: (job) => job.admit(SPOT).then(() => job.finish()),
};

/** The shell commands under one heading of the manual. */
async function commandsUnder(heading) {
  const manual = await readFile(new URL('../../../docs/migrating.md', import.meta.url), 'utf8');
  const section = manual.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^ *((?:kubectl|helm) .*)$/gm)].map(([, command]) => command);
}

/** The steps build on one another, on one cluster. */
describe('a cluster that the Training Operator runs', function () {
  this.timeout(600_000);
  let cluster, upstream, coxswain, jobs, baseline;

  const find = (plugin, state) => jobs.find((each) => each.plugin === plugin && each.state === state);
  const namespacesOf = (plugins) =>
    jobs.filter(({ plugin }) => plugins.includes(plugin)).map(({ namespace }) => namespace);
  const censusOf = (namespace) => census(cluster, namespace, [pods, services]);
  const check = (flags = '') =>
    shell(cluster, `coxswain takeover --check ${flags}`, cluster.operatorKubeconfig);

  function writesTo(plugins) {
    const namespaces = namespacesOf(plugins);
    return cluster
      .writes()
      .filter(
        ({ namespace, resource }) =>
          !['events', 'workloadhistories'].includes(resource) && namespaces.includes(namespace),
      );
  }

  async function waitingPlugins() {
    const text = await (await fetch(`http://127.0.0.1:${coxswain.operator.ports.health}/readyz`)).text();
    return [...text.matchAll(/\](\w+) waiting: the Training Operator/g)].map(([, name]) => name);
  }

  const untilWaiting = (plugins) =>
    eventually(async () => expect(await waitingPlugins()).to.have.members(plugins.map(({ name }) => name)));

  function submit(state, prepare, plugins = PLUGINS) {
    return Promise.all(
      plugins.map(async (plugin) => {
        const job = await TrainingJob.submit(cluster, plugin, state);
        await prepare(job);
        return job;
      }),
    );
  }

  /** By the time that a new job of each kind has run to its end, the operators have seen the older ones. */
  const untilOperatorsHaveCaughtUp = () => submit('canary', STATES.finished);

  async function takeCensus() {
    await untilOperatorsHaveCaughtUp();
    const entries = jobs.map(async ({ namespace }) => [namespace, await censusOf(namespace)]);
    baseline = Object.fromEntries(await Promise.all(entries));
  }

  async function expectNothingReplaced() {
    for (const { namespace, state } of jobs) {
      expect(await censusOf(namespace), namespace).to.eql(baseline[namespace]);
      const outcome = await jobs.find((job) => job.namespace === namespace).outcome();
      expect(outcome, namespace).to.equal(state === 'finished' ? 'Succeeded' : undefined);
    }
  }

  /** The process stands for the Deployment's pod, so it lives for as long as the old pod terminates. */
  async function rollOut(command, whileOldPodTerminates = async () => {}) {
    const release = cluster.nodes.holdTermination(DEPLOYMENT.namespace);
    await shell(cluster, command);
    await eventually(async () => {
      const all = await cluster.client.list(pods, { namespace: DEPLOYMENT.namespace });
      return all.some(({ metadata }) => metadata.deletionTimestamp);
    });
    await whileOldPodTerminates();
    const { spec } = await cluster.client.get(deployments, DEPLOYMENT);
    await upstream.restart(spec.template.spec.containers[0].args ?? []);
    release();
    await eventually(async () =>
      expect(await cluster.client.list(pods, { namespace: DEPLOYMENT.namespace })).to.have.length(1),
    );
  }

  before(async () => {
    cluster = await startCluster(CONTROL_PLANE);
    await cluster.nodes.add({ name: 'system' });
    upstream = await TrainingOperator.install(cluster);
    const labels = { 'control-plane': 'kubeflow-training-operator' };
    const container = {
      name: 'training-operator',
      command: ['/manager'],
      image: 'registry.example.com/mirror/training-operator:v1.9.4',
    };
    const template = { metadata: { labels }, spec: { containers: [container] } };
    await cluster.client.create(deployments, {
      metadata: DEPLOYMENT,
      spec: { selector: { matchLabels: labels }, template },
    });
    await cluster.nodes.running(DEPLOYMENT.namespace, 1);
    await cluster.kueue.suspendNewWorkloads();
    jobs = (
      await Promise.all(Object.entries(STATES).map(([state, prepare]) => submit(state, prepare)))
    ).flat();
    await takeCensus();
  });

  after(async () => {
    await upstream?.peer.stop();
    await cluster?.stop();
  });

  it('is checked for the five kinds unasked, and told why its MPIJob is in the way', async () => {
    const { code, stdout } = await check().catch((error) => error);
    expect(code).to.equal(2);
    for (const text of [
      'pytorchjob, tfjob, xgboostjob, paddlejob, jaxjob: the Training Operator\n    Deployment kubeflow/training-operator, version v1.9.4',
      "This cluster's MPIJob is the Training Operator's",
      'check again with --plugins=jobset,trainjob,pathwaysjob,pytorchjob,tfjob,xgboostjob,paddlejob,jaxjob\n',
      'would drop:\n  CRD mpijobs.kubeflow.org: the served version v1\n\n',
    ])
      expect(stdout).to.include(text);
    expect(stdout).not.to.include('RESTARTS PODS');
    expect(cluster.writes()).to.eql([]);
  });

  for (const [title, moving, plugins] of [
    ['PyTorchJob', [pytorchjob], [pytorchjob]],
    ['the four other kinds', SIBLINGS, PLUGINS],
  ]) {
    describe(`when the printed steps for ${title} are followed`, () => {
      let checkOutput;

      it('gets no write for a kind until the last pod that serves it has gone', async () => {
        await takeCensus();
        checkOutput = await check(`--plugins=${plugins.map(({ name }) => name).join()}`);
        const [crds, install, webhooks, narrow, ...more] = commandsIn(checkOutput);
        expect(more).to.eql([]);
        await shell(cluster, crds);
        // In a process of the test's, in place of the chart's pods. It points the chart's webhooks at itself.
        await coxswain?.stop();
        await shell(cluster, install.replace(' --wait', ''));
        coxswain = await cluster.startOperator({ plugins });
        await shell(cluster, webhooks);
        await rollOut(narrow, async () => {
          await untilOperatorsHaveCaughtUp();
          await untilWaiting(moving);
          expect(writesTo(moving)).to.eql([]);
        });
        await untilWaiting([]);
        await untilOperatorsHaveCaughtUp();
      });

      it('has exactly those objects written to that the check named', () => {
        const written = objectsWritten(writesTo(moving));
        expect(written).not.to.eql([]);
        expect(written).to.eql(objectsNamedIn(checkOutput, namespacesOf(moving)));
      });

      it('keeps every Pod, Service and outcome, of these kinds and the others', expectNothingReplaced);

      for (const plugin of moving) {
        it(`replaces a worker of a ${plugin.resource.kind} that upstream started`, () =>
          find(plugin, 'restarted').replaceWorker());

        it(`moves every ${plugin.resource.kind} to another flavor`, async () => {
          for (const state of ['queued', 'running', 'suspended', 'restarted']) {
            const job = find(plugin, state);
            if (state === 'running' || state === 'restarted') await job.evict();
            for (const pod of await job.admit(ON_DEMAND)) {
              const traces = [tracesOf(pod, ON_DEMAND), tracesOf(pod, SPOT)];
              expect(traces, `${job.namespace}/${pod.metadata.name}`).to.eql([EVERY_TRACE, []]);
            }
          }
        });
      }
    });
  }

  describe('when one kind is handed back as the manual says', () => {
    before(async () => {
      jobs.push(...(await submit('waiting', STATES.queued)));
      await takeCensus();
      const [command] = await commandsUnder('Handing kinds back');
      await rollOut(command);
      await untilWaiting([tfjob]);
      await untilOperatorsHaveCaughtUp();
    });

    it('keeps every Pod, Service and outcome', expectNothingReplaced);

    it('leaves that kind to upstream, and runs the others', async () => {
      const written = writesTo([tfjob]).length;
      await Promise.all([tfjob, pytorchjob].map((plugin) => find(plugin, 'restarted').replaceWorker()));
      expect(writesTo([tfjob])).to.have.length(written);
    });
  });

  describe('when the rest is handed back as the manual says', () => {
    let podsEver;

    before(async () => {
      await takeCensus();
      podsEver = cluster.nodes.seen(({ metadata }) => metadata.namespace in baseline).length;
      const release = join(cluster.controlPlane.layout.directory, 'upstream.json');
      await writeFile(
        release,
        JSON.stringify({ apiVersion: 'v1', kind: 'List', items: await trainingOperatorCrds() }),
      );

      const [, everyKind, ...last] = await commandsUnder('Handing kinds back');
      await rollOut(everyKind);
      await untilWaiting(PLUGINS);
      await upstream.startAsInstalled();
      // This cluster has no JobSets.
      const wayBack = (await commandsUnder('The way back')).filter((command) => !command.includes('jobsets'));
      for (const command of [...wayBack, ...last]) {
        if (command.startsWith('helm uninstall')) await coxswain.stop();
        await shell(cluster, command.replace('upstream.yaml', release));
      }
      await untilOperatorsHaveCaughtUp();
    });

    it('keeps every Pod, Service and outcome, and has started no pod', async () => {
      await expectNothingReplaced();
      expect(cluster.nodes.seen(({ metadata }) => metadata.namespace in baseline)).to.have.length(podsEver);
    });

    for (const plugin of PLUGINS) {
      it(`lets upstream start, stop, heal and finish each ${plugin.resource.kind} that Coxswain ran`, async () => {
        await Promise.all([
          find(plugin, 'waiting').admit(SPOT),
          find(plugin, 'running').evict(),
          find(plugin, 'restarted').replaceWorker(),
          find(plugin, 'queued').finish(),
        ]);
      });
    }

    it('can be taken over again', async () => {
      const flags = `--plugins=${PLUGINS.map(({ name }) => name).join()}`;
      expect(await eventually(() => check(flags))).to.include('No pod would restart.');
    });
  });
});

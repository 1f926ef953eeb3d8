import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually, startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { UPSTREAM_NAMES, upstreamCrdsOf } from '../../support/upstream-manifests.ts';
import { startUpstream } from '../../support/upstream.ts';
import { addDeployment, census, commandsIn, objectsNamedIn, objectsWritten, shell } from './administrator.ts';
import { CONTROL_PLANE, EVERY_TRACE, ON_DEMAND, PLUGINS, SPOT, tracesOf, Workload } from './workloads.ts';

const STATES = {
  queued: () => {},
  running: (workload) => workload.admit(SPOT),
  suspended: (workload) => workload.admit(SPOT).then(() => workload.evict()),
  restarting: (workload) => workload.admit(SPOT).then(() => workload.beginRestart()),
  finished: (workload) => workload.admit(SPOT).then(() => workload.finish()),
};

/** The steps build on one another, on one cluster. */
describe('a cluster that the upstream operators run', function () {
  this.timeout(600_000);
  let cluster, peers, coxswain, workloads, baseline, checkOutput;

  const find = (plugin, state) => workloads.find((each) => each.plugin === plugin && each.state === state);
  const censusOfAll = async () =>
    Object.fromEntries(
      await Promise.all(
        workloads.map(async ({ namespace }) => [namespace, await census(cluster, namespace)]),
      ),
    );
  const readiness = async () =>
    (await fetch(`http://127.0.0.1:${coxswain.operator.ports.health}/readyz`)).text();
  const check = () => shell(cluster, 'coxswain takeover --check', cluster.operatorKubeconfig);

  function submit(state, prepare) {
    return Promise.all(
      PLUGINS.map(async (plugin) => {
        const workload = await Workload.submit(cluster, plugin, state);
        await prepare(workload);
        return workload;
      }),
    );
  }

  /** By the time that a new workload of each kind has run to its end, the operators have seen the older ones. */
  const untilOperatorsHaveCaughtUp = () => submit('canary', STATES.finished);

  async function startCoxswain() {
    // In a process of the test's, in place of the chart's pods. It points the chart's webhooks at itself.
    coxswain = await cluster.startOperator({ plugins: PLUGINS, leaderElection: true });
  }

  async function follow(command) {
    await shell(cluster, command.startsWith('helm') ? command.replace(' --wait', '') : command);
    if (command.includes('upgrade --install')) await startCoxswain();
    await peers.find(({ name }) => command.includes(`deployment/${name} --replicas=0`))?.stop();
  }

  before(async () => {
    cluster = await startCluster(CONTROL_PLANE);
    peers = await startUpstream(cluster, UPSTREAM_NAMES, { unthrottled: true });
    await Promise.all(peers.map((peer) => addDeployment(cluster, peer)));
    await cluster.kueue.suspendNewWorkloads();
    workloads = (
      await Promise.all(Object.entries(STATES).map(([state, prepare]) => submit(state, prepare)))
    ).flat();
    await untilOperatorsHaveCaughtUp();
    baseline = await censusOfAll();
  });

  after(async () => {
    await Promise.allSettled((peers ?? []).map((peer) => peer.stop()));
    await cluster?.stop();
  });

  describe('when it is checked', () => {
    before(async () => {
      checkOutput = await check();
    });

    it('is not written to', () => {
      expect(cluster.requests()).not.to.eql([]);
      expect(cluster.writes()).to.eql([]);
    });

    it('shows its four operators, and no field that would be dropped or pod that would restart', () => {
      for (const version of ['v0.12.0', 'v2.3.0', '0.8.2', 'v0.1.4'])
        expect(checkOutput).to.include(`version ${version}`);
      expect(checkOutput).to.include('Lease kubeflow-system/trainer.kubeflow.org, held by');
      expect(checkOutput).to.include('would drop:\n  none').and.to.include('No pod would restart.');
    });
  });

  describe('when the printed steps are followed', () => {
    const writesToWorkloads = () =>
      cluster
        .writes()
        .filter(
          ({ namespace, resource }) =>
            !['events', 'workloadhistories'].includes(resource) && namespace in baseline,
        );

    it('gets no write from a plugin whose upstream operator still runs', async () => {
      for (const command of commandsIn(checkOutput)) {
        if (command.includes('deployment/jobset')) {
          expect((await readiness()).match(/waiting: .* holds its Lease/g)).to.have.length(3);
          const early = writesToWorkloads().filter(({ namespace }) => !namespace.startsWith('pathwaysjob-'));
          expect(early).to.eql([]);
        }
        await follow(command);
      }
      await eventually(async () => expect(await readiness()).not.to.include('waiting'));
      await untilOperatorsHaveCaughtUp();
    });

    it('has exactly those objects written to that the check named', () => {
      expect(objectsWritten(writesToWorkloads())).to.eql(objectsNamedIn(checkOutput, Object.keys(baseline)));
    });

    for (const plugin of PLUGINS) {
      const { kind } = plugin.resource;
      for (const state of Object.keys(STATES)) {
        it(`keeps every Pod, Job and Secret of the ${state} ${kind}`, async () => {
          const workload = find(plugin, state);
          expect(await census(cluster, workload.namespace)).to.eql(baseline[workload.namespace]);
          expect((await workload.outcome()) !== undefined).to.equal(state === 'finished');
        });
      }

      it(`completes the restart of the ${kind}, and counts it once`, async () => {
        const workload = find(plugin, 'restarting');
        workload.release();
        await workload.untilRestarted();
        expect(await workload.restarts()).to.equal(1);
      });
    }

    for (const state of ['queued', 'running', 'suspended', 'restarting']) {
      for (const plugin of PLUGINS) {
        it(`moves the ${plugin.resource.kind} that was found ${state} to another flavor`, async () => {
          const workload = find(plugin, state);
          if (state === 'running' || state === 'restarting') await workload.evict();
          // Of a child that is found suspended, nothing says which labels and annotations its last admission set.
          const mayRemain = state === 'suspended' ? ['labels', 'annotations'] : [];
          for (const pod of await workload.admit(ON_DEMAND)) {
            expect(tracesOf(pod, ON_DEMAND), pod.metadata.name).to.eql(EVERY_TRACE);
            expect(mayRemain, pod.metadata.name).to.include.members(tracesOf(pod, SPOT));
          }
        });
      }
    }
  });

  describe('when it is handed back as the manual says', () => {
    let podsEver;

    before(async () => {
      workloads.push(...(await submit('new', STATES.running)), ...(await submit('waiting', STATES.queued)));
      await untilOperatorsHaveCaughtUp();
      baseline = await censusOfAll();
      podsEver = cluster.nodes.seen(({ metadata }) => metadata.namespace in baseline).length;

      const manual = await readFile(new URL('../../../docs/migrating.md', import.meta.url), 'utf8');
      const wayBack = manual.slice(manual.indexOf('## The way back'));
      const commands = [...wayBack.matchAll(/^ *((?:kubectl|helm) .*)$/gm)].map(([, command]) => command);
      const release = join(cluster.controlPlane.layout.directory, 'upstream.json');
      const items = (await Promise.all(UPSTREAM_NAMES.map(upstreamCrdsOf))).flat();
      await writeFile(release, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));

      peers = [];
      for (const command of commands) {
        if (command.startsWith('helm uninstall')) await coxswain.stop();
        await shell(cluster, command.replace('upstream.yaml', release));
        if (!command.includes('upstream.yaml') || peers.length > 0) continue;
        peers = await startUpstream(cluster, ['jobset', 'trainer', 'mpi-operator'], { unthrottled: true });
        await eventually(async () => expect((await readiness()).match(/holds its Lease/g)).to.have.length(3));
      }
      peers.push(...(await startUpstream(cluster, ['pathways'])));
      await untilOperatorsHaveCaughtUp();
    });

    for (const plugin of PLUGINS) {
      it(`keeps every Pod, Job and Secret of every ${plugin.resource.kind}, those that Coxswain made included`, async () => {
        for (const { namespace } of workloads.filter((each) => each.plugin === plugin)) {
          expect(await census(cluster, namespace), namespace).to.eql(baseline[namespace]);
        }
        expect(await find(plugin, 'finished').outcome()).to.be.a('string');
      });
    }

    it('has started no pod', () => {
      expect(cluster.nodes.seen(({ metadata }) => metadata.namespace in baseline)).to.have.length(podsEver);
    });

    for (const plugin of PLUGINS) {
      it(`lets upstream start, stop and finish the ${plugin.resource.kind} that Coxswain made`, async () => {
        const [made, waiting] = [find(plugin, 'new'), find(plugin, 'waiting')];
        await Promise.all([made.finish(), waiting.admit(SPOT), find(plugin, 'running').evict()]);
      });
    }

    it('can be taken over again, although upstream has since placed children that Coxswain made', async () => {
      expect(await eventually(check)).to.include('No pod would restart.');
    });
  });
});

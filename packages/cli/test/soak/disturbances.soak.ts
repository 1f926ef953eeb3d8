import { setTimeout as sleep } from 'node:timers/promises';
import mpijob from '@coxswain/plugin-mpijob';
import { configMaps, jobs, pods, secrets, services } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { Journey } from './journey.ts';
import { poolOf } from './pools.ts';
import { samples } from '../support/samples.ts';
import { WORKLOADS, World } from './world.ts';

const quotas = { group: '', version: 'v1', kind: 'ResourceQuota', plural: 'resourcequotas' };
const events = { group: '', version: 'v1', kind: 'Event', plural: 'events' };
const namespaces = { group: '', version: 'v1', kind: 'Namespace', plural: 'namespaces', clusterScoped: true };
const PATIENTLY = { timeoutMs: 10 * 60_000 };

/** Resolves once the quota is in force in every namespace. */
async function allowPods({ cluster: { client }, namespaces: all }, count) {
  const spec = { hard: { pods: String(count) } };
  for (const namespace of all) {
    const ref = { namespace, name: 'pods' };
    if (await client.get(quotas, ref)) await client.patch(quotas, ref, { type: 'merge', body: { spec } });
    else await client.create(quotas, { metadata: ref, spec });
    await eventually(async () => {
      const stored = await client.get(quotas, ref);
      expect(stored.status.hard).to.eql(stored.spec.hard);
    }, PATIENTLY);
  }
}

/** Each runs while the workloads move. `before` runs ahead of them, and `after` once they have all arrived. */
const disturbances = {
  'the API server is restarted': {
    async during(world) {
      const { controlPlane } = world.cluster;
      await world.progress(0.45);
      await controlPlane.stopApiServer();
      // A Job controller that lost the reply to a create makes that pod again. A new one lists the pods first.
      await controlPlane.restartControllerManager();
      await controlPlane.restartApiServer();
      // It gives up if the API server takes too long to answer.
      await controlPlane.restartControllerManager();
    },
  },

  'etcd is compacted under the watches': {
    async during(world) {
      for (const share of [0.2, 0.5, 0.8]) {
        await world.progress(share);
        const release = world.proxy.holdWatches();
        await world.cluster.controlPlane.compactEtcd();
        // The API server's own cache would hide the compaction from a watch that is only seconds behind.
        expect(world.proxy.expireWatches()).to.be.above(0);
        release();
      }
    },
  },

  'the API server is unreachable for two minutes': {
    async during(world) {
      await world.progress(0.45);
      const reconnect = world.proxy.disconnect();
      await sleep(120_000);
      expect((await world.operator.get('/healthz')).ok).to.equal(true);
      reconnect();
    },
  },

  'the operator is killed 20 times': {
    async during(world) {
      for (let kill = 1; kill <= 20; kill++) {
        await world.progress(kill / 22);
        await world.operator.kill();
        await world.operator.start();
      }
    },
  },

  'a CRD is deleted and installed again': {
    async during(world) {
      const { cluster, journeys } = world;
      await world.progress(0.45);
      for (const journey of journeys) if (journey.sample.plugin === mpijob) journey.abandon();
      await cluster.kubectl('delete', 'crd', 'mpijobs.kubeflow.org');
      await cluster.installCrds([mpijob]);
    },
    async after(world) {
      const { client } = world.cluster;
      const isOfMpiJob = ({ metadata }) => metadata.name.startsWith('mpijob-');
      for (const kind of [pods, jobs, services, configMaps, secrets]) {
        await eventually(
          async () => expect((await client.list(kind)).filter(isOfMpiJob)).to.eql([]),
          PATIENTLY,
        );
      }
      const sample = samples.find(({ plugin }) => plugin === mpijob);
      await new Journey(world, {
        sample,
        namespace: world.namespaces[0],
        name: 'afterwards',
        finishes: true,
      }).run();
    },
  },

  'a namespace is deleted': {
    async during(world) {
      const {
        cluster,
        journeys,
        namespaces: [doomed],
      } = world;
      await world.progress(0.45);
      for (const journey of journeys) if (journey.namespace === doomed) journey.abandon();
      await cluster.kubectl('delete', 'namespace', doomed, '--wait=false');
    },
    async after({ cluster, namespaces: [name] }) {
      await eventually(async () => (await cluster.client.get(namespaces, { name })) === undefined, PATIENTLY);
      expect(await cluster.client.list(pods, { namespace: name })).to.eql([]);
    },
  },

  'a quota refuses half the pods and is then raised': {
    // The operator makes its own pods sooner than the Job controller, so half may be room enough for all of those.
    before: (world) => allowPods(world, 0),
    async during(world) {
      const { cluster, namespaces: all } = world;
      await eventually(() => cluster.writes({ resource: 'pods', code: 403 }).length > 0, PATIENTLY);
      const half = Math.floor(WORKLOADS / all.length);
      await allowPods(world, half);
      for (const namespace of all) {
        await eventually(async () => {
          const warnings = await cluster.client.list(events, { namespace, fieldSelector: 'type=Warning' });
          return warnings.some(({ message }) =>
            message.includes(`used: pods=${half}, limited: pods=${half}`),
          );
        }, PATIENTLY);
      }
      await allowPods(world, 100_000);
    },
  },
};

describe(`${WORKLOADS} workloads in motion`, function () {
  this.timeout(30 * 60_000);
  let world;
  let undisturbed;

  async function run({ before, during, after } = {}) {
    world = new World();
    await world.start();
    await before?.(world);
    await Promise.all([during?.(world), ...world.journeys.map((journey) => journey.run())]);
    await after?.(world);
    const everyPod = world.journeys.flatMap((journey) => journey.podsEver());
    expect(everyPod.filter((pod) => poolOf(pod) === 'misplaced')).to.eql([]);
    expect(world.operator.isAlive()).to.equal(true);
  }

  before('an undisturbed run', async () => {
    await run();
    undisturbed = world.outcomes();
    for (const { name, restarts } of world.journeys) {
      expect(undisturbed[name].podsEver, name).to.have.length(restarts ? 6 : 4);
      expect(undisturbed[name].restarts ?? 0, name).to.equal(restarts ? 1 : 0);
    }
    await world.stop();
  });
  afterEach(async function () {
    const { err, title } = this.currentTest;
    // Mocha tells of a failure only at the end, which may be an hour away.
    if (err) console.error(err, `\nThe logs are in ${await world.keepLogs(title)}`);
    await world.stop();
  });
  after(() => world.stop());

  for (const [name, disturbance] of Object.entries(disturbances)) {
    it(`end as in an undisturbed run when ${name}`, async () => {
      await run(disturbance);
      await eventually(() => {
        for (const [workload, outcome] of Object.entries(world.outcomes())) {
          expect(outcome, workload).to.eql(undisturbed[workload]);
        }
      });
    });
  }
});

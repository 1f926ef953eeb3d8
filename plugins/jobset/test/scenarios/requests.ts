import plugin, { jobSets } from '@coxswain/plugin-jobset';
import { KubeClient } from '@coxswain/kube';
import { jobs, persistentVolumeClaims } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { entry, key, TOPOLOGY } from '../support/fixtures.ts';
import { RACK, refusal, Scene } from '../support/scene.ts';

export function describeRequests(clusterOf) {
  describe("the operator's requests for a JobSet", () => {
    const { get, patch } = KubeClient.prototype;
    const originals = { get, patch };
    let cluster;
    let started;
    let scene: Scene;

    /** Runs `hook` before each such request that the operator makes in the scene's namespace. */
    function precede(verb: keyof typeof originals, wantedKind, hook) {
      const { namespace } = scene;
      KubeClient.prototype[verb] = async function (kind, target, ...rest) {
        const isWanted = kind.kind === wantedKind.kind && target.namespace === namespace;
        if (isWanted && this !== cluster.client) await hook(target, ...rest);
        return (originals[verb] as any).call(this, kind, target, ...rest);
      };
    }

    before(async () => {
      cluster = clusterOf();
      started = await cluster.startOperator({ plugins: [plugin] });
    });
    beforeEach(async () => (scene = await Scene.open(cluster)));
    afterEach(() => Object.assign(KubeClient.prototype, originals));
    after(() => started?.stop());

    it('refuse it when its claim cannot be looked up', async () => {
      const containers = [
        { name: 'main', image: 'busybox', volumeMounts: [{ name: 'data', mountPath: '/d' }] },
      ];
      const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      const submit = () =>
        scene.create([entry('a', 0, { pod: { containers } })], {
          volumeClaimPolicies: [{ templates: [{ metadata: { name: 'data' }, spec }] }],
        });

      precede('get', persistentVolumeClaims, () => Promise.reject(new Error('storage is down')));
      expect((await refusal(submit())).message).to.include('persistentvolumeclaims: storage is down');
      Object.assign(KubeClient.prototype, originals);
      await submit();
    });

    it('count its outcome once, although the first write of it meets a conflict', async () => {
      let hasRaced = false;
      precede('patch', jobSets, async (_, { body }) => {
        if (hasRaced || !JSON.stringify(body).includes('terminalState')) return;
        hasRaced = true;
        await scene.merge(jobSets, 'js', { metadata: { annotations: { edited: 'meanwhile' } } });
      });
      await scene.create([entry('a')]);
      await cluster.nodes.finish(scene.namespace);
      await scene.untilStatus({ terminalState: 'Completed' });
      await scene.untilEvent('AllJobsCompleted');
      await eventually(() => {
        const refused = scene.writes({ resource: 'jobsets', code: 409 });
        expect(JSON.stringify(refused)).to.include('terminalState');
      });

      const metrics = await (await fetch(`http://127.0.0.1:${started.operator.ports.health}/metrics`)).text();
      expect(metrics).to.include(
        `jobset_completed_total{jobset_name="js",namespace="${scene.namespace}"} 1\n`,
      );
    });

    it('suspend its Jobs side by side, and serve another JobSet while those writes hang', async () => {
      await scene.create([entry('a', 3)]);
      await scene.untilStatus({ 'replicatedJobsStatus[0].ready': 3 });
      const hanging = new Set();
      const gate = Promise.withResolvers<void>();
      precede('patch', jobs, ({ name }) => {
        if (!name.startsWith('js-')) return undefined;
        hanging.add(name);
        return gate.promise;
      });

      try {
        await scene.edit({ suspend: true });
        await eventually(() => expect(hanging).to.have.all.keys('js-a-0', 'js-a-1', 'js-a-2'));
        await scene.create([entry('a')], { suspend: true }, { name: 'other' });
        await eventually(async () => (await scene.get(jobs, 'other-a-0')) !== undefined);
      } finally {
        gate.resolve();
      }
      await scene.untilCondition('Suspended=True SuspendedJobs');
    });

    it("list and watch only JobSets' pods", async () => {
      await scene.create([entry('a')], {}, { annotations: { [TOPOLOGY]: RACK } });
      const reads = await eventually(() => {
        const found = ['list', 'watch'].flatMap((verb) => cluster.requests({ verb, resource: 'pods' }));
        return found.length > 0 && found;
      });
      for (const { uri } of reads) {
        const selector = new URLSearchParams(uri.split('?')[1]).get('labelSelector');
        expect(selector?.split(','), uri).to.include(key('jobset-name'));
      }
    });
  });
}

import pathwaysjob from '@coxswain/plugin-pathwaysjob';
import trainjob from '@coxswain/plugin-trainjob';
import { startCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { startUpstream } from '../../support/upstream.ts';
import { CONTROL_PLANE, ON_DEMAND, PLUGINS, SPOT, Workload } from './workloads.ts';

const MIXES = [
  {
    title: "our TrainJob and PathwaysJob on upstream's JobSet",
    upstream: ['jobset'],
    // Its Lease alone holds the JobSet plugin back.
    plugins: PLUGINS,
    notOurs: ['jobs', 'services'],
    // Upstream's JobSet keeps the selector of the first admission, so its pods can run nowhere else.
    secondFlavor: SPOT,
  },
  {
    title: "upstream's TrainJob and PathwaysJob on our JobSet",
    upstream: ['trainer', 'pathways'],
    // The Pathways operator has no Lease outside a pod.
    plugins: PLUGINS.filter((plugin) => plugin !== pathwaysjob),
    notOurs: ['trainjobs', 'pathwaysjobs', 'configmaps'],
    secondFlavor: ON_DEMAND,
  },
];

for (const { title, upstream, plugins, notOurs, secondFlavor } of MIXES) {
  describe(title, () => {
    let cluster, peers;

    before(async () => {
      cluster = await startCluster(CONTROL_PLANE);
      await cluster.installCrds(PLUGINS);
      peers = await startUpstream(cluster, upstream);
      await cluster.startOperator({ plugins });
      await cluster.kueue.suspendNewWorkloads();
    });

    after(async () => {
      await Promise.allSettled((peers ?? []).map((peer) => peer.stop()));
      await cluster?.stop();
    });

    for (const plugin of [trainjob, pathwaysjob]) {
      it(`admits, restarts, evicts, readmits and finishes a ${plugin.resource.kind}`, async () => {
        const workload = await Workload.submit(cluster, plugin, 'mixed');
        await workload.admit(SPOT);
        await workload.beginRestart();
        workload.release();
        await workload.untilRestarted();
        await workload.evict();
        await workload.admit(secondFlavor);
        await workload.finish();
        expect(await workload.outcome()).to.match(/^Complete/);
        expect(await workload.restarts()).to.equal(1);
        const written = cluster.writes({ namespace: workload.namespace }).map(({ resource }) => resource);
        expect(written).not.to.eql([]);
        expect(written.filter((resource) => notOurs.includes(resource))).to.eql([]);
      });
    }
  });
}

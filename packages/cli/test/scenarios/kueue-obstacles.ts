import { jobSets } from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { samples } from '../support/samples.ts';

const [jobSet, , , pathwaysJob] = samples;

export const OLD_WORKLOADS = {
  group: 'kueue.x-k8s.io',
  version: 'v1beta1',
  kind: 'Workload',
  plural: 'workloads',
};

const stopsDespite = (code) => async (stage) => {
  const refusal = stage.proxy.inject({ resource: 'workloads' }, { type: 'refuse', code });
  await stage.startOperator(jobSet.plugin, pathwaysJob.plugin);
  await stage.submit(pathwaysJob);
  // Its head, for which there is no node. The workers wait for that.
  await stage.untilPods(1);
  await stage.edit(pathwaysJob, { suspend: true });
  await stage.untilPods(0);
  expect(refusal.hits, 'refused reads of Workloads').to.be.above(0);
};

export const kueueObstacles = {
  "an unqueued PathwaysJob stops although Kueue's Workloads answer 403": stopsDespite(403),
  "an unqueued PathwaysJob stops although Kueue's Workloads answer 500": stopsDespite(500),

  async 'a PathwaysJob is suspended and resumed through a Kueue that serves only v1beta1'(stage) {
    await stage.startOperator(jobSet.plugin, pathwaysJob.plugin);
    await stage.submit(pathwaysJob, {}, { labels: { 'kueue.x-k8s.io/queue-name': 'research' } });
    const { apiVersion, kind, metadata } = await stage.until(jobSets);
    const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
    await stage.client.create(OLD_WORKLOADS, {
      metadata: { ...stage.ref(), ownerReferences },
      spec: { active: true },
    });
    for (const suspend of [true, false]) {
      await stage.edit(pathwaysJob, { suspend });
      await stage.until(OLD_WORKLOADS, 'sample', ({ spec }) => expect(spec).to.eql({ active: !suspend }));
    }
  },
};

import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { trainJobs } from '../../src/index.ts';
import { job, mpiJobs, trainerJob } from '../support/fixtures.ts';

export const endingScenarios = {
  async 'stays Failed, and does not run again, after its JobSet expires and it is suspended'(s) {
    await s.submit(
      {},
      { jobs: [trainerJob({ spec: { backoffLimit: 0 }, pod: { restartPolicy: 'Never' } })] },
    );
    await s.nodes.fail(s.namespace);
    await s.conditions('Failed=True FailedJobs');
    const { status } = await s.counts({ failed: 1, active: 0 });
    await s.patch(jobSets, 'tj', { spec: { ttlSecondsAfterFinished: 0 } });
    await eventually(async () => !(await s.get(jobSets)));
    await s.remove(configMaps, 'tj-runtime-snapshot');
    await s.edit({ suspend: true });

    // The watch delivers in order, so this one's status proves that the operator has seen the edit.
    await s.addTrainJob({ suspend: true }, 'later');
    await s.until(trainJobs, 'later', (later) => later.status?.jobsStatus !== undefined);
    expect((await s.get(trainJobs)).status).to.eql(status);
    expect([await s.get(jobSets), await s.get(configMaps, 'tj-runtime-snapshot')]).to.eql([
      undefined,
      undefined,
    ]);
  },

  async 'is Complete, and does not run again, although its JobSet expires at once'(s) {
    await s.submit({}, { jobSet: { ttlSecondsAfterFinished: 0 } });
    await s.nodes.finish(s.namespace);
    await s.conditions('Complete=True AllJobsCompleted');
    expect(s.nodes.seen(s.namespace)).to.have.length(1);
    // In this order no crash can lose the outcome.
    const last = await eventually(() => {
      const writes = s.cluster.writes({ namespace: s.namespace });
      const deletion = writes.findIndex(({ verb, resource }) => verb === 'delete' && resource === 'jobsets');
      return deletion > 0 && writes.slice(0, deletion).findLast(({ resource }) => resource === 'trainjobs');
    });
    expect(JSON.stringify(last.body)).to.contain('"Complete"');
  },

  async 'comes at the deadline with no other trigger, which deletes the JobSet and nothing else'(s) {
    await s.submit();
    await s.counts({ active: 1, ready: 1 });
    const age = (Date.now() - Date.parse((await s.get(trainJobs)).metadata.creationTimestamp)) / 1000;
    await s.edit({ activeDeadlineSeconds: Math.ceil(age) + 2 });
    await s.conditions('Failed=True DeadlineExceeded');
    await s.counts({ active: 0, ready: 0 });
    await s.running(0);
    await eventually(async () => !(await s.get(jobSets)));
    expect(await s.get(configMaps, 'tj-runtime-snapshot')).to.be.an('object');
  },

  async 'is decided by an MPI launcher that trains alone'(s) {
    const jobs = [job('node'), { ...mpiJobs()[0], dependsOn: [{ name: 'node', status: 'Ready' }] }];
    const jobSet = { successPolicy: { operator: 'All', targetReplicatedJobs: ['launcher'] } };
    await s.submit(
      { trainer: { numNodes: 1 } },
      { mlPolicy: { mpi: { runLauncherAsNode: true } }, jobs, jobSet },
    );
    await s.nodes.finish(s.namespace);
    await s.conditions('Complete=True AllJobsCompleted');
    expect(s.nodes.seen(s.namespace).map((pod) => pod.spec.hostname)).to.eql(['tj-launcher-0-0']);
  },
};

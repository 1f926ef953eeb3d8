import { isConditionTrue, jobs } from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { samples } from '../support/samples.ts';

const [jobSet, , trainJob] = samples;

/** The condition takes one write after the resume. A running pod takes five, by four programs. */
async function resumeAndExpectTruth(stage) {
  await stage.edit(trainJob, { suspend: false });
  await stage.nodes.running(stage.namespace, 2);
  const { status } = await stage.get(trainJob.plugin.resource);
  expect(isConditionTrue(status?.conditions, 'Suspended'), JSON.stringify(status)).to.equal(false);
}

const untilActive = (stage) =>
  stage.until(trainJob.plugin.resource, 'sample', ({ status }) =>
    expect(status.jobsStatus[0]).to.include({ active: 1, suspended: 0 }),
  );

export const slowJobController = {
  async 'a TrainJob that is resumed while its Job is being made does not read as suspended while its pods run'(
    stage,
  ) {
    const sent = Promise.withResolvers();
    const rewrite = ({ body }) => (sent.resolve(undefined), body);
    stage.proxy.inject({ verb: 'create', resource: 'jobs' }, { type: 'rewrite', rewrite }, { times: 1 });
    await stage.startOperator(jobSet.plugin, trainJob.plugin);
    await stage.submit(trainJob, { suspend: true });
    await sent.promise;
    await resumeAndExpectTruth(stage);
    await untilActive(stage);
  },

  async 'a resumed TrainJob does not read as suspended while its pods run and its Job is slow to say so'(
    stage,
  ) {
    await stage.startOperator(jobSet.plugin, trainJob.plugin);
    await stage.submit(trainJob, { suspend: true });
    await stage.until(trainJob.plugin.resource, 'sample', ({ status }) =>
      expect(status.jobsStatus[0]).to.include({ suspended: 1 }),
    );
    await stage.until(jobs, 'sample-node-0', ({ status }) =>
      expect(isConditionTrue(status.conditions, 'Suspended')).to.equal(true),
    );
    // A new operator has the Job's latest version, which its resume must name.
    await stage.stopOperator();
    const release = stage.proxy.holdWatches({ resource: 'jobs' });
    await stage.startOperator(jobSet.plugin, trainJob.plugin);
    await resumeAndExpectTruth(stage);
    release();
    await untilActive(stage);
  },

  async 'a JobSet whose stop is never confirmed is readmitted although the operator keeps restarting'(stage) {
    const job = 'sample-w-0';
    const isSuspended = (expected) => (stored) => expect(stored.spec.suspend).to.equal(expected);
    await stage.startOperator(jobSet.plugin);
    // The Job controller leaves such a Job alone.
    const { spec } = await stage.submit(jobSet, {
      'replicatedJobs.0.replicas': 1,
      'replicatedJobs.0.template.spec.managedBy': 'example.com/absent',
    });
    await stage.until(jobs, job, isSuspended(false));
    await stage.edit(jobSet, { suspend: true });
    await stage.until(jobs, job, isSuspended(true));
    await stage.stopOperator();
    spec.replicatedJobs[0].template.spec.template.spec.nodeSelector = { role: 'reserved' };
    await stage.edit(jobSet, { suspend: false, replicatedJobs: spec.replicatedJobs });

    // Each operator lives for one reconcile.
    await eventually(async () => {
      const reconciling = Promise.withResolvers();
      const isManagedElsewhere = () => (reconciling.resolve(undefined), false);
      await stage.startOperator({ ...jobSet.plugin, isManagedElsewhere });
      await reconciling.promise;
      await stage.stopOperator();
      isSuspended(false)(await stage.get(jobs, job));
    });
    expect((await stage.get(jobs, job)).spec.template.spec.nodeSelector).to.eql({ role: 'reserved' });
  },
};

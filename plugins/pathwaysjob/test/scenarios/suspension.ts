import { jobSets } from '@coxswain/plugin-jobset';
import { expect } from 'chai';
import { POD_COUNT } from '../support/scene.ts';

/** Gives the status with which the job failed. */
async function failThenSuspend(scene) {
  scene.cluster.nodes.keepFailing(scene.headPod);
  await scene.addNodes();
  await scene.submit();
  const status = await scene.reaches('Failed');
  await scene.edit({ spec: { suspend: true } });
  return status;
}

export const suspensionScenarios = {
  async 'has no JobSet until it is first resumed'(scene) {
    await scene.submit({ suspend: true });
    await scene.reaches('Suspended');
    expect(scene.jobSetWrites()).to.eql([]);
    await scene.edit({ spec: { suspend: false } });
    await scene.reaches('Pending');
    expect((await scene.jobSet()).spec).not.to.have.property('suspend');
  },

  async 'stops and starts its pods without using a restart'(scene) {
    await scene.run({ maxRestarts: 0 });
    for (const resumed of [false, null]) {
      await scene.edit({ spec: { suspend: true } });
      await scene.reaches('Suspended');
      await scene.pods(0);
      await scene.edit({ spec: { suspend: resumed } });
      await scene.pods(POD_COUNT);
      expect(await scene.reaches('Running')).to.include({ restarts: 0 });
    }
    expect(await scene.warnings()).to.eql([]);
  },

  async 'does not resume a JobSet that someone else suspended'(scene) {
    await scene.submit();
    await scene.jobSet();
    await scene.edit({ spec: { suspend: true } }, jobSets);
    await scene.reaches('Suspended');
    for (const suspend of [true, false]) {
      await scene.edit({ spec: { suspend } });
      await scene.passed();
      expect((await scene.jobSet()).spec.suspend).to.equal(true);
    }
  },

  async 'ignores a suspend once it has finished'(scene) {
    const status = await failThenSuspend(scene);
    await scene.overtaken();
    expect((await scene.read()).status).to.eql(status);
    expect((await scene.jobSet()).spec).not.to.have.property('suspend');
  },

  async 'is not started again by a suspend and a resume once it has finished and lost its JobSet'(scene) {
    const status = await failThenSuspend(scene);
    await scene.cluster.client.delete(jobSets, (await scene.jobSet()).metadata, {
      propagation: 'Background',
    });
    await scene.edit({ spec: { suspend: false } });
    await scene.overtaken();
    expect(await scene.read(jobSets)).to.equal(undefined);
    expect((await scene.read()).status).to.eql(status);
  },

  async 'suspends even after its spec has lost what the JobSet was built from'(scene) {
    await scene.submit();
    await scene.reaches('Pending');
    await scene.edit({ spec: null });
    await scene.warned(/InvalidSpec/);
    await scene.edit({ spec: { workers: [], controller: { deploymentMode: 'default' }, suspend: true } });
    expect(await scene.reaches('Suspended')).not.to.have.property('terminalState');
  },
};

import { expect } from 'chai';
import { K } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { admissionChecks, Queue } from '../support/queue.ts';

export const multiKueueScenarios = {
  async 'takes the managedBy that a MultiKueue check gives it, and gets no status here'(kind) {
    const { scene, queue } = await Queue.open(kind);
    const { namespace } = scene;
    await queue.create(admissionChecks, namespace, { controllerName: `${K}/multikueue` });
    await queue.edit({ admissionChecksStrategy: { admissionChecks: [{ name: namespace }] } });
    await queue.isHeldBy('AdmissionCheckInactive');

    const run = await scene.submit('remote');
    await queue.waits(run);
    const queued = await run.queued();
    expect(queued.spec.runPolicy ?? queued.spec).to.include({ managedBy: `${K}/multikueue`, suspend: true });
    expect(queued).not.to.have.property('status');
  },
};

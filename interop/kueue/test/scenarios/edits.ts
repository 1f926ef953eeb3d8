import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { containersOf, INFERENCE } from '../support/pod-set-kinds.ts';
import { Queue } from '../support/queue.ts';
import { resize, submitSized } from '../support/runs.ts';

const NEW_IMAGE = 'example.com/worker:2';
const imagesOf = (pods) => [...new Set(pods.map(({ spec }) => spec.containers[0].image))];

export const editScenarios = {
  async 'stops when it grows, and starts no pod until all of them are admitted'(kind) {
    const { scene, queue } = await Queue.open(kind, { workers: 4 });
    const other = await submitSized(scene, 'other', 2);
    const run = await submitSized(scene, 'growing', 2);
    await other.runsOn('spot');
    const earlier = await run.runsOn('spot');

    await resize(run, 4);
    await eventually(async () => expect((await queue.workloadOf(run)).spec.podSets[0].count).to.equal(4));
    await queue.waits(run);
    await run.stopped();
    expect(run.podsSeen(earlier)).to.eql([]);

    await queue.end(other);
    await run.runsOn('spot', earlier);
    await queue.reports(run, 'PodsReady');
  },

  async 'keeps its admission through a new image and a shrink, which gives quota back'(kind) {
    const { scene, queue } = await Queue.open(kind, { workers: 4 });
    const run = await scene.submit('shrinking');
    const first = await run.runsOn('spot');
    const before = await queue.workloadOf(run);
    const next = await submitSized(scene, 'next', 2);
    await queue.waits(next);

    await run.patch({ spec: { template: { spec: { containers: containersOf(NEW_IMAGE) } } } });
    await resize(run, 2);
    await next.runsOn('spot');
    // A StatefulSet rolls at once, and a Job takes the image at its next start.
    if (kind === INFERENCE)
      await eventually(async () => expect(imagesOf(await run.running())).to.eql([NEW_IMAGE]));
    else expect(run.podsSeen(first)).to.eql([]);
    await run.running();
    const { metadata, spec, status } = await queue.workloadOf(run);
    expect(metadata.uid, 'the same Workload').to.equal(before.metadata.uid);
    expect(spec.podSets[0].count).to.equal(2);
    expect(status.admission).to.eql(before.status.admission);

    await queue.setActive(run, false);
    await queue.waits(run);
    const earlier = run.podsSeen();
    await queue.setActive(run, true);
    expect(imagesOf(await run.runsOn('spot', earlier))).to.eql([NEW_IMAGE]);
  },
};

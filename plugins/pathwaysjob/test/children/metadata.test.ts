import { expect } from 'chai';
import { EXCLUSIVE_TOPOLOGY, program, QUEUE_NAME, render } from '../support/fixtures.ts';

const HEAD = ['jobSet', 'headJob', 'head'];
const EVERYWHERE = [...HEAD, 'workerJob', 'worker'];

/** The value that each part of the JobSet has for one key. */
function valuesOf(parts, map, key) {
  const values = Object.entries(parts).map(([part, { metadata }]) => [part, metadata?.[map]?.[key]]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

const withTemplate = (metadata) => ({ template: { metadata, spec: { containers: [program] } } });

describe('PathwaysJob labels and annotations', () => {
  for (const [map, key, reach] of [
    ['labels', 'team', EVERYWHERE],
    ['labels', 'app.kubernetes.io/instance', EVERYWHERE],
    ['annotations', 'example.com/note', EVERYWHERE],
    ['labels', QUEUE_NAME, ['jobSet']],
    ['labels', 'kueue.x-k8s.io/priority-class', ['jobSet']],
    ['labels', 'kueue.x-k8s.io/max-exec-time-seconds', ['jobSet']],
    ['annotations', 'provreq.kueue.x-k8s.io/maxRunDurationSeconds', ['jobSet']],
    ['annotations', 'kueue.x-k8s.io/podset-required-topology', HEAD],
    ['annotations', 'alpha.jobset.sigs.k8s.io/node-selector', HEAD],
    ['annotations', 'kubectl.kubernetes.io/last-applied-configuration', []],
    ['annotations', 'argocd.argoproj.io/tracking-id', []],
    ['annotations', 'kueue.x-k8s.io/elastic-job', []],
    ['labels', 'app.kubernetes.io/managed-by', []],
    ['labels', 'jobset.sigs.k8s.io/coordinator', []],
  ]) {
    it(`takes ${key} to ${reach.join(', ') || 'nothing'}`, () => {
      for (const controller of [{}, { template: undefined }]) {
        const parts = render({ metadata: { [map]: { [key]: 'value' } }, controller });
        expect(Object.keys(valuesOf(parts, map, key))).to.have.members(reach);
      }
    });
  }

  for (const map of ['labels', 'annotations']) {
    it(`takes the template's ${map} to the head pod alone`, () => {
      const parts = render({ controller: withTemplate({ [map]: { role: 'driver' } }) });
      expect(valuesOf(parts, map, 'role')).to.eql({ head: 'driver' });
    });

    it(`ranks the job's ${map} above the template's`, () => {
      const { head } = render({
        metadata: { [map]: { owner: 'job' } },
        controller: withTemplate({ [map]: { owner: 'template' } }),
      });
      expect(head.metadata[map].owner).to.equal('job');
    });
  }

  it('does not filter what the user put in the template', () => {
    const labels = { 'app.kubernetes.io/managed-by': 'me' };
    expect(render({ controller: withTemplate({ labels }) }).head.metadata.labels).to.eql(labels);
  });

  it("leaves out the template's name and finalizers", () => {
    const { head } = render({ controller: withTemplate({ name: 'mine', finalizers: ['example.com/hold'] }) });
    expect(head.metadata).to.have.all.keys('annotations');
  });

  it("puts the job's exclusive topology on the JobSet, and keeps the generated ones", () => {
    const annotations = { [EXCLUSIVE_TOPOLOGY]: 'rack' };
    const parts = render({ metadata: { annotations }, controller: withTemplate({ annotations }) });
    expect(valuesOf(parts, 'annotations', EXCLUSIVE_TOPOLOGY)).to.eql({
      jobSet: 'rack',
      headJob: 'kubernetes.io/hostname',
      head: 'kubernetes.io/hostname',
      worker: 'cloud.google.com/gke-nodepool',
    });
  });
});

import { expect } from 'chai';
import { fleetPlugin, template } from '../support/fleet.ts';
import { Planning } from '../support/planning.ts';

const everywhere = { labels: ['children', 'pods'], annotations: ['children', 'pods'] };
const K = 'kueue.x-k8s.io/';

function propagated(metadata, { queuedThroughChild, propagation = everywhere, overrides, spec } = {}) {
  const plugin = fleetPlugin({
    propagation,
    suspension: { ...fleetPlugin().suspension, queuedThroughChild },
  });
  const planning = new Planning({ plugin, metadata, overrides, spec: { pods: 1, ...spec } });
  planning.settle();
  return planning;
}

function placesOf(planning, map, key) {
  const job = planning.child('f-job-0');
  const places = {
    config: planning.child('f'),
    pod: planning.child('f-pod-0'),
    job,
    template: job.spec.template,
  };
  return Object.keys(places).filter((place) => places[place].metadata[map]?.[key] === 'value');
}

describe("a workload's own metadata", () => {
  const all = ['config', 'pod', 'job', 'template'];
  const neverInherited = {
    labels: [
      ...['job-uid', 'multikueue-origin', 'managed', 'pod-group-name', 'podset', 'local-queue-name'].map(
        (key) => K + key,
      ),
      ...['jobset.sigs.k8s.io/job-index', 'batch.kubernetes.io/job-name', 'job-name', 'controller-uid'],
      ...['training.kubeflow.org/job-role', 'app.kubernetes.io/managed-by', 'applyset.kubernetes.io/part-of'],
    ],
    annotations: [
      ...['elastic-job', 'job-min-parallelism', 'job-completions-equal-parallelism', 'stopping'].map(
        (key) => K + key,
      ),
      ...['role-hash', 'retriable-in-group', 'pod-suspending-parent', 'multikueue-origin-uid'].map(
        (key) => K + key,
      ),
      ...[
        'kubectl.kubernetes.io/last-applied-configuration',
        'argocd.argoproj.io/tracking-id',
        'helm.sh/hook-weight',
      ],
      ...['meta.helm.sh/release-name', 'meta.helm.sh/release-namespace', 'helm.sh/resource-policy'],
    ],
  };
  const onlyToQueuedChild = {
    labels: ['queue-name', 'priority-class', 'max-exec-time-seconds', 'prebuilt-workload-name'].map(
      (key) => K + key,
    ),
    annotations: [
      ...[`${K}admission-gated-by`, `provreq.${K}class`, `${K}workload`, `${K}podset-required-topology`],
      'alpha.jobset.sigs.k8s.io/exclusive-topology',
    ],
  };
  for (const map of ['labels', 'annotations']) {
    const cases = [
      ...['team', 'app.kubernetes.io/instance', 'constructor', '__proto__'].map((key) => [key, all, all]),
      ...neverInherited[map].map((key) => [key, [], []]),
      ...onlyToQueuedChild[map].map((key) => [key, [], ['job']]),
    ];
    for (const [key, usually, whenQueuedThroughChild] of cases) {
      it(`${map}: ${key} reaches [${usually}], or [${whenQueuedThroughChild}] where the child is queued`, () => {
        const metadata = { [map]: { [key]: 'value' } };
        expect(placesOf(propagated(metadata), map, key)).to.eql(usually);
        expect(placesOf(propagated(metadata, { queuedThroughChild: true }), map, key)).to.eql(
          whenQueuedThroughChild,
        );
      });
    }
  }

  for (const [labels, places] of [
    [undefined, []],
    [['children'], ['config', 'pod', 'job']],
    [['pods'], ['pod', 'template']],
  ]) {
    it(`goes to [${places}] when declared for ${labels}`, () => {
      const planning = propagated({ labels: { team: 'value' } }, { propagation: { labels } });
      expect(placesOf(planning, 'labels', 'team')).to.eql(places);
    });
  }

  it('can be kept back by configuration', () => {
    const overrides = { notInherited: ['app.kubernetes.io/*'] };
    const planning = propagated({ labels: { 'app.kubernetes.io/instance': 'value' } }, { overrides });
    expect(placesOf(planning, 'labels', 'app.kubernetes.io/instance')).to.eql([]);
  });

  it("filters nothing out of a pod template, and yields to the template's own keys", () => {
    const labels = { [`${K}podset`]: 'value', team: 'value' };
    const planning = propagated({ labels: { team: 'parent' } }, { spec: { template: template({ labels }) } });
    expect(placesOf(planning, 'labels', `${K}podset`)).to.eql(['pod', 'template']);
    expect(placesOf(planning, 'labels', 'team')).to.eql(['pod', 'template']);
  });

  it("follows edits on the children's own metadata, restarts nothing, and removes only what it copied", () => {
    const planning = propagated({ labels: { old: 'value' } });
    planning.child('f-job-0').metadata.labels.theirs = 'value';
    planning.workload.metadata.labels = { new: 'value' };
    expect(planning.settle()).to.eql(['update f', 'update f-pod-0', 'update f-job-0']);
    expect(placesOf(planning, 'labels', 'new')).to.eql(['config', 'pod', 'job']);
    expect(placesOf(planning, 'labels', 'old')).to.eql(['template']);
    expect(placesOf(planning, 'labels', 'theirs')).to.eql(['job']);
  });
});

describe('a child that is queued in the place of its workload', () => {
  const queued = (metadata = {}, spec = {}) =>
    propagated(metadata, { queuedThroughChild: true, spec: { pods: 0, ...spec } });
  const withQueue = { labels: { [`${K}queue-name`]: 'q' } };
  const entry = (spec = {}) => ({ metadata: { name: 'entry' }, spec });

  it('is not created while the workload is suspended, and gets no suspend field', () => {
    const planning = queued({}, { suspend: true });
    expect(planning.child('f-job-0')).to.equal(undefined);
    planning.edit({ suspend: false }).settle();
    expect(planning.child('f-job-0').spec).not.to.have.property('suspend');
  });

  it('is resumed only if we suspended it', () => {
    const planning = queued();
    expect(planning.edit({ suspend: true }).settle()).to.eql(['suspend f-job-0']);
    expect(planning.edit({ suspend: false }).settle()).to.eql(['resume f-job-0']);
    planning.child('f-job-0').spec.suspend = true;
    expect(planning.edit({ suspend: true }).settle()).to.eql([]);
    expect(planning.edit({ suspend: false }).settle()).to.eql([]);
  });

  it('has its Kueue Workload deactivated and activated, and its own suspend field left alone', () => {
    const planning = queued(withQueue);
    planning.listed = [entry()];
    planning.edit({ suspend: true }).settle();
    expect(planning.listed[0].spec.active).to.equal(false);
    planning.edit({ suspend: false }).settle();
    expect(planning.listed[0].spec.active).to.equal(true);
    expect(planning.child('f-job-0').spec).not.to.have.property('suspend');
  });

  it('stays inactive when someone else deactivated it', () => {
    const planning = queued(withQueue);
    planning.listed = [entry({ active: false })];
    planning.edit({ suspend: true }).settle();
    expect(planning.edit({ suspend: false }).settle()).to.eql([]);
  });

  it('says so when it cannot be stopped for want of a Kueue Workload', () => {
    const planning = queued(withQueue);
    planning.edit({ suspend: true }).settle();
    expect(planning.plan().problems.map(({ reason }) => reason)).to.eql(['SuspendWaitsForQueue']);
  });
});

import plugin from '@coxswain/plugin-jobset';
import { jobs, WorkloadError } from '@coxswain/sdk';
import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import {
  describedJobs,
  entry,
  flagged,
  job,
  jobSet,
  key,
  observed,
  STRATEGY,
  TOPOLOGY,
  written,
} from '../support/fixtures.ts';

const rendered = (workload, kind = 'Job', world = {}): any[] =>
  renderChildren(plugin, workload, world).filter((child) => child.kind === kind);
const fourMaps = ({ metadata, spec }) =>
  [metadata, spec.template.metadata].flatMap((each) => [each.labels, each.annotations]);

describe("a JobSet's Jobs", () => {
  it("carry their identity as labels and annotations, on Job and pod, over the user's values", () => {
    const forged = { labels: { [key('job-index')]: '9' }, annotations: { [key('job-key')]: 'mine' } };
    const [first] = rendered(
      jobSet(
        [entry('workers', 2, { jobMetadata: forged, podMetadata: forged })],
        {},
        { status: { restarts: 3 } },
      ),
    );
    const identity = {
      'jobset-name': 'js',
      'jobset-uid': 'js-uid',
      'replicatedjob-name': 'workers',
      'replicatedjob-replicas': '2',
      'job-index': '0',
      'global-replicas': '2',
      'job-global-index': '0',
      'group-name': 'default',
      'group-replicas': '2',
      'job-group-index': '0',
      'job-key': '3088a61cca4e2b285ba0c7152a3394241edcfbc1',
      'restart-attempt': '3',
    };
    for (const map of fourMaps(first)) {
      const ours = Object.entries(map).filter(([name]) => name.startsWith(key('')));
      expect(Object.fromEntries(ours.map(([name, value]) => [name.split('/')[1], value]))).to.deep.equal(
        identity,
      );
    }
  });

  it('are numbered within their entry, their group and the whole', () => {
    const inGroup = (groupName) => ({ groupName });
    const workload = jobSet([
      entry('a', 2, inGroup('x')),
      entry('b', 1, inGroup('y')),
      entry('none', 0),
      entry('c', 1, inGroup('x')),
    ]);
    const numbers = ['job-index', 'job-global-index', 'global-replicas', 'job-group-index', 'group-replicas'];
    const rows = rendered(workload).map(({ metadata }) =>
      [metadata.name, ...numbers.map((name) => metadata.labels[key(name)])].join(' '),
    );
    expect(rows).to.deep.equal([
      'js-a-0 0 0 4 0 3',
      'js-a-1 1 1 4 1 3',
      'js-b-0 0 2 4 0 1',
      'js-c-0 0 3 4 2 3',
    ]);
  });

  it("take the template's spec, labels and annotations, and nothing of the JobSet's own", () => {
    const jobMetadata = {
      name: 'other',
      namespace: 'other',
      finalizers: ['a.io/b'],
      labels: { job: 'l' },
      annotations: { job: 'a' },
    };
    const template = {
      jobMetadata,
      podMetadata: { labels: { pod: 'l' } },
      job: { backoffLimit: 2, suspend: true },
    };
    const [made] = rendered(
      jobSet([entry('a', 1, template)], {}, { labels: { own: 'l' }, annotations: { own: 'a' } }),
    );
    expect(made.metadata)
      .to.include({ name: 'js-a-0', namespace: 'default' })
      .and.not.have.property('finalizers');
    expect(made.metadata.ownerReferences[0]).to.include({
      uid: 'js-uid',
      controller: true,
      blockOwnerDeletion: true,
    });
    expect(made.spec).to.include({ backoffLimit: 2, suspend: false });
    const userKeys = fourMaps(made).map((map) => Object.keys(map).filter((name) => !name.includes('/')));
    expect(userKeys).to.deep.equal([['job'], ['job'], ['pod'], []]);
  });

  it('all know the coordinator, even with DNS hostnames off', () => {
    const spec = {
      coordinator: { replicatedJob: 'a', podIndex: 2 },
      network: { enableDNSHostnames: false, subdomain: 'net' },
    };
    const values = rendered(jobSet([entry('a'), entry('b')], spec))
      .flatMap(fourMaps)
      .map((map) => map[key('coordinator')]);
    expect(values).to.deep.equal(Array(8).fill('js-a-0-2.net'));
  });

  it('keep the coordinator and exclusive placement of their creation when they are described again', () => {
    const plain = jobSet([entry('a')]);
    const placed = jobSet(
      [entry('a')],
      { coordinator: { replicatedJob: 'a' } },
      { annotations: { [TOPOLOGY]: 'rack', [STRATEGY]: '' } },
    );
    for (const [before, after] of [
      [plain, placed],
      [placed, plain],
    ]) {
      expect(describedJobs(after, rendered(before))[0].build()).to.deep.equal(
        describedJobs(before)[0].build(),
      );
    }
  });

  it('do not take a key on the pod template alone for one of those', () => {
    const workload = jobSet([entry('a', 1, { podMetadata: { annotations: { [TOPOLOGY]: 'rack' } } })]);
    expect(describedJobs(workload, rendered(workload))[0].build().metadata.annotations).not.to.have.property(
      TOPOLOGY,
    );
  });

  it('are refused, without being listed, when there are too many', () => {
    const listing = () => describedJobs(jobSet([entry('a', 2147483647)]));
    expect(listing).to.throw(WorkloadError, /spec\.replicatedJobs.*49999.*2147483647/);
  });

  it('are each looked at a fixed number of times in a reconcile, and their template not at all', () => {
    const readsPerJob = (count) => {
      let reads = 0;
      const counted = (object) => new Proxy(object, { get: (target, name) => (reads++, target[name]) });
      const workload = jobSet([entry('a', count)]);
      const { spec } = workload.spec.replicatedJobs[0].template;
      Object.defineProperty(spec, 'template', { get: () => expect.fail('the pod template was read') });
      const all = Array.from({ length: count }, (_, index) => counted(job(`a-${index}`, 'ready')));
      const seen = observed(jobSet([]), all);
      // The index by name is built on first use, and is not the plugin's work.
      seen.child(jobs, 'js-a-0');
      reads = 0;
      plugin.decide(workload, seen);
      plugin.status(workload, seen);
      expect([...plugin.children(workload, seen), ...plugin.effects(workload, seen)]).to.have.length(
        count + 1,
      );
      return reads / count;
    };
    expect(readsPerJob(10_000)).to.equal(readsPerJob(10));
  });

  describe('under elastic scaling', () => {
    const size = (parallelism, completions = parallelism) => ({ parallelism, completions });
    const stored = [job('a-0', 'ready', { spec: size(2) }), job('a-1', 'ready', { spec: size(4) })];
    const scaled = (template, ElasticJobSet = true) =>
      flagged('keptInStep', jobSet([entry('a', 3, { job: template })]), stored, { gates: { ElasticJobSet } });

    it('are patched only where they differ', () => expect(scaled(size(4))).to.deep.equal(['a-0']));
    it('are left alone without the gate', () => expect(scaled(size(4), false)).to.be.empty);
    it('are left alone when the two values differ or are absent', () => {
      expect([...scaled(size(3, 6)), ...scaled({})]).to.be.empty;
    });
  });
});

describe("a JobSet's network", () => {
  const withOwnSubdomain = [entry('a', 1, { pod: { subdomain: 'own' } })];
  const subdomainIn = (workload) => rendered(workload)[0].spec.template.spec.subdomain;

  it('is a headless Service named after the JobSet, also while suspended', () => {
    const workload = jobSet(withOwnSubdomain, { suspend: true });
    const [service] = rendered(workload, 'Service');
    expect(service.metadata.name).to.equal('js');
    expect(service.spec).to.deep.equal({
      clusterIP: 'None',
      selector: { [key('jobset-name')]: 'js' },
      publishNotReadyAddresses: true,
    });
    expect(subdomainIn(workload)).to.equal('js');
  });

  it('follows spec.network', () => {
    const workload = jobSet(withOwnSubdomain, {
      network: { subdomain: 'net', publishNotReadyAddresses: false },
    });
    expect(rendered(workload, 'Service')[0]).to.nested.include({
      'metadata.name': 'net',
      'spec.publishNotReadyAddresses': false,
    });
    expect(subdomainIn(workload)).to.equal('net');
  });

  it('is absent with hostnames off, or when a stored JobSet lacks the block', () => {
    for (const workload of [
      jobSet(withOwnSubdomain, { network: { enableDNSHostnames: false } }),
      written(withOwnSubdomain, {}, { uid: 'u' }),
    ]) {
      expect(rendered(workload, 'Service')).to.be.empty;
      expect(subdomainIn(workload)).to.equal('own');
    }
  });

  it("warns when the Service that it needs is another JobSet's, and not when it is the user's", () => {
    const reasons = (ownerReferences, network = {}) => {
      const workload = jobSet([entry('a')], { network });
      const objects = [{ apiVersion: 'v1', kind: 'Service', metadata: { name: 'js', ownerReferences } }];
      return [...plugin.effects(workload, observed(workload, [], { objects }))].map(
        ({ reason }: any) => reason,
      );
    };
    const otherJobSet = [{ kind: 'JobSet', name: 'other', uid: 'other', controller: true }];
    expect(reasons(otherJobSet)).to.deep.equal(['HeadlessServiceCreationFailed']);
    expect(reasons(otherJobSet, { enableDNSHostnames: false })).to.be.empty;
    expect(reasons(undefined)).to.be.empty;
  });
});

import { WorkloadError } from '@coxswain/sdk';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { EXCLUSIVE_TOPOLOGY, program, render, storedJob } from '../support/fixtures.ts';

const TPU_SELECTOR = {
  'cloud.google.com/gke-tpu-accelerator': 'tpu-v4-podslice',
  'cloud.google.com/gke-tpu-topology': '2x2x2',
};
const HOST_NETWORK = { hostNetwork: true, dnsPolicy: 'ClusterFirstWithHostNet' };

function without(object, ...keys) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

const names = (items) => items.map(({ name }) => name);

describe("a PathwaysJob's JobSet", () => {
  it("is the only child, with the job's name and under its control", () => {
    const [jobSet, ...others] = renderChildren(plugin, storedJob());
    expect(others).to.eql([]);
    expect(jobSet).to.include({ apiVersion: 'jobset.x-k8s.io/v1alpha2', kind: 'JobSet' });
    expect(jobSet.metadata).to.include({ name: 'train', namespace: 'team' });
    expect(jobSet.metadata.ownerReferences).to.have.length(1);
    expect(jobSet.metadata.ownerReferences[0]).to.include({
      uid: 'job-uid',
      controller: true,
      blockOwnerDeletion: true,
    });
  });

  it('starts the head first, succeeds with it, and leaves all else to defaults', () => {
    const { spec } = render().jobSet;
    expect(without(spec, 'replicatedJobs')).to.eql({
      startupPolicy: { startupPolicyOrder: 'InOrder' },
      failurePolicy: {},
      successPolicy: { operator: 'All', targetReplicatedJobs: ['pathways-head'] },
      coordinator: { replicatedJob: 'pathways-head' },
    });
    expect(spec.replicatedJobs.map((job) => without(job, 'template'))).to.eql([
      { name: 'pathways-head', replicas: 1 },
      { name: 'worker', replicas: 2 },
    ]);
  });

  it('restarts as often as the job allows, leaving out a zero', () => {
    expect(render({ maxRestarts: 3 }).jobSet.spec.failurePolicy).to.eql({ maxRestarts: 3 });
    expect(render({ maxRestarts: 0 }).jobSet.spec.failurePolicy).to.eql({});
  });

  describe('head', () => {
    const colocate = 'colocate_head_with_workers';

    it('is one pod that is never retried', () => {
      expect(without(render().headJob.spec, 'template')).to.eql({
        completions: 1,
        parallelism: 1,
        backoffLimit: 0,
      });
    });

    it('runs only the two servers, with no success policy, when headless', () => {
      const { jobSet, head } = render({ controller: { template: undefined } });
      expect(names(head.spec.containers)).to.eql(['pathways-rm', 'pathways-proxy']);
      expect(without(head.spec, 'containers')).to.eql(HOST_NETWORK);
      expect(jobSet.spec).not.to.have.property('successPolicy');
    });

    it("is the user's pod on the host network, with the servers as its last sidecars", () => {
      const own = { restartPolicy: 'Never', nodeSelector: { pool: 'cpu' }, serviceAccountName: 'trainer' };
      const initContainers = [{ name: 'fetch', image: 'fetch:1' }];
      const spec = {
        ...own,
        hostNetwork: false,
        dnsPolicy: 'Default',
        initContainers,
        containers: [program],
      };
      const { head } = render({ controller: { template: { spec } } });
      expect(without(head.spec, 'containers', 'initContainers')).to.eql({ ...own, ...HOST_NETWORK });
      expect(head.spec.initContainers.map(({ name, restartPolicy }) => [name, restartPolicy])).to.eql([
        ['fetch', undefined],
        ['pathways-rm', 'Always'],
        ['pathways-proxy', 'Always'],
      ]);
    });

    it('asks for a node of its own only in the default mode', () => {
      const requests = (deploymentMode) => {
        const { headJob, head } = render({ controller: { deploymentMode } });
        return [headJob, head].map(({ metadata }) => metadata?.annotations?.[EXCLUSIVE_TOPOLOGY]);
      };
      expect(requests('default')).to.eql(['kubernetes.io/hostname', 'kubernetes.io/hostname']);
      expect(requests(colocate)).to.eql([undefined, undefined]);
    });

    it("adds the workers' selector to its own, and nothing else, when colocated", () => {
      const nodeSelector = { zone: 'a', reservation: 'mine', 'cloud.google.com/gke-tpu-topology': '9x9' };
      const { head } = render({
        worker: { nodeSelector: { reservation: 'ours' }, priorityClassName: 'high' },
        controller: { deploymentMode: colocate, template: { spec: { nodeSelector, containers: [program] } } },
      });
      expect(without(head.spec, 'containers', 'initContainers')).to.eql({
        ...HOST_NETWORK,
        nodeSelector: { zone: 'a', reservation: 'ours', ...TPU_SELECTOR },
      });
    });
  });

  describe('workers', () => {
    it("run on the host network of TPU nodes, whose labels outrank the user's", () => {
      const settings = { priorityClassName: 'high', terminationGracePeriodSeconds: 0 };
      const nodeSelector = { reservation: 'ours', 'cloud.google.com/gke-tpu-accelerator': 'other' };
      expect(without(render({ worker: { ...settings, nodeSelector } }).worker.spec, 'containers')).to.eql({
        ...HOST_NETWORK,
        ...settings,
        nodeSelector: { reservation: 'ours', ...TPU_SELECTOR },
        volumes: [{ name: 'shared-tmp', hostPath: { path: '/tmp', type: 'DirectoryOrCreate' } }],
      });
    });

    for (const deploymentMode of ['default', 'colocate_head_with_workers']) {
      it(`ask for a node pool per slice on the pod template alone, in ${deploymentMode} mode`, () => {
        const { workerJob, worker } = render({ controller: { deploymentMode } });
        expect(worker.metadata.annotations).to.eql({ [EXCLUSIVE_TOPOLOGY]: 'cloud.google.com/gke-nodepool' });
        expect(workerJob.metadata?.annotations).to.equal(undefined);
      });
    }

    for (const [elasticSlices, maxSliceRestarts, backoffLimit] of [
      [undefined, 9, 8],
      [0, 9, 8],
      [1, 0, 8],
      [1, -1, 8],
      [1, 1, 2],
      [1, 9, 18],
      [1, 2 ** 31 - 1, 2 ** 31 - 1],
    ]) {
      it(`survive ${backoffLimit} failures with ${elasticSlices ?? 'no'} elastic slices and ${maxSliceRestarts} slice restarts`, () => {
        const { workerJob } = render({ worker: { maxSliceRestarts }, controller: { elasticSlices } });
        expect(without(workerJob.spec, 'template')).to.eql({ completions: 2, parallelism: 2, backoffLimit });
      });
    }

    it("seek this job's node pools and avoid those of other Jobs when colocated", () => {
      const key = 'jobset.sigs.k8s.io/jobset-name';
      const required = (...matchExpressions) => ({
        requiredDuringSchedulingIgnoredDuringExecution: [
          { labelSelector: { matchExpressions }, topologyKey: 'cloud.google.com/gke-nodepool' },
        ],
      });
      expect(
        render({ controller: { deploymentMode: 'colocate_head_with_workers' } }).worker.spec.affinity,
      ).to.eql({
        podAffinity: required({ key, operator: 'In', values: ['train'] }),
        podAntiAffinity: required(
          { key, operator: 'NotIn', values: ['train'] },
          { key: 'job-name', operator: 'Exists' },
        ),
      });
    });
  });

  describe('is not built from', () => {
    const withPod = (spec) => storedJob({ controller: { template: { spec } } });
    const withTopology = (topology, type = 'ct4p-hightpu-4t') => storedJob({ worker: { type, topology } });
    for (const [fault, job, reason, message] of [
      ['a job with no spec', { ...storedJob(), spec: {} }, 'InvalidSpec', /^spec is missing/],
      ['a job with no worker', storedJob({ workers: [] }), 'InvalidSpec', /^spec\.workers is empty/],
      [
        'an unknown topology',
        withTopology('2x2x3'),
        'InvalidTopology',
        /"2x2x3"; nearest valid: 2x2x2, 2x2x4/,
      ],
      ["another type's topology", withTopology('16x16x32', 'ct5p-hightpu-4t'), 'InvalidTopology', /ct5p/],
      ['a topology in capitals', withTopology('2X2X2'), 'InvalidTopology', /nearest valid: 2x2x2/],
      ['a very long topology', withTopology('2x'.repeat(99_999)), 'InvalidTopology', /^.{0,200}$/],
      ['zero slices', storedJob({ worker: { numSlices: 0 } }), 'InvalidSpec', /numSlices is 0/],
      ['two billion slices', storedJob({ worker: { numSlices: 2 ** 31 - 1 } }), 'InvalidSpec', /to 49998/],
      ['a template with no spec', withPod(undefined), 'InvalidSpec', /containers is empty/],
      ['a template with no container', withPod({ containers: [] }), 'InvalidSpec', /containers is empty/],
      [
        'a container named as ours',
        withPod({ containers: [{ name: 'pathways-rm' }] }),
        'InvalidSpec',
        /reserved/,
      ],
      [
        'an init container named as ours',
        withPod({ containers: [program], initContainers: [{ name: 'pathways-proxy' }] }),
        'InvalidSpec',
        /pathways-proxy is reserved/,
      ],
      [
        'a name of 23 characters',
        storedJob({ metadata: { name: 'n'.repeat(23) } }),
        'NameTooLong',
        /may have 22.*<name>-pathways-head-0-0\.<name>/,
      ],
    ]) {
      it(fault, () => {
        expect(() => plugin.children(job, observe(plugin, job)))
          .to.throw(WorkloadError, message)
          .with.property('reason', reason);
      });
    }
  });

  it('is built for a name of 22 characters', () => {
    expect(render({ metadata: { name: 'n'.repeat(22) } }).jobSet.metadata.name).to.have.length(22);
  });
});

import { expect } from 'chai';
import { initializerJob, job, mpiJobs, runtime, trainerJob } from '../support/fixtures.ts';
import { denied, render } from '../support/table.ts';

const QUEUE = 'scheduling.volcano.sh/queue-name';
const asking = (requests, limits?) => ({ resources: { requests, limits } });
const podMetadataIn = (children) =>
  children['JobSet/tj'].spec.replicatedJobs.map(({ template }) => template.spec.template.metadata);

describe('pod groups', () => {
  const podGroupPolicy = { coscheduling: { scheduleTimeoutSeconds: 30 } };
  const member = { labels: { 'scheduling.x-k8s.io/pod-group': 'tj' } };

  it('count every pod and its effective requests, and come before the JobSet', () => {
    const jobs = [
      initializerJob('dataset-initializer', asking({ cpu: '500m' })),
      trainerJob({
        container: asking({ cpu: '1' }),
        pod: { initContainers: [{ name: 'i', ...asking({ memory: '1Gi' }) }] },
      }),
      job('side', { replicas: 2, spec: { parallelism: 2 }, container: asking(undefined, { cpu: '1' }) }),
    ];
    const trainer = { numNodes: 3, resourcesPerNode: { requests: { cpu: '2' } } };
    const children = render({ trainer }, runtime({ podGroupPolicy, jobs }));
    expect(Object.keys(children).slice(-2)).to.eql(['PodGroup/tj', 'JobSet/tj']);
    expect(children['PodGroup/tj']).to.deep.include({
      apiVersion: 'scheduling.x-k8s.io/v1alpha1',
      spec: { minMember: 8, minResources: { cpu: '10500m', memory: '3Gi' }, scheduleTimeoutSeconds: 30 },
    });
    expect(podMetadataIn(children)).to.eql([member, member, member]);
    expect(JSON.stringify(children['JobSet/tj'])).not.to.contain('schedulerName');
  });

  it('take nothing from a LimitRange or a RuntimeClass', () => {
    const pod = { runtimeClassName: 'sandbox' };
    const base = runtime({ podGroupPolicy, jobs: [trainerJob({ container: asking({ cpu: '1' }), pod })] });
    const objects = [
      base,
      {
        apiVersion: 'v1',
        kind: 'LimitRange',
        metadata: { namespace: 'ns', name: 'defaults' },
        spec: { limits: [{ type: 'Container', defaultRequest: { memory: '1Gi' } }] },
      },
      {
        apiVersion: 'node.k8s.io/v1',
        kind: 'RuntimeClass',
        metadata: { name: 'sandbox' },
        overhead: { podFixed: { cpu: '1' } },
      },
    ];
    expect(render({}, base, { objects })['PodGroup/tj'].spec.minResources).to.eql({ cpu: '1' });
  });

  const dependsOn = [{ name: 'first', status: 'Complete' }];
  const inOrder = { startupPolicy: { startupPolicyOrder: 'InOrder' } };
  for (const [what, others] of [
    ['the job named node, when jobs depend on others', { jobs: [job('first'), trainerJob({ dependsOn })] }],
    [
      'the workers, when MPI jobs start in order',
      { jobs: mpiJobs(), jobSet: inOrder, mlPolicy: { mpi: {} } },
    ],
    [
      'the trainer job, when none is named node',
      { jobs: [job('first'), job('work', { ancestor: 'trainer', dependsOn })] },
    ],
  ]) {
    it(`hold only ${what}`, () => {
      const children = render({ trainer: { numNodes: 3 } }, runtime({ podGroupPolicy, ...others }));
      expect(children['PodGroup/tj'].spec.minMember).to.equal(3);
      expect(podMetadataIn(children)).to.eql([undefined, member]);
    });
  }

  it('state no minimum for no pods, which the schema would refuse', () => {
    expect(
      render({ trainer: { numNodes: 0 } }, runtime({ podGroupPolicy }))['PodGroup/tj'].spec,
    ).not.to.have.property('minMember');
  });

  describe('for Volcano', () => {
    const networkTopology = { mode: 'soft', highestTierAllowed: 2 };
    const volcano = (classes, queue?) =>
      runtime({
        podGroupPolicy: { volcano: { networkTopology } },
        jobs: classes.map((priorityClassName, index) => job(`j${index}`, { pod: { priorityClassName } })),
        jobSetMetadata: { annotations: { [QUEUE]: queue } },
      });

    it('take the queue from the JobSet, the last priority class and the topology', () => {
      const children = render({}, volcano(['low', 'high', undefined], 'research'));
      expect(children['PodGroup/tj'].apiVersion).to.equal('scheduling.volcano.sh/v1beta1');
      expect(children['PodGroup/tj'].spec).to.deep.include({
        queue: 'research',
        priorityClassName: 'high',
        networkTopology,
      });
      expect(podMetadataIn(children)).to.eql(
        Array(3).fill({ annotations: { 'scheduling.k8s.io/group-name': 'tj' } }),
      );
    });

    it('name no queue unless the JobSet does', () => {
      expect(render({}, volcano([undefined]))['PodGroup/tj'].spec).not.to.have.property('queue');
    });

    it('deny an empty queue name', () => {
      expect(denied({}, volcano([undefined], ''))).to.have.length(1);
    });

    it('deny a missing priority class in any job, and take the system classes on trust', () => {
      const high = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' } };
      expect(denied({}, volcano(['system-node-critical', 'system-cluster-critical', 'high']), [high])).to.eql(
        [],
      );
      expect(denied({}, volcano(['system-node-critical', 'missing']), [high])).to.have.length(1);
    });
  });
});

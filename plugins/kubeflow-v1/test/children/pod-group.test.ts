import { expect } from 'chai';
import { stored, torch } from '../support/objects.ts';
import { described, made, reconciled, withPolicy } from '../support/table.ts';

const objects = [{ ...stored('scheduling.k8s.io/v1', 'PriorityClass', 'high'), value: 10 }];
const volcano = { settings: { gangScheduling: 'volcano' }, objects };
const coscheduling = { settings: { gangScheduling: 'second' }, objects };
const group = (phase?: string, queue = 'default') => ({
  ...stored('scheduling.volcano.sh/v1beta1', 'PodGroup', 'net'),
  spec: { queue },
  status: { phase },
});

/** A Master of 1 CPU and three Workers of 10, so that a sum shows who is in it. */
const sized = (schedulingPolicy = {}, pod = {}) =>
  torch(
    {
      Master: { main: { resources: { requests: { cpu: 1 }, limits: { cpu: 5 } } } },
      Worker: { replicas: 3, main: { resources: { limits: { cpu: 10 } } }, pod },
      runPolicy: { schedulingPolicy },
    },
    { annotations: { 'sla-waiting-time': '1h' } },
  );

describe('the gang of a job', () => {
  const policy = { minAvailable: 2, queue: 'fast', priorityClass: 'high', scheduleTimeoutSeconds: 30 };
  const cases: [string, object, object, object][] = [
    ['every pod', sized(), volcano, { minMember: 4, minResources: { cpu: '31' }, queue: 'default' }],
    [
      "Volcano's fields",
      sized(policy),
      volcano,
      { minMember: 2, minResources: { cpu: '11' }, queue: 'fast', priorityClassName: 'high' },
    ],
    [
      "the other scheduler's",
      sized(policy),
      coscheduling,
      { minMember: 2, minResources: { cpu: '11' }, scheduleTimeoutSeconds: 30 },
    ],
    [
      'the higher priority first',
      sized({ minAvailable: 2 }, { priorityClassName: 'high' }),
      coscheduling,
      { minMember: 2, minResources: { cpu: '20' } },
    ],
    [
      'the resources that it is given',
      sized({ minResources: { cpu: '3' } }),
      coscheduling,
      { minMember: 4, minResources: { cpu: '3' } },
    ],
  ];
  for (const [title, job, world, spec] of cases) {
    it(`holds ${title}`, () => expect(made(job, world)['PodGroup/net'].spec).to.eql(spec));
  }

  it("has the job's annotations, and keeps the queue that it is in", () => {
    const [child] = described(sized(), { ...volcano, children: [group('Running', 'of-the-namespace')] });
    const { metadata, spec } = child.build({});
    expect([metadata.annotations, spec.queue]).to.eql([{ 'sla-waiting-time': '1h' }, 'of-the-namespace']);
  });

  it('has every pod as a member, and leaves a pod the scheduler that it names', () => {
    const job = sized({}, { schedulerName: 'mine' });
    const { 'Pod/net-master-0': master, 'Pod/net-worker-0': worker } = made(job, coscheduling);
    expect([master.spec.schedulerName, worker.spec.schedulerName]).to.eql(['second', 'mine']);
    expect(worker.metadata.labels).to.include({ 'scheduling.x-k8s.io/pod-group': 'net' });
    expect(reconciled(job, [], 0, coscheduling).effects.map(({ reason }) => reason)).to.eql([
      'SetPodTemplateSchedulerName',
    ]);
    const admitted = { ...volcano, children: [group('Inqueue')] };
    expect(made(job, admitted)['Pod/net-worker-0'].metadata.annotations).to.include({
      'scheduling.k8s.io/group-name': 'net',
      'volcano.sh/task-spec': 'worker',
    });
  });

  for (const [phase, waits] of [
    [undefined, true],
    ['Pending', true],
    ['Inqueue', false],
  ]) {
    it(`${waits ? 'holds back' : 'lets go'} the pods and the deadline in Volcano's phase ${phase}`, () => {
      const children = [group(phase)];
      expect(described(sized(), { ...volcano, children }).at(-1).held).to.equal(waits);
      const { state, effects } = reconciled(
        withPolicy(sized(), { activeDeadlineSeconds: 0 }),
        children,
        0,
        volcano,
      );
      expect(state).to.equal(waits ? 'Created' : 'Failed');
      expect(effects.map(({ reason }) => reason)).to.eql(waits ? ['WaitingForPodGroup'] : []);
    });
  }
});

import { expect } from 'chai';
import { mpiJob, stored, template, type Shape } from '../support/objects.ts';
import { made } from '../support/table.ts';

const objects = [{ ...stored('scheduling.k8s.io/v1', 'PriorityClass', 'high'), value: 10 }];
const madeBy = (gangScheduling: string, shape?: Shape, metadata?: object) =>
  made(mpiJob(shape, metadata), { settings: { gangScheduling }, objects });
const policy = (schedulingPolicy: object) => ({ runPolicy: { schedulingPolicy } });

/** A launcher of 1 CPU and three workers of 10, so that a sum shows who is in it. */
function sized(launcherClass?: string, workerClass?: string): Shape {
  const podOf = (resources: object, priorityClassName?: string) =>
    template({ priorityClassName }, { resources });
  return {
    launcher: { template: podOf({ requests: { cpu: '1' }, limits: { cpu: '500' } }, launcherClass) },
    worker: { replicas: 3, template: podOf({ limits: { cpu: '10' } }, workerClass) },
  };
}

describe('gang scheduling', () => {
  it('is off by default, whatever the scheduling policy says', () => {
    const children = madeBy('', policy({ minAvailable: 1 }));
    expect(children).not.to.have.property('PodGroup/pi');
    expect(children['Pod/pi-worker-0'].spec).not.to.have.property('schedulerName');
  });

  const schedulers = [
    ['volcano', 'scheduling.volcano.sh/v1beta1', 'annotations', 'scheduling.k8s.io/group-name'],
    ['my-scheduler', 'scheduling.x-k8s.io/v1alpha1', 'labels', 'scheduling.x-k8s.io/pod-group'],
  ] as const;
  for (const [scheduler, apiVersion, map, key] of schedulers) {
    it(`hands both roles to ${scheduler}, marked as members of its pod group`, () => {
      const role = { template: template({ schedulerName: 'mine' }, {}, { [map]: { own: 'kept' } }) };
      const children = madeBy(scheduler, { launcher: role, worker: role });
      expect(children['PodGroup/pi'].apiVersion).to.equal(apiVersion);
      for (const pod of [children['Pod/pi-worker-0'], children['Job/pi-launcher'].spec.template]) {
        expect(pod.spec.schedulerName).to.equal(scheduler);
        expect(pod.metadata[map]).to.include({ [key]: 'pi', own: 'kept' });
      }
    });
  }

  it('gives each scheduler only the fields that it knows', () => {
    const shape = policy({ queue: 'q', priorityClass: 'p', scheduleTimeoutSeconds: 30 });
    const specFor = (scheduler: string, shape?: Shape) => madeBy(scheduler, shape)['PodGroup/pi'].spec;
    expect(specFor('volcano', shape)).to.deep.equal({ minMember: 3, queue: 'q', priorityClassName: 'p' });
    expect(specFor('volcano')).to.deep.equal({ minMember: 3 });
    expect(specFor('other', shape)).to.deep.equal({ minMember: 3, scheduleTimeoutSeconds: 30 });
    expect(specFor('other')).to.deep.equal({ minMember: 3, scheduleTimeoutSeconds: 0 });
  });

  it("takes Volcano's queue from the policy, else from the annotation", () => {
    const annotations = { 'scheduling.volcano.sh/queue-name': 'annotated' };
    const queueOf = (queue: string) =>
      madeBy('volcano', policy({ queue }), { annotations })['PodGroup/pi'].spec.queue;
    expect([queueOf('asked'), queueOf('')]).to.deep.equal(['asked', 'annotated']);
  });

  it("takes Volcano's priority class from the policy, else the launcher, else the workers", () => {
    const shapes = [
      { ...sized('l', 'w'), ...policy({ priorityClass: 'p' }) },
      sized('l', 'w'),
      sized(undefined, 'w'),
    ];
    const classes = shapes.map((shape) => madeBy('volcano', shape)['PodGroup/pi'].spec.priorityClassName);
    expect(classes).to.deep.equal(['p', 'l', 'w']);
  });

  const asking = (cpu: string) => ({ resources: { requests: { cpu } } });
  const pods: [string, object, string][] = [
    ['sidecars', { initContainers: [{ name: 's', restartPolicy: 'Always', ...asking('2') }] }, '6'],
    [
      'an init container that needs more than the rest',
      { initContainers: [{ name: 'i', ...asking('4') }] },
      '8',
    ],
    ['pod-level requests', asking('5'), '10'],
    ['overhead', { overhead: { cpu: '500m' } }, '3'],
  ];
  for (const [what, pod, cpu] of pods) {
    it(`reserves what the scheduler will, with ${what}`, () => {
      const worker = { template: template(pod, asking('1')) };
      expect(madeBy('volcano', { worker })['PodGroup/pi'].spec.minResources).to.deep.equal({ cpu });
    });
  }

  const waits = { launcherCreationPolicy: 'WaitForWorkersReady' };
  const two = policy({ minAvailable: 2 });
  const sizes: [string, Shape, number | undefined, string | undefined][] = [
    ['every pod, by request or else limit', sized(), 4, '31'],
    ['the launcher first on a tie', { ...sized(), ...two }, 2, '11'],
    ['a launcher that outranks the workers', { ...sized('high'), ...two }, 2, '11'],
    ['workers that outrank the launcher', { ...sized(undefined, 'high'), ...two }, 2, '20'],
    ['a missing priority class as 0', { ...sized(undefined, 'missing'), ...two }, 2, '11'],
    ['no more pods than there are', { ...sized(), ...policy({ minAvailable: 9 }) }, 9, '31'],
    ['nothing for a gang of none', { ...sized(), ...policy({ minAvailable: 0 }) }, undefined, undefined],
    [
      'the resources that the policy gives',
      { ...sized(), ...policy({ minResources: { cpu: '7' } }) },
      4,
      '7',
    ],
    ['only workers when the launcher waits for them', { ...sized(), ...waits }, 3, '30'],
    ['a launcher that has no workers to wait for', { ...sized(), ...waits, worker: null }, 1, '1'],
  ];
  for (const [name, shape, minMember, cpu] of sizes) {
    it(`counts ${name}`, () => {
      const { spec } = madeBy('other', shape)['PodGroup/pi'];
      expect([spec.minMember, spec.minResources]).to.deep.equal([minMember, cpu && { cpu }]);
    });
  }
});

import { parseJson, WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import plugin, { type MPIJob } from '../../src/index.ts';
import { mpiJob, template, type Shape } from '../support/objects.ts';
import { made, type World } from '../support/table.ts';

function refusal(job: MPIJob, world?: World): string {
  try {
    made(job, world);
  } catch (error) {
    expect(error).to.be.instanceOf(WorkloadError).and.include({ reason: 'ValidationError', retry: false });
    return (error as Error).message;
  }
  return expect.fail('the job was accepted');
}

const fieldsIn = (message: string) => message.split('; ').map((fault) => fault.split(': ')[0]);
const LAUNCHER = 'spec.mpiReplicaSpecs[Launcher]';
const WORKER = 'spec.mpiReplicaSpecs[Worker]';

describe('MPIJob validation', () => {
  const cases: [string, Shape, string][] = [
    ['negative slots', { slotsPerWorker: -1 }, 'spec.slotsPerWorker'],
    ['no launcher', { launcher: null }, LAUNCHER],
    ['no roles at all', { mpiReplicaSpecs: undefined }, LAUNCHER],
    ['two launchers', { launcher: { replicas: 2 } }, `${LAUNCHER}.replicas`],
    ['zero launchers', { launcher: { replicas: 0 } }, `${LAUNCHER}.replicas`],
    ['zero workers', { worker: { replicas: 0 } }, `${WORKER}.replicas`],
    ['workers without a count', { worker: { replicas: undefined } }, `${WORKER}.replicas`],
    ['restart policy Always', { launcher: { restartPolicy: 'Always' } }, `${LAUNCHER}.restartPolicy`],
    ['restart policy ExitCode', { worker: { restartPolicy: 'ExitCode' } }, `${WORKER}.restartPolicy`],
    ['no template', { launcher: { template: undefined } }, `${LAUNCHER}.template.spec.containers`],
    [
      'no container',
      { worker: { template: template({ containers: [] }) } },
      `${WORKER}.template.spec.containers`,
    ],
    [
      'an unknown clean-up policy',
      { runPolicy: { cleanPodPolicy: 'Some' } },
      'spec.runPolicy.cleanPodPolicy',
    ],
    ['a negative back-off limit', { runPolicy: { backoffLimit: -1 } }, 'spec.runPolicy.backoffLimit'],
    [
      'a negative TTL',
      { runPolicy: { ttlSecondsAfterFinished: -1 } },
      'spec.runPolicy.ttlSecondsAfterFinished',
    ],
    [
      'a negative deadline of any size',
      { runPolicy: parseJson('{"activeDeadlineSeconds":-9223372036854775807}') },
      'spec.runPolicy.activeDeadlineSeconds',
    ],
    [
      'a negative gang size',
      { runPolicy: { schedulingPolicy: { minAvailable: -1 } } },
      'spec.runPolicy.schedulingPolicy.minAvailable',
    ],
    ['more workers than a hostfile holds', { worker: { replicas: 2 ** 31 - 1 } }, `${WORKER}.replicas`],
  ];
  for (const [name, shape, field] of cases) {
    it(`refuses ${name}`, () => {
      expect(fieldsIn(refusal(mpiJob(shape)))).to.deep.equal([field]);
    });
  }

  it('accepts zeros, empty strings and the largest deadline', () => {
    const limits = parseJson('{"activeDeadlineSeconds":9223372036854775807,"backoffLimit":0}');
    const empty = { sshAuthMountPath: '', launcherCreationPolicy: '', launcher: { restartPolicy: '' } };
    const { spec } = made(mpiJob({ slotsPerWorker: 0, runPolicy: limits, ...empty }))['Job/pi-launcher'];
    expect(JSON.stringify(spec.activeDeadlineSeconds)).to.equal('9223372036854775807');
    expect(spec.backoffLimit).to.equal(0);
    expect(spec.template.spec.restartPolicy).to.equal('OnFailure');
    expect(spec.template.spec.containers[0].volumeMounts[0].mountPath).to.equal('/root/.ssh');
  });

  it('ignores roles that it does not know', () => {
    const job = mpiJob();
    job.spec.mpiReplicaSpecs.Chief = {};
    expect(Object.keys(made(job, { settings: { gangScheduling: 'volcano' } }))).to.have.length(7);
  });

  it("needs the last worker's name to be a DNS-1035 label", () => {
    const name = 'n'.repeat(54);
    expect(made(mpiJob({ worker: { replicas: 10 } }, { name }))).to.have.property(`Pod/${name}-worker-9`);
    for (const job of [
      mpiJob({ worker: { replicas: 11 } }, { name }),
      mpiJob({ worker: null }, { name: `${name}n` }),
      mpiJob({}, { name: '1st' }),
      mpiJob({}, { name: 'a.b' }),
    ]) {
      expect(fieldsIn(refusal(job))).to.deep.equal(['metadata.name']);
    }
  });

  it('names every bad field within the 1024 bytes of an Event', () => {
    const role = { replicas: -1, restartPolicy: 'x'.repeat(5000), template: {} };
    const negatives = { backoffLimit: -1, activeDeadlineSeconds: -1, ttlSecondsAfterFinished: -1 };
    const runPolicy = { ...negatives, cleanPodPolicy: '', schedulingPolicy: { minAvailable: -1 } };
    const message = refusal(
      mpiJob({ slotsPerWorker: -1, launcher: role, worker: role, runPolicy }, { name: 'n'.repeat(253) }),
    );
    expect(fieldsIn(message)).to.have.length(13).and.include('metadata.name');
    expect(Buffer.byteLength(message)).to.be.at.most(1024);
  });

  it('keeps a cluster domain that is no DNS name out of the script', () => {
    const faultyFields = (clusterDomain: string) =>
      [...plugin.validateSettings({ settings: { gangScheduling: '', clusterDomain }, gates: {} })].map(
        ({ field }) => field,
      );
    expect(['my domain', '', 'example.org.'].map(faultyFields)).to.deep.equal([['clusterDomain'], [], []]);
  });

  it('leaves a job to any other manager, even an unnamed one', () => {
    const managers = [undefined, 'kubeflow.org/mpi-operator', 'kueue.x-k8s.io/multikueue', ''];
    const elsewhere = managers.map((managedBy) =>
      plugin.isManagedElsewhere!(mpiJob({ runPolicy: { managedBy } })),
    );
    expect(elsewhere).to.deep.equal([false, false, true, true]);
  });
});

import { expect } from 'chai';
import { jobOf, torch } from '../support/objects.ts';
import { described, findings, withPolicy } from '../support/table.ts';

const SPECS = 'spec.pytorchReplicaSpecs';
const CONTAINERS = `${SPECS}[Worker].template.spec.containers`;
const named = (length: number) => ({ name: 'n'.repeat(length) });
const withSidecars = (length: number) => ({
  pod: { containers: Array.from({ length }, (_, n) => ({ name: n ? `c${n}` : 'pytorch', image: 'a' })) },
});
const withSpecs = (job, field: string, change: (specs) => object) => ({
  ...job,
  spec: { [field]: change(job.spec[field]) },
});

describe('the admission of a job', () => {
  const cases: [string, object, string[]][] = [
    ['a Master and Workers', torch(), []],
    ['Workers with no count', torch({ Worker: { replicas: undefined } }), []],
    ['no replica specs', torch({}), [`Required ${SPECS}`]],
    ['another type', torch({ Worker: 1, Chief: 1 }), [`NotSupported ${SPECS}[Chief]`]],
    ['a type in another case', torch({ WORKER: 1 }), [`NotSupported ${SPECS}[WORKER]`]],
    [
      'a null replica spec',
      withSpecs(torch(), 'pytorchReplicaSpecs', () => ({ Worker: null })),
      [`Required ${CONTAINERS}`],
    ],
    ['no container named pytorch', torch({ Worker: { main: { name: 'main' } } }), [`Required ${CONTAINERS}`]],
    ['no image', torch({ Worker: { main: { image: '' } } }), [`Required ${CONTAINERS}[0].image`]],
    ['two Masters', torch({ Master: 2 }), [`Forbidden ${SPECS}[Master].replicas`]],
    [
      'a Master with no count',
      torch({ Master: { replicas: undefined } }),
      [`Forbidden ${SPECS}[Master].replicas`],
    ],
    ['no Workers', torch({ Worker: 0 }), [`Forbidden ${SPECS}[Worker].replicas`]],
    ['a negative count', torch({ Worker: -1 }), [`Invalid ${SPECS}[Worker].replicas`]],
    ['the largest count', torch({ Worker: 2 ** 31 - 1 }), [`Invalid ${SPECS}`]],
    [
      'an unknown policy',
      torch({ Worker: { restartPolicy: 'Often' } }),
      [`NotSupported ${SPECS}[Worker].restartPolicy`],
    ],
    ['an elastic Master', torch({ Master: 1, elasticPolicy: {} }), [`Required ${SPECS}[Worker]`]],
    [
      'the old count of processes',
      torch({ Worker: 1, elasticPolicy: { nProcPerNode: 2 } }),
      ['Warning spec.elasticPolicy.nProcPerNode'],
    ],
    [
      'both counts of processes',
      torch({ Worker: 1, nprocPerNode: '2', elasticPolicy: { nProcPerNode: 2 } }),
      ['Forbidden spec.elasticPolicy.nProcPerNode'],
    ],
    ['MultiKueue', withPolicy(torch(), { managedBy: 'kueue.x-k8s.io/multikueue' }), []],
    [
      'another manager',
      withPolicy(torch(), { managedBy: 'example.com/x' }),
      ['NotSupported spec.runPolicy.managedBy'],
    ],
    [
      'an unknown clean-up',
      withPolicy(torch(), { cleanPodPolicy: 'none' }),
      ['Warning spec.runPolicy.cleanPodPolicy'],
    ],
    ['a name that starts with a digit', torch({ Worker: 1 }, { name: '1net' }), ['Invalid metadata.name']],
    ['the longest name', torch({ Worker: 10 }, named(54)), []],
    ['a name too long for the last index', torch({ Worker: 11 }, named(54)), ['Invalid metadata.name']],
    [
      'a TFJob with no parameter server and a type of its own',
      jobOf('tfjob', { PS: 0, WORKER: 2, Coordinator: 1 }),
      [],
    ],
    [
      'a TFJob with a type twice',
      jobOf('tfjob', { Worker: 1, WORKER: 1 }),
      ['Duplicate spec.tfReplicaSpecs[WORKER]'],
    ],
    [
      'a TFJob with a Chief and a Master',
      jobOf('tfjob', { Chief: 1, Master: 1 }),
      ['Forbidden spec.tfReplicaSpecs'],
    ],
    [
      'a TFJob with 33 types',
      jobOf('tfjob', Object.fromEntries(Array.from({ length: 33 }, (_, n) => [`T${n}`, 1]))),
      ['Invalid spec.tfReplicaSpecs'],
    ],
    ['a TFJob whose TF_CONFIG no program could get', jobOf('tfjob', { Worker: 5000 }), ['Invalid spec']],
    [
      'variables that are too long to copy into so many containers',
      torch({ Master: withSidecars(40), Worker: 1, nprocPerNode: 'x'.repeat(100_000) }),
      [`Invalid ${SPECS}[Master].template.spec.containers`],
    ],
    ['as many containers with short ones', torch({ Master: withSidecars(40), Worker: 1 }), []],
    ['as many dynamic workers', jobOf('tfjob', { Worker: 5000, enableDynamicWorker: true }), []],
    [
      'an XGBoostJob with no Master',
      jobOf('xgboostjob', { Worker: 1 }),
      ['Required spec.xgbReplicaSpecs[Master]'],
    ],
    [
      'an XGBoostJob with two',
      jobOf('xgboostjob', { Master: 2 }),
      ['Forbidden spec.xgbReplicaSpecs[Master].replicas'],
    ],
    ['a PaddleJob with two Masters', jobOf('paddlejob', { Master: 2, Worker: 1 }), []],
    ['a JAXJob with a Master', jobOf('jaxjob', { Master: 1 }), ['NotSupported spec.jaxReplicaSpecs[Master]']],
  ];
  for (const [title, job, expected] of cases) {
    it(`finds ${expected.join(', ') || 'nothing'} in ${title}`, () => expect(findings(job)).to.eql(expected));
  }

  it('refuses a change of the manager', () => {
    const managed = withPolicy(torch(), { managedBy: 'kueue.x-k8s.io/multikueue' });
    expect(findings(managed, torch())).to.eql(['Invalid spec.runPolicy.managedBy']);
    expect(findings(torch(), managed)).to.eql(['Invalid spec.runPolicy.managedBy']);
    expect(findings(managed, managed)).to.eql([]);
  });

  it('lets the default manager be spelled out, or left out', () => {
    const spelled = withPolicy(torch(), { managedBy: 'kubeflow.org/training-operator' });
    expect([findings(spelled, torch()), findings(torch(), spelled)]).to.eql([[], []]);
  });

  it('lets a job with an old fault be suspended, and refuses a new one', () => {
    const old = torch({ Worker: 0 });
    expect(findings(withPolicy(old, { suspend: true }), old)).to.eql([]);
    expect(findings(torch({ Worker: 0, Master: 2 }), old)).to.eql([`Forbidden ${SPECS}[Master].replicas`]);
  });
});

describe('a job that no webhook saw', () => {
  it('is blocked, with the field and the cause, if it cannot run', () => {
    expect(() => described(torch({ Worker: { main: { name: 'main' } } })))
      .to.throw(`${CONTAINERS}: needs a container named pytorch`)
      .with.property('reason', 'PyTorchJobFailedValidation');
  });

  it('runs with what only admission refuses, as after a scale to zero', () => {
    const names = described(torch({ MASTER: { replicas: undefined }, Worker: 0 })).map(({ name }) => name);
    expect(names).to.eql(['net-master-0', 'net-master-0']);
  });
});

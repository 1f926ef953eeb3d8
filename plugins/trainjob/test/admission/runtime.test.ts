import { admissionContext } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { initializerJob, job, mpiJobs, runtime, trainerJob } from '../support/fixtures.ts';
import { faultsIn, warningsIn } from '../support/table.ts';

const JOB = 'spec.template.spec.replicatedJobs[0]';
const CONTAINERS = `${JOB}.template.spec.template.spec.containers`;

for (const {
  kind: { kind },
  admission,
} of plugin.companions) {
  const judged = (options, previous?) => [
    ...admission.validate(runtime({ kind, ...options }), admissionContext(plugin, { previous })),
  ];

  describe(`a ${kind}`, () => {
    for (const [what, options, fields] of [
      ['two replicas of the trainer job', { jobs: [trainerJob({ replicas: 2 })] }, [`${JOB}.replicas`]],
      [
        'no container named node in the trainer job',
        { jobs: [trainerJob({ container: { name: 'x' } })] },
        [CONTAINERS],
      ],
      [
        'a misnamed dataset initializer',
        { jobs: [initializerJob('dataset-initializer', { name: 'x' })] },
        [CONTAINERS],
      ],
      [
        'no replica of the model initializer',
        { jobs: [{ ...initializerJob('model-initializer'), replicas: 0 }] },
        [`${JOB}.replicas`],
      ],
      [
        'any shape of another job',
        { jobs: [job('a', { ancestor: 'constructor', replicas: 2, container: { name: 'x' } })] },
        [],
      ],
      ['no MPI slots', { mlPolicy: { mpi: { numProcPerNode: 0 } } }, ['spec.mlPolicy.mpi.numProcPerNode']],
    ]) {
      it(`is ${fields.length > 0 ? 'denied' : 'admitted'} with ${what}, when created or updated`, () => {
        expect(faultsIn(judged(options))).to.eql(fields);
        expect(faultsIn(judged(options, runtime({ kind })))).to.eql(fields);
      });
    }

    it('gets a warning for several MPI launchers', () => {
      const sized = (numNodes) => warningsIn(judged({ mlPolicy: { numNodes, mpi: {} }, jobs: mpiJobs() }));
      expect([sized(1).length, sized(2).length]).to.eql([0, 1]);
    });

    it('gets a warning for both gang schedulers, and is admitted', () => {
      const both = judged({ podGroupPolicy: { coscheduling: {}, volcano: {} } });
      expect(both.map(({ type, field }) => [type, field])).to.eql([['Warning', 'spec.podGroupPolicy']]);
      for (const one of ['coscheduling', 'volcano'])
        expect(judged({ podGroupPolicy: { [one]: {} } })).to.eql([]);
    });

    const warns = kind === 'ClusterTrainingRuntime';
    it(`gets ${warns ? 'a' : 'no'} warning when created as deprecated`, () => {
      const metadata = { labels: { 'trainer.kubeflow.org/support': 'deprecated' } };
      expect(warningsIn(judged({ metadata }))).to.have.length(warns ? 1 : 0);
    });
  });
}

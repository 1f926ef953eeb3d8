import { expect } from 'chai';
import { containerIn, envOf, job, podIn, RANK, runtime, trainerJob, variable } from '../support/fixtures.ts';
import { denied, jobSetOf } from '../support/table.ts';

const torch = (container?, others = {}) =>
  runtime({ mlPolicy: { torch: {} }, jobs: [trainerJob({ container })], ...others });
const PET = [
  ['PET_NNODES', '1'],
  ['PET_NPROC_PER_NODE', '1'],
  ['PET_NODE_RANK', RANK],
  ['PET_MASTER_ADDR', 'tj-node-0-0.tj'],
  ['PET_MASTER_PORT', '29500'],
];

describe('the torch policy', () => {
  it('sets its variables and port even when the TrainJob has no trainer', () => {
    const container = containerIn(jobSetOf({}, torch()));
    expect(envOf(container)).to.eql(PET);
    expect(container.ports).to.eql([{ containerPort: 29500 }]);
  });

  it("puts the trainer's variables first, and counts its nodes", () => {
    const trainer = { numNodes: 3, env: [{ name: 'MINE', value: 'x' }] };
    const env = envOf(containerIn(jobSetOf({ trainer }, torch())));
    expect(env).to.eql([['MINE', 'x'], ['PET_NNODES', '3'], ...PET.slice(1)]);
  });

  it("addresses the head by the trainer job's name and the subdomain", () => {
    const base = torch(
      {},
      { jobs: [job('work', { ancestor: 'trainer' })], jobSet: { network: { subdomain: 'net' } } },
    );
    expect(variable(containerIn(jobSetOf({}, base), 'work'), 'PET_MASTER_ADDR')).to.equal('tj-work-0-0.net');
  });

  it('matches ports by number and protocol', () => {
    const portsWith = (ports) => containerIn(jobSetOf({}, torch({ ports }))).ports;
    const others = [{ containerPort: 80 }, { containerPort: 81 }, { containerPort: 29500, protocol: 'UDP' }];
    const own = [{ name: 'mine', containerPort: 29500, protocol: 'TCP' }];
    expect(portsWith(others)).to.eql([...others, { containerPort: 29500 }]);
    expect(portsWith(own)).to.eql(own);
  });

  for (const [what, resources, trainer, expected] of [
    ['as many as the TrainJob says', { limits: { 'a.io/gpu': 8 } }, { numProcPerNode: 3 }, '3'],
    ['one for each GPU', { limits: { 'a.io/gpu': 1, cpu: 8 } }, {}, 'auto'],
    ['one for each GPU, whatever its case', { requests: { 'a.io/vGPU-core': 1 } }, {}, 'auto'],
    ['one for each requested CPU, rounded up', { requests: { cpu: '2100m' }, limits: { cpu: 8 } }, {}, '3'],
    ['one for each CPU of the limit without a request', { limits: { cpu: 8, 'a.io/gpu': 0 } }, {}, '8'],
    [
      "one for each GPU of the runtime's claim",
      { claims: [{ name: 'gpu' }], limits: { cpu: 64 } },
      {},
      'auto',
    ],
    [
      "one for each GPU of the TrainJob's claim",
      { limits: { cpu: 64 } },
      { resourcesPerNode: { claims: [{ name: 'gpu' }] } },
      'auto',
    ],
    [
      'as many as the TrainJob says, despite a claim',
      { claims: [{ name: 'nic' }] },
      { numProcPerNode: 3 },
      '3',
    ],
    [
      "by the TrainJob's resources",
      { limits: { cpu: 8 } },
      { resourcesPerNode: { limits: { cpu: 2 } } },
      '2',
    ],
    [
      "by the runtime's GPUs when only memory is overridden",
      { limits: { 'a.io/gpu': 2 } },
      { resourcesPerNode: { limits: { memory: '1Gi' } } },
      'auto',
    ],
  ]) {
    it(`starts processes: ${what}`, () => {
      const container = containerIn(jobSetOf({ trainer }, torch({ resources })));
      expect(variable(container, 'PET_NPROC_PER_NODE')).to.equal(expected);
    });
  }

  it('denies each of its variables in trainer.env', () => {
    for (const [name] of PET)
      expect(denied({ trainer: { env: [{ name }] } }, torch())).to.eql(['spec.trainer.env']);
    expect(denied({ trainer: { env: [{ name: 'PET_OTHER' }] } }, torch())).to.eql([]);
  });

  describe('with further containers to inject into', () => {
    const injecting = (...containerNames) =>
      runtime({
        name: 'torchtune-llama3.2-1b',
        mlPolicy: { torch: { envInjection: { targets: [{ jobName: 'side', containerNames }] } } },
        jobs: [
          trainerJob(),
          job('side', { container: { name: 'a' }, pod: { initContainers: [{ name: 'b' }, { name: 'c' }] } }),
        ],
      });

    for (const [when, trainer] of [
      ['without a trainer', undefined],
      ['under torchtune', { command: ['tune', 'run'] }],
    ]) {
      it(`gives them all five variables and no port, ${when}`, () => {
        const { containers, initContainers } = podIn(jobSetOf({ trainer }, injecting('a', 'b')), 'side');
        expect([...containers, ...initContainers].map(envOf)).to.eql([PET, PET, []]);
        expect(containers[0]).not.to.have.property('ports');
      });
    }

    it('denies, and does not build, a TrainJob when one is missing', () => {
      expect(denied({}, injecting('a', 'typo'))).to.eql(['spec.runtimeRef']);
      expect(() => jobSetOf({}, injecting('typo'))).to.throw('"typo" of job "side"');
    });
  });
});

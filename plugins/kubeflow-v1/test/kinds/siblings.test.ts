import { expect } from 'chai';
import { jobOf } from '../support/objects.ts';
import { envOf, made } from '../support/table.ts';

describe('the TF_CONFIG of a TFJob', () => {
  const configOf = (shape, replica, world?) =>
    JSON.parse(envOf(jobOf('tfjob', shape), replica, world).TF_CONFIG ?? 'null');
  const address = (replica: string) => `net-${replica}.lab.svc:2222`;

  it('lists the whole cluster, each type with its own port', () => {
    const PS = { main: { ports: [{ name: 'tfjob-port', containerPort: 9 }] } };
    expect(configOf({ Worker: 2, PS, Chief: 1 }, 'worker-1')).to.eql({
      cluster: {
        chief: [address('chief-0')],
        ps: ['net-ps-0.lab.svc:9'],
        worker: [address('worker-0'), address('worker-1')],
      },
      task: { type: 'worker', index: 1 },
      environment: 'cloud',
    });
  });

  it('is absent from a job of one pod, and from sidecars', () => {
    expect(configOf({ Worker: 1 }, 'worker-0')).to.equal(null);
    const containers = ['sidecar', 'tensorflow'].map((name) => ({ name, image: name }));
    const { spec } = made(jobOf('tfjob', { Worker: { replicas: 2, pod: { containers } } }))[
      'Pod/net-worker-0'
    ];
    expect(spec.containers.map(({ env }) => env?.length)).to.eql([undefined, 1]);
  });

  it("has the cluster's domain", () => {
    const { cluster } = configOf({ Worker: 2 }, 'worker-0', { settings: { clusterDomain: 'example.org' } });
    expect(cluster.worker[0]).to.equal('net-worker-0.lab.svc.example.org:2222');
  });

  it('is sparse for dynamic workers', () => {
    const shape = { Worker: 3, PS: 2, enableDynamicWorker: true };
    expect(configOf(shape, 'worker-2')).to.eql({
      cluster: { worker: { 2: address('worker-2') }, ps: [address('ps-0'), address('ps-1')] },
      task: { type: 'worker', index: 2 },
    });
    expect(configOf(shape, 'ps-1').cluster).to.eql({ worker: {}, ps: [address('ps-1')] });
  });
});

describe('the variables of the other kinds', () => {
  const master = { MASTER_PORT: '9999', MASTER_ADDR: 'net-master-0' };
  const paddle = { PADDLE_JOB_ID: 'net', PADDLE_NNODES: '2' };
  const head = {
    POD_IP_DUMMY: { fieldRef: { fieldPath: 'status.podIP' } },
    PADDLE_MASTER: '$(POD_IP_DUMMY):36543',
  };
  const cases = [
    ['xgboostjob', { Master: 1 }, 'master-0', { ...master, WORLD_SIZE: '1', RANK: '0' }],
    [
      'xgboostjob',
      { Master: 1, Worker: 2 },
      'worker-1',
      {
        ...master,
        WORLD_SIZE: '3',
        RANK: '2',
        WORKER_PORT: '9999',
        WORKER_ADDRS: 'net-worker-0,net-worker-1',
      },
    ],
    ['paddlejob', { Worker: 2 }, 'worker-0', { ...paddle, ...head }],
    ['paddlejob', { Worker: 2 }, 'worker-1', { ...paddle, PADDLE_MASTER: 'net-worker-0:36543' }],
    ['paddlejob', { Master: 1, Worker: 1 }, 'master-0', { ...paddle, ...head, PADDLE_SERVER_NUM: '1' }],
    [
      'paddlejob',
      { Master: 1, Worker: 1 },
      'worker-0',
      { ...paddle, PADDLE_MASTER: 'net-master-0:36543', PADDLE_TRAINER_NUM: '1' },
    ],
    [
      'jaxjob',
      { Worker: 2 },
      'worker-1',
      { COORDINATOR_PORT: '6666', COORDINATOR_ADDRESS: 'net-worker-0', NUM_PROCESSES: '2', PROCESS_ID: '1' },
    ],
  ];
  for (const [kind, shape, replica, expected] of cases) {
    it(`reach ${replica} of a ${kind} of ${JSON.stringify(shape)}`, () => {
      expect(envOf(jobOf(kind, shape), replica)).to.eql({ PYTHONUNBUFFERED: '1', ...expected });
    });
  }
});

import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import { pytorchjob } from '../../src/index.ts';
import { stored, torch } from '../support/objects.ts';
import { described, envOf, made } from '../support/table.ts';

describe('the variables of a PyTorchJob', () => {
  it('give each pod the Master and its rank', () => {
    const job = torch({
      Master: { main: { ports: [{ name: 'pytorchjob-port', containerPort: 9 }] } },
      Worker: 2,
    });
    expect(Object.entries(envOf(job, 'worker-1'))).to.eql(
      Object.entries({
        PYTHONUNBUFFERED: '1',
        MASTER_PORT: '9',
        PET_MASTER_PORT: '9',
        MASTER_ADDR: 'net-master-0',
        PET_MASTER_ADDR: 'net-master-0',
        WORLD_SIZE: '3',
        RANK: '2',
        PET_NODE_RANK: '2',
        PET_NPROC_PER_NODE: 'auto',
        PET_NNODES: '3',
      }),
    );
    expect(envOf(job, 'master-0')).to.include({ RANK: '0', PET_NODE_RANK: '0' });
  });

  for (const [nprocPerNode, size] of [
    ['4', '12'],
    ['gpu', '3'],
    ['1.5', '3'],
  ]) {
    it(`make a world of ${size} from three pods of ${nprocPerNode} processes`, () => {
      expect(envOf(torch({ Master: 1, Worker: 2, nprocPerNode }), 'master-0')).to.include({
        WORLD_SIZE: size,
        PET_NPROC_PER_NODE: nprocPerNode,
      });
    });
  }

  it('give Workers alone no address', () => {
    expect(envOf(torch({ Worker: 2 }), 'worker-0')).to.eql({
      PYTHONUNBUFFERED: '1',
      PET_NPROC_PER_NODE: 'auto',
      PET_NNODES: '2',
    });
  });

  const plain = {
    PYTHONUNBUFFERED: '1',
    PET_NPROC_PER_NODE: 'auto',
    PET_RDZV_ENDPOINT: 'net-worker-0:23456',
    PET_RDZV_BACKEND: 'c10d',
    PET_NNODES: '2:2',
  };
  const policies: [object, object][] = [
    [{ rdzvConf: [], standalone: false }, {}],
    [{ minReplicas: 1 }, { PET_NNODES: '1:1' }],
    [{ maxReplicas: 5 }, { PET_NNODES: '5:5' }],
    [
      { minReplicas: 1, maxReplicas: 5, maxRestarts: 0 },
      { PET_NNODES: '1:5', PET_MAX_RESTARTS: '0' },
    ],
    [
      { rdzvBackend: 'etcd', rdzvHost: 'etcd', rdzvPort: 2379, rdzvId: 'a' },
      { PET_RDZV_BACKEND: 'etcd', PET_RDZV_ENDPOINT: 'etcd:2379', PET_RDZV_ID: 'a' },
    ],
    [{ rdzvConf: [{ key: 'a', value: '1' }, { key: 'b' }] }, { PET_RDZV_CONF: 'a=1,b=' }],
    [
      { nProcPerNode: 8, standalone: true },
      { PET_NPROC_PER_NODE: '8', PET_STANDALONE: '' },
    ],
  ];
  for (const [elasticPolicy, expected] of policies) {
    it(`follow the elastic policy ${JSON.stringify(elasticPolicy)}`, () => {
      expect(envOf(torch({ Worker: 2, elasticPolicy }), 'worker-1')).to.eql({ ...plain, ...expected });
    });
  }

  it("come after the user's in every container, and reach no init container", () => {
    const containers = ['sidecar', 'pytorch'].map((name) => ({
      name,
      image: name,
      env: [{ name: 'RANK', value: 'mine' }],
    }));
    const { spec } = made(torch({ Master: { pod: { containers, initContainers: [{ name: 'first' }] } } }))[
      'Pod/net-master-0'
    ];
    const ranks = spec.containers.map(({ env }) =>
      env.filter(({ name }) => name === 'RANK').map(({ value }) => value),
    );
    expect(ranks).to.eql([
      ['mine', '0'],
      ['mine', '0'],
    ]);
    expect([spec.initContainers, spec.containers[0].ports]).to.eql([[{ name: 'first' }], undefined]);
  });
});

describe('the init container of a PyTorchJob', () => {
  const initOf = (settings = {}, job = torch()) =>
    made(job, { settings })['Pod/net-worker-0'].spec.initContainers;

  it('comes last, and only in Workers that have a Master', () => {
    const job = torch({ Master: 1, Worker: { pod: { initContainers: [{ name: 'mine', image: 'data' }] } } });
    expect(initOf({ initContainerImage: 'mirror/alpine' }, job).map(({ image }) => image)).to.eql([
      'data',
      'mirror/alpine',
    ]);
    expect([initOf({}, torch({ Worker: 1 })), initOf({ initContainers: [] })]).to.eql([undefined, undefined]);
  });

  for (const [answersAt, status, tries] of [
    [1, 0, 1],
    [3, 0, 3],
    [4, 1, 3],
  ]) {
    it(`exits with ${status} after ${tries} of 3 tries if the name resolves at try ${answersAt}`, () => {
      const [shell, flag, script, ...args] = initOf({ initContainerMaxTries: 3 })[0].command;
      const stand = `sleep() { :; }; nslookup() { echo "asked $1"; [ $((asked += 1)) -ge ${answersAt} ]; }; `;
      const result = spawnSync(shell, [flag, stand + script, ...args], { encoding: 'utf8' });
      expect([result.status, result.stdout.match(/asked net-master-0$/gm).length]).to.eql([status, tries]);
    });
  }

  it("can be an administrator's own", () => {
    const initContainers = [
      { name: 'wait', image: '{{ .InitContainerImage }}', args: ['{{.MasterAddr}}:{{.MaxTries}}'] },
    ];
    expect(initOf({ initContainers, initContainerImage: 'a"$&' })).to.eql([
      { name: 'wait', image: 'a"$&', args: ['net-master-0:100'] },
    ]);
  });

  const faults: [object, string[]][] = [
    [{}, []],
    [{ initContainerImage: '' }, ['initContainerImage']],
    [{ initContainerMaxTries: 0 }, ['initContainerMaxTries']],
    [{ initContainers: [null] }, ['initContainers']],
    [{ initContainers: [{ name: 'a', image: '{{.Image}}' }] }, ['initContainers']],
  ];
  for (const [given, fields] of faults) {
    it(`has ${fields.length} faults in the settings ${JSON.stringify(given)}`, () => {
      const found = pytorchjob.validateSettings({
        settings: { ...pytorchjob.settings, ...given },
        gates: {},
      });
      expect([...found].map(({ field }) => field)).to.eql(fields);
    });
  }
});

describe('the autoscaler of a PyTorchJob', () => {
  const elastic = (metrics?: object[]) =>
    torch({ Worker: 2, elasticPolicy: { minReplicas: 1, maxReplicas: 4, metrics } });
  const KEY = 'HorizontalPodAutoscaler/net';

  it('targets the job, with its bounds and metrics', () => {
    const scaleTargetRef = { apiVersion: 'kubeflow.org/v1', kind: 'PyTorchJob', name: 'net' };
    const spec = { scaleTargetRef, minReplicas: 1, maxReplicas: 4 };
    expect(made(elastic([{ type: 'Resource' }]))[KEY].spec).to.eql({
      ...spec,
      metrics: [{ type: 'Resource' }],
    });
    expect(made(elastic([]))[KEY].spec).to.eql(spec);
  });

  it('is not made without metrics, and stays as it is when they are removed', () => {
    expect(made(elastic())).not.to.have.property(KEY);
    const children = [stored('autoscaling/v2', 'HorizontalPodAutoscaler', 'net')];
    expect(described(elastic(), { children }).at(-1))
      .to.include({ name: 'net', held: true })
      .and.not.have.property('keptInStep');
  });
});

import { expect } from 'chai';
import { containerOf, program, render } from '../support/fixtures.ts';

const IMAGES = 'us-docker.pkg.dev/cloud-tpu-v2-images/pathways';
const SCRATCH = '--gcs_scratch_location=gs://bucket/tmp';
const MANAGER = '--resource_manager_address=$(PATHWAYS_HEAD):29001';
const METRICS = '--enable_metrics_collection=true';

const field = (name, fieldPath) => ({ name, valueFrom: { fieldRef: { fieldPath } } });
const label = (name, key) => field(name, `metadata.labels['jobset.sigs.k8s.io/${key}']`);
const annotation = (name, key) => field(name, `metadata.annotations['jobset.sigs.k8s.io/${key}']`);
const ports = (...numbers) => numbers.map((containerPort) => ({ containerPort }));

const PROXY_ENV = [
  label('PATHWAYS_HEAD', 'coordinator'),
  { name: 'JAX_PLATFORMS', value: 'proxy' },
  { name: 'XCLOUD_ENVIRONMENT', value: 'GCP' },
  { name: 'JAX_BACKEND_TARGET', value: 'grpc://$(PATHWAYS_HEAD):29000' },
];

function programs(overrides = {}) {
  const { head, worker } = render(overrides);
  return {
    pathways_server: containerOf(head, 'pathways-rm'),
    proxy_server: containerOf(head, 'pathways-proxy'),
    worker: containerOf(worker, 'pathways-worker'),
  };
}

describe('PathwaysJob containers', () => {
  const headless = { controller: { template: undefined } };

  it('describes the resource manager', () => {
    expect(programs(headless).pathways_server).to.eql({
      name: 'pathways-rm',
      image: `${IMAGES}/server:latest`,
      imagePullPolicy: 'Always',
      args: [
        '--server_port=29001',
        SCRATCH,
        '--node_type=resource_manager',
        '--instance_count=2',
        '--instance_type=tpuv4:2x2x2',
      ],
      env: [
        annotation('REPLICATED_JOB_NAME', 'replicatedjob-name'),
        annotation('JOBSET_NAME', 'jobset-name'),
        label('HOST_ADDRESS', 'coordinator'),
        { name: 'TPU_SKIP_MDS_QUERY', value: 'true' },
      ],
      ports: ports(29001, 29002),
      resources: { limits: { cpu: '8', memory: '32G' } },
    });
  });

  it('describes the proxy', () => {
    expect(programs(headless).proxy_server).to.eql({
      name: 'pathways-proxy',
      image: `${IMAGES}/proxy_server:latest`,
      imagePullPolicy: 'Always',
      args: ['--server_port=29000', MANAGER, SCRATCH],
      env: [label('PATHWAYS_HEAD', 'coordinator')],
      ports: ports(29000),
      resources: { limits: { cpu: '16', memory: '100G' } },
    });
  });

  it('describes the worker', () => {
    expect(programs().worker).to.eql({
      name: 'pathways-worker',
      image: `${IMAGES}/server:latest`,
      imagePullPolicy: 'Always',
      args: ['--server_port=29005', MANAGER, SCRATCH],
      env: [
        { name: 'TPU_MIN_LOG_LEVEL', value: '0' },
        { name: 'TF_CPP_MIN_LOG_LEVEL', value: '0' },
        { name: 'XCLOUD_ENVIRONMENT', value: 'GCP' },
        { name: 'MEGASCALE_GRPC_ENABLE_XOR_TRACER', value: 'false' },
        label('MEGASCALE_NUM_SLICES', 'replicatedjob-replicas'),
        annotation('JOBSET_NAME', 'jobset-name'),
        annotation('REPLICATED_JOB_NAME', 'replicatedjob-name'),
        label('MEGASCALE_SLICE_ID', 'job-index'),
        label('PATHWAYS_HEAD', 'coordinator'),
        label('MEGASCALE_COORDINATOR_ADDRESS', 'coordinator'),
      ],
      ports: ports(29005, 29006, 8471, 8080),
      resources: { limits: { 'google.com/tpu': '4' } },
      volumeMounts: [{ name: 'shared-tmp', mountPath: '/tmp' }],
    });
  });

  it('tags images with the Pathways version, or latest when it is empty', () => {
    const images = (pathwaysVersion) =>
      Object.values(programs({ pathwaysVersion })).map(({ image }) => image);
    expect(images('v7')).to.eql([`${IMAGES}/server:v7`, `${IMAGES}/proxy_server:v7`, `${IMAGES}/server:v7`]);
    expect(images('')[0]).to.equal(`${IMAGES}/server:latest`);
  });

  it('passes the scratch flag even without a directory', () => {
    for (const { args } of Object.values(programs({ pathwaysDir: undefined }))) {
      expect(args).to.include('--gcs_scratch_location=');
    }
  });

  it('puts the elastic flag after custom flags, and only above zero', () => {
    const customComponents = [{ componentType: 'proxy_server', customFlags: ['--mine'] }];
    const args = (elasticSlices) =>
      programs({ customComponents, controller: { elasticSlices } }).proxy_server.args;
    expect(args(1).slice(-2)).to.eql(['--mine', '--num_elastic_slices=1']);
    expect(args(0).at(-1)).to.equal('--mine');
    expect(args(-1).at(-1)).to.equal('--mine');
  });

  for (const componentType of ['pathways_server', 'proxy_server', 'worker']) {
    it(`gives custom image, flags and variables to ${componentType} alone`, () => {
      const controller = { enableMetricsCollection: true };
      const plain = programs({ controller });
      const customFlags = ['--a=1; $(reboot)', '--b'];
      const customEnv = [{ name: 'MINE', value: '1' }];
      const customComponents = [{ componentType, image: 'mine:1', customFlags, customEnv }];
      expect(programs({ controller, customComponents })).to.eql({
        ...plain,
        [componentType]: {
          ...plain[componentType],
          image: 'mine:1',
          args: [...programs()[componentType].args, METRICS, ...customFlags],
          env: [...plain[componentType].env, ...customEnv],
        },
      });
    });
  }

  it('keeps the default image when the custom one is empty', () => {
    expect(programs({ customComponents: [{ componentType: 'worker', image: '' }] })).to.eql(programs());
  });

  it('lets the last custom variable of a name replace a generated one', () => {
    const customEnv = ['1', '2'].map((value) => ({ name: 'TPU_MIN_LOG_LEVEL', value }));
    const { env } = programs({ customComponents: [{ componentType: 'worker', customEnv }] }).worker;
    expect(env).to.eql([...programs().worker.env.slice(1), customEnv[1]]);
  });

  describe('of the user', () => {
    const containersOf = (containers, mainContainerName) =>
      render({ controller: { mainContainerName, template: { spec: { containers } } } }).head.spec.containers;
    const own = { name: 'OWN', value: '1' };

    it('connects only the main container to the proxy', () => {
      const trainer = { name: 'trainer', image: 'trainer:1', env: [own] };
      expect(containersOf([program, trainer], 'trainer')).to.eql([
        program,
        { ...trainer, env: [own, ...PROXY_ENV] },
      ]);
    });

    it('connects none when no name matches', () => {
      expect(containersOf([program], 'other')).to.eql([program]);
    });

    it("replaces the main container's own value of a generated variable", () => {
      const env = [{ name: 'JAX_BACKEND_TARGET', value: 'grpc://elsewhere' }, own];
      expect(containersOf([{ ...program, env }])[0].env).to.eql([own, ...PROXY_ENV]);
    });
  });

  describe('for colocated Python', () => {
    const sidecarsOf = (custom) =>
      render({ customComponents: [{ componentType: 'colocated_python_sidecar', ...custom }] }).worker.spec
        .initContainers;
    const sidecar = {
      name: 'colocated-python-sidecar',
      image: 'python:1',
      imagePullPolicy: 'Always',
      restartPolicy: 'Always',
      env: [{ name: 'GRPC_SERVER_ADDRESS', value: "'0.0.0.0:50051'" }],
      ports: ports(50051),
      volumeMounts: [{ name: 'shared-tmp', mountPath: '/tmp' }],
    };

    it('adds a sidecar to each worker', () => {
      expect(sidecarsOf({ image: 'python:1' })).to.eql([sidecar]);
    });

    it('gives the sidecar its custom flags and variables', () => {
      const customEnv = [{ name: 'MINE', value: '1' }];
      expect(sidecarsOf({ image: 'python:1', customFlags: ['--a'], customEnv })).to.eql([
        { ...sidecar, args: ['--a'], env: [...sidecar.env, ...customEnv] },
      ]);
    });

    it('adds no sidecar without an image', () => {
      expect(sidecarsOf({ customFlags: ['--a'] })).to.equal(undefined);
    });
  });
});

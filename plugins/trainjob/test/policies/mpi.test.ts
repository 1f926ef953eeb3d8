import { createPrivateKey } from 'node:crypto';
import { WorkloadError } from '@coxswain/sdk';
import { expect } from 'chai';
import {
  containerIn,
  envOf,
  job,
  jobIn,
  mpiJobs,
  podIn,
  runtime,
  trainerJob,
  variable,
} from '../support/fixtures.ts';
import { denied, jobSetOf, render } from '../support/table.ts';

const mpi = (options = {}, others = {}) =>
  runtime({ mlPolicy: { mpi: options }, jobs: mpiJobs(), ...others });
const asNode = mpi({ runLauncherAsNode: true });
const hostfileOf = (...args) => render(...args)['ConfigMap/tj-mpi-hostfile'].data.hostfile;
const countIn = (jobSet, name) => jobIn(jobSet, name).template.spec.parallelism;
const OMPI = [
  ['OMPI_MCA_orte_default_hostfile', '/etc/mpi/hostfile'],
  ['OMPI_MCA_orte_keep_fqdn_hostnames', 'true'],
  ['OMPI_MCA_orte_set_default_slots', '1'],
  ['OMPI_MCA_plm_rsh_args', '-o ConnectionAttempts=10'],
];

describe('the MPI policy', () => {
  for (const [what, base, numNodes, workers, hosts] of [
    ['workers alone', mpi(), 2, 2, ['node-0-0', 'node-0-1']],
    ['a launcher that trains', asNode, 3, 2, ['launcher-0-0', 'node-0-0', 'node-0-1']],
    ['a launcher that trains alone', asNode, 1, 0, ['launcher-0-0']],
    ["the runtime's size", asNode, undefined, 1, ['launcher-0-0', 'node-0-0']],
  ]) {
    it(`sizes the jobs and lists the hosts for ${what}`, () => {
      const built = jobSetOf({ trainer: { numNodes } }, base);
      expect([countIn(built, 'launcher'), countIn(built, 'node')]).to.eql([1, workers]);
      expect(hostfileOf({ trainer: { numNodes } }, base)).to.equal(
        hosts.map((host) => `tj-${host}.tj slots=1\n`).join(''),
      );
    });
  }

  it('keeps the one pod of a runtime that has no launcher', () => {
    const base = mpi({ runLauncherAsNode: true }, { jobs: [trainerJob()] });
    expect(countIn(jobSetOf({ trainer: { numNodes: 1 } }, base), 'node')).to.equal(1);
  });

  it("sizes the launcher by the runtime's numNodes, as Kueue expects", () => {
    const base = runtime({ mlPolicy: { numNodes: 3, mpi: {} }, jobs: mpiJobs() });
    expect(countIn(jobSetOf({ trainer: { numNodes: 2 } }, base), 'launcher')).to.equal(3);
  });

  it('lists every replica, under the subdomain', () => {
    const base = mpi({}, { jobs: [job('node', { replicas: 2 })], jobSet: { network: { subdomain: 'net' } } });
    expect(hostfileOf({}, base)).to.equal('tj-node-0-0.net slots=1\ntj-node-1-0.net slots=1\n');
  });

  it('lists the hosts and slots of the JobSet that exists, though ours would differ', () => {
    const existing = jobSetOf({ trainer: { numNodes: 2, numProcPerNode: 4 } }, asNode);
    const hostfile = hostfileOf({ trainer: { numNodes: 1 } }, asNode, { children: [existing] });
    expect(hostfile).to.equal('tj-launcher-0-0.tj slots=4\ntj-node-0-0.tj slots=4\n');
  });

  const resourcesPerNode = { limits: { 'nvidia.com/gpu': '4' } };
  for (const [what, options, trainer, slots] of [
    ['the TrainJob', { numProcPerNode: 2 }, { resourcesPerNode, numProcPerNode: 3 }, '3'],
    ['the policy', { numProcPerNode: 2 }, { resourcesPerNode }, '2'],
    ['the GPUs when the policy says 1', { numProcPerNode: 1 }, { resourcesPerNode }, '4'],
  ]) {
    it(`takes the slots from ${what}`, () => {
      const launcher = containerIn(jobSetOf({ trainer }, mpi(options)), 'launcher');
      expect(variable(launcher, 'OMPI_MCA_orte_set_default_slots')).to.equal(slots);
      expect(hostfileOf({ trainer }, mpi(options))).to.equal(`tj-node-0-0.tj slots=${slots}\n`);
    });
  }

  it('gives the workers resources and variables only when the launcher is one of them', () => {
    const trainer = { resourcesPerNode, image: 'mine', env: [{ name: 'MINE', value: 'x' }] };
    const [alone, together] = [mpi(), asNode].map((base) => containerIn(jobSetOf({ trainer }, base)));
    expect(alone).not.to.have.any.keys('env', 'resources');
    expect(together).to.deep.include({ image: 'runtime', env: trainer.env, resources: resourcesPerNode });
  });

  it('mounts the keys in both jobs, and gives the launcher the hostfile and its variables', () => {
    const built = jobSetOf(
      { trainer: { env: [{ name: 'MINE', value: 'x' }] } },
      mpi({ sshAuthMountPath: '/keys' }),
    );
    const items = [
      { key: 'ssh-privatekey', path: 'id_rsa', mode: 0o640 },
      { key: 'ssh-publickey', path: 'id_rsa.pub', mode: 0o644 },
      { key: 'ssh-publickey', path: 'authorized_keys', mode: 0o644 },
    ];
    const keys = {
      name: 'mpi-ssh-auth',
      secret: { secretName: 'tj-mpi-ssh-auth', defaultMode: 0o400, items },
    };
    const configMap = {
      name: 'tj-mpi-hostfile',
      items: [{ key: 'hostfile', path: 'hostfile', mode: 0o444 }],
    };
    const keysMount = { name: 'mpi-ssh-auth', mountPath: '/keys' };
    const launcher = containerIn(built, 'launcher');
    expect(podIn(built).volumes).to.eql([keys]);
    expect(containerIn(built).volumeMounts).to.eql([keysMount]);
    expect(podIn(built, 'launcher').volumes).to.eql([keys, { name: 'mpi-hostfile', configMap }]);
    expect(launcher.volumeMounts).to.eql([keysMount, { name: 'mpi-hostfile', mountPath: '/etc/mpi' }]);
    expect(envOf(launcher)).to.eql([...OMPI, ['MINE', 'x']]);
    expect(launcher).not.to.have.property('ports');
  });

  it('makes an immutable Secret with a P-521 key pair', () => {
    const secret = render({}, mpi())['Secret/tj-mpi-ssh-auth'];
    expect(secret).to.include({ type: 'kubernetes.io/ssh-auth', immutable: true });
    expect(createPrivateKey(atob(secret.data['ssh-privatekey'])).asymmetricKeyDetails.namedCurve).to.equal(
      'secp521r1',
    );
    expect(atob(secret.data['ssh-publickey'])).to.match(/^ecdsa-sha2-nistp521 \S+\n$/);
  });

  it('does not build for an empty implementation', () => {
    expect(() => render({}, mpi({ mpiImplementation: '' }))).to.throw(WorkloadError, 'mpiImplementation');
  });

  it('denies each of its variables in trainer.env', () => {
    for (const [name] of OMPI)
      expect(denied({ trainer: { env: [{ name }] } }, mpi())).to.eql(['spec.trainer.env']);
  });

  it('denies two nodes when the launcher is one and a job is missing', () => {
    const base = mpi({ runLauncherAsNode: true }, { jobs: [mpiJobs()[0]] });
    expect(denied({ trainer: { numNodes: 2 } }, base)).to.eql(['spec.trainer.numNodes']);
    expect(denied({ trainer: { numNodes: 1 } }, base)).to.eql([]);
  });

  it('denies a runtime without slots, which may have skipped its own validation', () => {
    expect(denied({}, mpi({ numProcPerNode: 0 }))).to.eql(['spec.runtimeRef']);
  });

  it('takes 15,000 hosts, and refuses more than a ConfigMap holds', () => {
    expect(denied({ trainer: { numNodes: 15_000 } }, mpi())).to.eql([]);
    expect(denied({ trainer: { numNodes: 90_000 } }, mpi())).to.eql(['spec.trainer.numNodes']);
    expect(() => render({ trainer: { numNodes: 2 ** 31 - 1 } }, mpi())).to.throw(WorkloadError, '1 MiB');
  });
});

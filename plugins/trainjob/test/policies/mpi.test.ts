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
  trainJob,
  variable,
} from '../support/fixtures.ts';
import { denied, findings, jobSetOf, render, warningsIn } from '../support/table.ts';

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
const PRTE = [
  ['PRTE_MCA_plm_ssh_args', '-o ConnectionAttempts=10'],
  ['PRTE_MCA_prte_default_hostfile', '/etc/mpi/hostfile'],
  ['PRTE_MCA_prte_keep_fqdn_hostnames', 'true'],
  ['PRTE_MCA_prte_set_default_slots', '1'],
];

/** A runtime whose two jobs have these fields in their pod and their container. */
function mpiWith(options, pod, container) {
  const base = mpi(options);
  for (const name of ['launcher', 'node']) {
    Object.assign(podIn(base.spec.template, name), pod);
    Object.assign(containerIn(base.spec.template, name), container);
  }
  return base;
}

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
    expect(envOf(launcher)).to.eql([...OMPI, ...PRTE, ['MINE', 'x']]);
    expect(launcher).not.to.have.property('ports');
  });

  it('lets a launcher that trains find itself in the hostfile under Open MPI 5', () => {
    const launcher = containerIn(jobSetOf({}, asNode), 'launcher');
    expect(variable(launcher, 'PRTE_MCA_prte_keep_fqdn_hostnames')).to.equal('false');
    const onHost = jobSetOf({}, mpiWith({ runLauncherAsNode: true }, { hostNetwork: true }, {}));
    expect(variable(containerIn(onHost, 'launcher'), 'PRTE_MCA_prte_do_not_resolve')).to.equal('false');
  });

  const port = (name) => ({ env: [{ name, value: '-p 2222' }] });
  const exported = ['sh', '-c', 'export OMPI_MCA_plm_rsh_args="-p 2222"; mpirun train'];
  for (const [what, container, trainer, expected] of [
    ["the runtime's variable", port('PRTE_MCA_plm_ssh_args'), {}, '-p 2222'],
    ["the TrainJob's variable", {}, port('PRTE_MCA_plm_ssh_args'), '-p 2222'],
    ["Open MPI 4's variable", port('OMPI_MCA_plm_rsh_args'), {}, '-p 2222 -o ConnectionAttempts=10'],
    ["the runtime's command", { command: exported }, {}, undefined],
    ["the TrainJob's command", {}, { command: exported }, undefined],
    ["the TrainJob's arguments", {}, { args: exported }, undefined],
    [
      'no command that is replaced',
      { command: exported },
      { command: ['mpirun'] },
      '-o ConnectionAttempts=10',
    ],
  ]) {
    it(`leaves the SSH arguments of Open MPI 5 to ${what}`, () => {
      const launcher = containerIn(jobSetOf({ trainer }, mpiWith({}, {}, container)), 'launcher');
      expect(variable(launcher, 'PRTE_MCA_plm_ssh_args')).to.equal(expected);
    });
  }

  const user = (securityContext) => ({ securityContext });
  for (const [what, sshAuthMountPath, pod, container, mode] of [
    ['root', undefined, {}, {}, 0o600],
    ['root, with a final slash', '/root/.ssh/', {}, {}, 0o600],
    ["root, in another user's pod", undefined, user({ runAsUser: 1000 }), user({ runAsUser: 0 }), 0o600],
    ['root, in another folder', '/home/mpiuser/.ssh', user({ runAsUser: 0 }), {}, 0o600],
    ["a pod's user", undefined, user({ runAsUser: 1000 }), {}, 0o640],
    ["a container's user", undefined, user({ runAsUser: 0 }), user({ runAsUser: 1000 }), 0o640],
    ['any user but root', undefined, user({ runAsNonRoot: true }), {}, 0o640],
    ["the image's user", '/home/mpiuser/.ssh', {}, {}, 0o640],
  ]) {
    it(`gives the private key mode 0${mode.toString(8)} for ${what}`, () => {
      const built = jobSetOf({}, mpiWith({ sshAuthMountPath }, pod, container));
      for (const name of ['launcher', 'node']) {
        expect(podIn(built, name).volumes[0].secret.items[0]).to.include({ path: 'id_rsa', mode });
      }
    });
  }

  const withWorkers = (options, { replicas, parallelism }) => {
    const base = mpi(options);
    const workers = jobIn(base.spec.template, 'node');
    workers.replicas = replicas;
    workers.template.spec.parallelism = parallelism;
    return base;
  };
  const warningsOf = (trainer, base, previous?) =>
    warningsIn(
      findings(trainJob({ runtimeRef: { name: base.metadata.name }, trainer }), {
        objects: [base],
        previous,
      }),
    );
  for (const [what, base, numNodes, warning] of [
    ["the runtime's 1 with a launcher that trains", asNode, undefined, 'has 2 hosts'],
    ["the TrainJob's 1 with two replicas", withWorkers({}, { replicas: 2 }), 1, 'has 2 hosts'],
    ["the TrainJob's 1", asNode, 1, undefined],
    ["the TrainJob's 2", asNode, 2, undefined],
    ['a launcher that does not train', mpi(), undefined, undefined],
    ['a runtime that sizes its workers', withWorkers({}, { parallelism: 2 }), undefined, undefined],
  ]) {
    it(`${warning ? 'warns' : 'does not warn'} of a second host for ${what}`, () => {
      const warnings = warningsOf({ numNodes }, base);
      expect(warnings).to.have.length(warning ? 1 : 0);
      if (warning) expect(warnings[0]).to.include(warning);
    });
  }

  it('warns of a second host only at creation', () => {
    const previous = trainJob({ runtimeRef: { name: asNode.metadata.name }, trainer: { image: 'old' } });
    expect(warningsOf({ image: 'new' }, asNode, previous)).to.eql([]);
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

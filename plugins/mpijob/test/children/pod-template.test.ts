import { expect } from 'chai';
import { mpiJob, template, type Shape } from '../support/objects.ts';
import { made, type World } from '../support/table.ts';

function podsOf(shape: Shape = {}, world?: World) {
  const children = made(mpiJob(shape), world);
  return { launcher: children['Job/pi-launcher'].spec.template, worker: children['Pod/pi-worker-1'] };
}

const INDEX = 'training.kubeflow.org/replica-index';

for (const [role, hostname] of [
  ['launcher', 'pi-launcher'],
  ['worker', 'pi-worker-1'],
] as const) {
  describe(`an MPIJob's ${role} pod`, () => {
    const podWith = (replica: object, shape?: Shape) => podsOf({ [role]: replica, ...shape })[role];

    it("keeps its template's labels and annotations under ours, and no other metadata", () => {
      const labels = { team: 'a', 'training.kubeflow.org/job-role': 'mine' };
      const written = { name: 'mine', finalizers: ['a/b'], labels, annotations: { note: 'b' } };
      const { metadata } = podWith({ template: template({}, {}, written) });
      expect(metadata.labels).to.include({
        team: 'a',
        'training.kubeflow.org/operator-name': 'mpi-operator',
        'training.kubeflow.org/job-name': 'pi',
        'training.kubeflow.org/job-role': role,
      });
      expect(metadata.labels).not.to.have.property('training.kubeflow.org/replica-type');
      expect(metadata.annotations).to.include({ note: 'b' });
      expect(metadata.name).not.to.equal('mine');
      expect(metadata).not.to.have.property('finalizers');
    });

    it('is named in the Service, and uses cluster DNS on the host network', () => {
      const spec = { hostname: 'mine', dnsPolicy: 'Default' };
      expect(podWith({ template: template(spec) }).spec).to.include({
        hostname,
        subdomain: 'pi',
        dnsPolicy: 'Default',
      });
      const { dnsPolicy } = podWith({ template: template({ ...spec, hostNetwork: true }) }).spec;
      expect(dnsPolicy).to.equal('ClusterFirstWithHostNet');
    });

    it('takes its restart policy from the role, never from the template', () => {
      const [usual, other] = role === 'launcher' ? ['OnFailure', 'Never'] : ['Never', 'OnFailure'];
      const always = template({ restartPolicy: 'Always' });
      expect(podWith({ template: always }).spec.restartPolicy).to.equal(usual);
      expect(podWith({ template: always, restartPolicy: other }).spec.restartPolicy).to.equal(other);
    });

    it('mounts the keys, closed to others only in the home of root', () => {
      const items = [
        { key: 'ssh-privatekey', path: 'id_rsa' },
        { key: 'ssh-publickey', path: 'id_rsa.pub' },
        { key: 'ssh-publickey', path: 'authorized_keys' },
      ];
      const secret = { secretName: 'pi-ssh', items };
      expect(podWith({}).spec.volumes[0]).to.deep.equal({
        name: 'ssh-auth',
        secret: { ...secret, defaultMode: 0o600 },
      });
      const { spec } = podWith({}, { sshAuthMountPath: '/home/sim/.ssh' });
      expect(spec.volumes[0]).to.deep.equal({ name: 'ssh-auth', secret });
      expect(spec.containers[0].volumeMounts[0]).to.deep.equal({
        name: 'ssh-auth',
        mountPath: '/home/sim/.ssh',
      });
    });

    it("gets additions after the user's own, and in the first container only", () => {
      const env = [{ name: 'K_MPI_JOB_ROLE', value: 'mine' }];
      const containers = [{ name: 'main', env, volumeMounts: [{ name: 'data' }] }, { name: 'side' }];
      const { spec } = podWith({ template: template({ containers, volumes: [{ name: 'data' }] }) });
      const names = ['data', 'ssh-auth', ...(role === 'launcher' ? ['mpi-job-config'] : [])];
      expect(spec.containers[0].env.slice(0, 2)).to.deep.equal([
        ...env,
        { name: 'K_MPI_JOB_ROLE', value: role },
      ]);
      expect(spec.volumes.map(({ name }: any) => name)).to.deep.equal(names);
      expect(spec.containers[0].volumeMounts.map(({ name }: any) => name)).to.deep.equal(names);
      expect(spec.containers[1]).to.deep.equal({ name: 'side' });
    });
  });
}

describe("an MPIJob's pods", () => {
  it('are ranked from the first worker, or from a launcher that is one', () => {
    const ranks = (shape: Shape) => Object.values(podsOf(shape)).map((pod) => pod.metadata.labels[INDEX]);
    expect(ranks({})).to.deep.equal([undefined, '1']);
    expect(ranks({ runLauncherAsWorker: true })).to.deep.equal(['0', '2']);
  });

  it('run sshd only in a worker with neither command nor arguments', () => {
    const commandOf = (container: object) =>
      podsOf({ worker: { template: template({}, container) } }).worker.spec.containers[0].command;
    expect(commandOf({})).to.deep.equal(['/usr/sbin/sshd', '-De']);
    expect(commandOf({ command: ['serve'] })).to.deep.equal(['serve']);
    expect(commandOf({ args: ['-v'] })).to.equal(undefined);
    expect(podsOf({ runLauncherAsWorker: true }).launcher.spec.containers[0]).not.to.have.property('command');
  });

  it("search the job's domain, in workers only", () => {
    const { launcher, worker } = podsOf({
      worker: { template: template({ dnsConfig: { searches: ['mine'] } }) },
    });
    expect(worker.spec.dnsConfig.searches).to.deep.equal(['mine', 'pi.lab.svc.cluster.local']);
    expect(launcher.spec).not.to.have.property('dnsConfig');
    const { searches } = podsOf({}, { settings: { clusterDomain: 'example.org' } }).worker.spec.dnsConfig;
    expect(searches).to.deep.equal(['pi.lab.svc.example.org']);
  });
});

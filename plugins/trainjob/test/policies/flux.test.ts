import { expect } from 'chai';
import { curveCertificate } from '../../src/policies/flux/curve.ts';
import { containerIn, job, namesOf, podIn, runtime, trainerJob } from '../support/fixtures.ts';
import { denied, jobSetOf, render } from '../support/table.ts';

const flux = (options?) => runtime({ mlPolicy: { flux: {} }, jobs: [trainerJob(options)] });
const ENTRYPOINT = ['/bin/bash', '/etc/flux-config/entrypoint.sh'];

describe('the Flux policy', () => {
  it('installs Flux with a last init container, even when the TrainJob has no trainer', () => {
    const pod = podIn(jobSetOf({}, flux({ pod: { initContainers: [{ name: 'first' }] } })));
    const shared = { name: 'flux-install', mountPath: '/mnt/flux' };
    const scripts = { name: 'tj-flux-entrypoint', mountPath: '/etc/flux-config', readOnly: true };
    expect(pod.initContainers).to.eql([
      { name: 'first' },
      {
        name: 'flux-installer',
        image: 'ghcr.io/converged-computing/flux-view-ubuntu:tag-jammy',
        command: ['/bin/bash', '/etc/flux-config/init.sh'],
        volumeMounts: [shared, scripts],
      },
    ]);
    expect(pod.volumes).to.eql([
      { name: 'spack-install', emptyDir: {} },
      { name: 'flux-install', emptyDir: {} },
      { name: 'tj-flux-entrypoint', configMap: { name: 'tj-flux-entrypoint', defaultMode: 0o755 } },
      { name: 'shared-memory', emptyDir: { medium: 'Memory' } },
      { name: 'flux-curve', secret: { secretName: 'tj-flux-curve', defaultMode: 0o400 } },
    ]);
    expect(pod.containers[0].volumeMounts).to.eql([
      shared,
      { name: 'spack-install', mountPath: '/opt/software' },
      scripts,
      { name: 'flux-curve', mountPath: '/curve', readOnly: true },
      { name: 'shared-memory', mountPath: '/dev/shm', readOnly: true },
    ]);
    expect(pod.containers[0].command).to.eql([...ENTRYPOINT, '']);
  });

  it("hands the entrypoint the command and the TrainJob's arguments, and keeps the runtime's", () => {
    const base = flux({ container: { command: ['old', '-x'], args: ['--runtime'] } });
    const withTrainer = (trainer) => containerIn(jobSetOf({ trainer }, base));
    expect(withTrainer({ args: ['a', 'b'] })).to.deep.include({
      command: [...ENTRYPOINT, 'old -x a b'],
      args: ['--runtime'],
    });
    expect(withTrainer({ command: ['new'] }).command).to.eql([...ENTRYPOINT, 'new']);
  });

  it("reads a setting from the TrainJob before the runtime's container", () => {
    const env = (value) => [{ name: 'FLUX_VIEW_IMAGE', value }];
    const imageWith = (trainer) =>
      podIn(jobSetOf({ trainer }, flux({ container: { env: env('theirs') } }))).initContainers[0].image;
    expect([imageWith({}), imageWith({ env: env('mine') })]).to.eql(['theirs', 'mine']);
  });

  it('follows a trainer job of another name, and the subdomain', () => {
    const jobs = [job('work', { ancestor: 'trainer' })];
    const children = render(
      {},
      runtime({ mlPolicy: { flux: {} }, jobs, jobSet: { network: { subdomain: 'net' } } }),
    );
    const scripts = children['ConfigMap/tj-flux-entrypoint'].data;
    expect(scripts['init.sh'])
      .to.contain('"tj-work-0-[0]"')
      .and.contain('tcp://%h.net.ns.svc.cluster.local:%p');
    expect(namesOf(podIn(children['JobSet/tj'], 'work').initContainers)).to.eql(['flux-installer']);
  });

  it("denies a runtime that already uses the installer's name", () => {
    expect(denied({}, flux({ pod: { initContainers: [{ name: 'flux-installer' }] } }))).to.have.length(1);
    expect(denied({}, flux())).to.eql([]);
  });

  it("writes the certificate for the server key pair of ZeroMQ's own documentation", () => {
    const secretKey = Buffer.from('8E0BDD697628B91D8F245587EE95C5B04D48963F79259877B49CD9063AEAD3B7', 'hex');
    expect(curveCertificate('tj', secretKey).split('\n')).to.eql([
      'metadata',
      '    name = "tj"',
      'curve',
      '    public-key = "rq:rM>}U?@Lns47E1%kR.o@n%FcmmsL/@{H8]yf7"',
      '    secret-key = "JTKVSB%%)wK0E.X)V>+}o?pNmC{O&4W4b!Ni{Lh6"',
      '',
    ]);
  });
});

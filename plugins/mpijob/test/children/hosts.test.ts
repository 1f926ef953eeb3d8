import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import type { MPIJob } from '../../src/index.ts';
import { mpiJob, running, terminating, worker } from '../support/objects.ts';
import { described, type World } from '../support/table.ts';

function filesOf(job: MPIJob, world?: World) {
  const body = described(job, `${job.metadata.name}-config`, world).build({ pods: {}, podSet: {} });
  return (body as { data: Record<'hostfile' | 'discover_hosts.sh', string> }).data;
}

function discovered(job: MPIJob, world?: World): string[] {
  const script = filesOf(job, world)['discover_hosts.sh'];
  expect(script).to.match(/^#!\/bin\/sh\n/);
  return execFileSync('sh', { input: script, encoding: 'utf8', maxBuffer: 2 ** 22 })
    .split('\n')
    .slice(0, -1);
}

const address = (pod: string) => `pi-${pod}.pi.lab.svc`;
const indexes = (count: number) => [...Array(count).keys()];

describe('the hostfile', () => {
  const formats = { OpenMPI: ' slots=4', Intel: ':4', MPICH: ':4' };
  for (const [mpiImplementation, ending] of Object.entries(formats)) {
    it(`lists workers that do not exist yet, in numeric order, for ${mpiImplementation}`, () => {
      const { hostfile } = filesOf(
        mpiJob({ mpiImplementation, slotsPerWorker: 4, worker: { replicas: 11 } }),
      );
      expect(hostfile).to.equal(
        indexes(11)
          .map((index) => `${address(`worker-${index}`)}${ending}\n`)
          .join(''),
      );
    });
  }

  it('starts with a launcher that is a worker, and uses the cluster domain', () => {
    const job = mpiJob({ runLauncherAsWorker: true, worker: { replicas: 1 } });
    expect(filesOf(job, { settings: { clusterDomain: 'example.org' } }).hostfile).to.equal(
      'pi-launcher.pi.lab.svc.example.org slots=1\npi-worker-0.pi.lab.svc.example.org slots=1\n',
    );
  });

  it('is empty without hosts', () => {
    expect(filesOf(mpiJob({ worker: null }))).to.deep.equal({
      hostfile: '',
      'discover_hosts.sh': '#!/bin/sh\n',
    });
  });
});

describe('discover_hosts.sh', () => {
  it('prints the launcher, then running workers sorted as text', () => {
    const job = mpiJob({ runLauncherAsWorker: true, worker: { replicas: 11 } });
    const children = [worker(2), worker(10), worker(0)];
    expect(discovered(job, { children })).to.deep.equal(
      ['launcher', 'worker-0', 'worker-10', 'worker-2'].map(address),
    );
  });

  it("leaves out pods that are pending, failed, terminating, surplus or not the job's own", () => {
    const children = [
      worker(0, { phase: 'Pending' }),
      worker(1, { phase: 'Failed' }),
      worker(2, running, terminating),
      worker(3),
      worker('03'),
      worker(5),
    ];
    const world = { children, objects: [worker(4)] };
    expect(discovered(mpiJob({ worker: { replicas: 5 } }), world)).to.deep.equal([address('worker-3')]);
  });

  it('fits a ConfigMap beside the hostfile with 15,000 workers running and the longest names promised', () => {
    const namespace = 'n'.repeat(35 - 2 * 'pi'.length);
    const job = mpiJob({ runLauncherAsWorker: true, worker: { replicas: 15_000 } }, { namespace });
    const world = { children: indexes(15_000).map((index) => worker(index)) };
    const hosts = ['pi-launcher', ...world.children.map((pod) => pod.metadata.name).sort()];
    expect(Object.values(filesOf(job, world)).join('').length).to.be.at.most(1024 * 1024);
    expect(discovered(job, world)).to.deep.equal(hosts.map((host) => `${host}.pi.${namespace}.svc`));
  });

  it('has its room kept before any worker runs', () => {
    // The hostfile alone would fit.
    const job = mpiJob({ worker: { replicas: 15_000 } }, { namespace: 'n'.repeat(36) });
    expect(() => filesOf(job)).to.throw(/1 MiB/);
  });
});

import { expect } from 'chai';
import { mpiJob, stored } from '../support/objects.ts';
import { described, made, suspended } from '../support/table.ts';

const volcano = { settings: { gangScheduling: 'volcano' } };
const ALWAYS = ['Service/pi', 'ConfigMap/pi-config', 'Secret/pi-ssh'];

describe("an MPIJob's children", () => {
  it('come in an order that puts the launcher last', () => {
    const started = ['PodGroup/pi', 'Pod/pi-worker-0', 'Pod/pi-worker-1', 'Job/pi-launcher'];
    expect(Object.keys(made(mpiJob(), volcano))).to.deep.equal([...ALWAYS, ...started]);
  });

  for (const launcherCreationPolicy of ['AtStartup', 'WaitForWorkersReady']) {
    it(`include a suspended launcher and no pod or pod group while suspended, under ${launcherCreationPolicy}`, () => {
      const children = made(suspended(mpiJob({ launcherCreationPolicy })), volcano);
      expect(Object.keys(children)).to.deep.equal([...ALWAYS, 'Job/pi-launcher']);
      expect(children['Job/pi-launcher'].spec.suspend).to.equal(true);
    });
  }

  it("get none of the MPIJob's labels or annotations", () => {
    const labels = { team: 'from-the-parent', 'kueue.x-k8s.io/queue-name': 'from-the-parent' };
    const children = made(mpiJob({}, { labels, annotations: { note: 'from-the-parent' } }), volcano);
    expect(JSON.stringify(children)).not.to.include('from-the-parent');
  });

  it('have the app label, except for workers and the pod group', () => {
    const labelled = Object.entries(made(mpiJob(), volcano)).filter(
      ([, child]) => child.metadata.labels?.app === 'pi',
    );
    expect(labelled.map(([name]) => name)).to.deep.equal([...ALWAYS, 'Job/pi-launcher']);
  });

  for (const runLauncherAsWorker of [false, true]) {
    it(`include a headless Service, with runLauncherAsWorker ${runLauncherAsWorker}`, () => {
      expect(made(mpiJob({ runLauncherAsWorker }))['Service/pi'].spec).to.deep.equal({
        clusterIP: 'None',
        selector: {
          'training.kubeflow.org/operator-name': 'mpi-operator',
          'training.kubeflow.org/job-name': 'pi',
        },
        publishNotReadyAddresses: runLauncherAsWorker,
      });
    });
  }

  it('include keys that are replaced only when the Secret has other keys', () => {
    const { type, data } = made(mpiJob())['Secret/pi-ssh'];
    const isOutdated = (data: object) => {
      const secret = { ...stored('v1', 'Secret', 'pi-ssh'), data };
      return described(mpiJob(), 'pi-ssh', { children: [secret] }).outdated;
    };
    expect(type).to.equal('kubernetes.io/ssh-auth');
    expect(isOutdated({ ...data, 'ssh-publickey': 'ZWRpdGVk' })).to.equal(false);
    expect(isOutdated({ ...data, extra: '' })).to.equal(true);
  });
});

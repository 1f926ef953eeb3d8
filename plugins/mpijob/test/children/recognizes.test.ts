import { renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { mpiJob } from '../support/objects.ts';

const app = { app: 'pi' };
const podLabels = (role = 'worker', job = 'pi') => ({
  'training.kubeflow.org/operator-name': 'mpi-operator',
  'training.kubeflow.org/job-name': job,
  'training.kubeflow.org/job-role': role,
});

describe('recognizing a child', () => {
  const workload = mpiJob();
  const rows: [isRecognized: boolean, kind: string, name: string, labels?: object][] = [
    [true, 'Pod', 'pi-worker-0', podLabels()],
    [true, 'Pod', 'pi-worker-70', podLabels()],
    [true, 'Job', 'pi-launcher', app],
    [true, 'Service', 'pi', app],
    [true, 'ConfigMap', 'pi-config', app],
    [true, 'Secret', 'pi-ssh', app],
    [true, 'PodGroup', 'pi'],
    [false, 'Pod', 'tensorboard'],
    [false, 'Pod', 'tensorboard', podLabels()],
    [false, 'Pod', 'pi-worker-70'],
    [false, 'Pod', 'pi-worker-07', podLabels()],
    [false, 'Pod', 'pi-worker-0-debug', podLabels()],
    [false, 'Pod', 'pi-worker-7', podLabels('worker', 'other')],
    [false, 'Pod', 'pi-worker-7', podLabels('launcher')],
    // The launcher's pod names the MPIJob in its template, but belongs to the Job.
    [false, 'Pod', 'pi-launcher-abcde', podLabels('launcher')],
    [false, 'Job', 'pi-upload', app],
    [false, 'Job', 'pi-launcher'],
    [false, 'Service', 'pi-metrics', app],
    [false, 'ConfigMap', 'pi-ssh', app],
    [false, 'Secret', 'pi-config', app],
    [false, 'PodGroup', 'other'],
    [false, 'Deployment', 'pi', app],
  ];
  for (const [isRecognized, kind, name, labels] of rows) {
    it(`${isRecognized ? 'claims' : 'leaves'} ${kind} ${name} with labels ${JSON.stringify(labels ?? {})}`, () => {
      expect(plugin.recognizes(workload, { kind, metadata: { name, labels } })).to.equal(isRecognized);
    });
  }

  it('claims all that the plugin makes, even once the spec is invalid', () => {
    const made = renderChildren(plugin, workload);
    expect(made.map((child) => plugin.recognizes({ ...workload, spec: {} }, child))).to.deep.equal(
      Array(6).fill(true),
    );
  });
});

import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { trainJob } from '../support/fixtures.ts';

describe('recognizing a child', () => {
  const workload = trainJob();
  const rows: [isRecognized: boolean, kind: string, name: string][] = [
    [true, 'JobSet', 'tj'],
    [true, 'PodGroup', 'tj'],
    [true, 'ConfigMap', 'tj-runtime-snapshot'],
    [true, 'ConfigMap', 'tj-tls-config'],
    [true, 'ConfigMap', 'tj-mpi-hostfile'],
    [true, 'ConfigMap', 'tj-flux-entrypoint'],
    [true, 'Secret', 'tj-mpi-ssh-auth'],
    [true, 'Secret', 'tj-flux-curve'],
    [false, 'JobSet', 'tj-evaluation'],
    [false, 'PodGroup', 'other'],
    [false, 'ConfigMap', 'tj'],
    [false, 'ConfigMap', 'other-mpi-hostfile'],
    [false, 'Secret', 'tj-token'],
    [false, 'Secret', 'tj-mpi-hostfile'],
    [false, 'Job', 'tj'],
    [false, 'Pod', 'tj'],
  ];
  for (const [isRecognized, kind, name] of rows) {
    it(`${isRecognized ? 'claims' : 'leaves'} ${kind} ${name}`, () => {
      expect(plugin.recognizes(workload, { kind, metadata: { name } })).to.equal(isRecognized);
    });
  }
});

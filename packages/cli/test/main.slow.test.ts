import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { parseAllDocuments } from 'yaml';
import { toYamlDocuments } from '../src/yaml-documents.ts';
import { coxswain, killAll } from './support/command-process.ts';

const objectsIn = (text) => parseAllDocuments(text, { version: '1.1' }).map((document) => document.toJS());

describe('coxswain manifests', () => {
  it('prints the CRDs and the stock runtimes of the chosen plugins', async () => {
    const { code, stdout } = await coxswain(['manifests', '--crds', '--runtimes', '--plugins=trainjob'])
      .exited;
    const objects = Object.groupBy(objectsIn(stdout), ({ kind }) => kind);
    expect(code).to.equal(0);
    expect(objects.CustomResourceDefinition.map(({ spec }) => spec.names.kind)).to.have.members([
      'WorkloadHistory',
      'TrainJob',
      'TrainingRuntime',
      'ClusterTrainingRuntime',
    ]);
    expect(objects.ClusterTrainingRuntime.map(({ metadata }) => metadata.name)).to.include(
      'torch-distributed',
    );
  });

  it('writes strings that Kubernetes reads back as strings', () => {
    const object = { values: ['on', 'y', 'No', '010', '1_000', '1:30', '2030-01-01'] };
    expect(objectsIn(toYamlDocuments([object]))).to.deep.equal([object]);
  });
});

describe('coxswain run, when it cannot start,', () => {
  /** Holds a port, and hangs up on whoever calls. */
  const squatter = createServer((socket) => socket.destroy());
  let directory, kubeconfig, address;

  before(async () => {
    await once(squatter.listen(0, '127.0.0.1'), 'listening');
    address = `127.0.0.1:${squatter.address().port}`;
    directory = mkdtempSync(join(tmpdir(), 'coxswain-run-'));
    kubeconfig = join(directory, 'kubeconfig');
    const settings = {
      clusters: [{ name: 'c', cluster: { server: `https://${address}` } }],
      users: [{ name: 'u', user: { token: 't' } }],
      contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
      'current-context': 'c',
    };
    writeFileSync(kubeconfig, JSON.stringify({ apiVersion: 'v1', kind: 'Config', ...settings }));
  });
  after(async () => {
    await killAll();
    squatter.close();
    rmSync(directory, { recursive: true });
  });

  const cases = {
    'a missing kubeconfig': () => [['--kubeconfig', join(directory, 'absent')], join(directory, 'absent')],
    'an unreachable server': () => [[], `cannot reach the API server at https://${address}`],
    'a busy port': () => [
      ['--webhook-url', `https://${address}`],
      `cannot serve webhooks on ${address}: the port is already in use`,
    ],
    'an unknown gate': () => [['--feature-gates', 'RestartJobs=true'], 'did you mean "RestartJob"?'],
  };
  for (const [what, arrange] of Object.entries(cases)) {
    it(`says one line about ${what}, and exits`, async () => {
      const [flags, message] = arrange();
      const usual = [
        '--kubeconfig',
        kubeconfig,
        '--webhook-url',
        'https://127.0.0.1:0',
        '--health-addr',
        '127.0.0.1:0',
      ];
      const { code, stderr } = await coxswain(['run', ...usual, ...flags]).exited;
      expect(stderr)
        .to.match(/^coxswain: .*\n$/)
        .and.contain(message);
      expect(code).to.equal(1);
    });
  }
});

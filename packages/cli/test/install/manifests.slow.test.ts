import { expect } from 'chai';
import { parse, parseAllDocuments } from 'yaml';
import { coxswain } from '../support/command-process.ts';

async function printed(...args) {
  const { code, stdout, stderr } = await coxswain(['manifests', '--plugins=mpijob', ...args]).exited;
  expect({ code, stderr }).to.deep.equal({ code: 0, stderr: '' });
  return parseAllDocuments(stdout, { version: '1.1' }).map((document) => document.toJS());
}

describe('coxswain manifests, for an install', () => {
  it('prints a whole one, in an order that applies, as the flags say', async () => {
    const objects = await printed(
      '-n',
      'ops',
      '--name=mpi',
      '--image=example.com/c:1',
      '--gang-scheduling=volcano',
    );
    const find = (wanted) => objects.find(({ kind }) => kind === wanted);
    expect(objects.slice(0, 2).map(({ metadata }) => metadata.name)).to.deep.equal([
      'ops',
      'mpijobs.kubeflow.org',
    ]);
    expect(find('Deployment').metadata).to.include({ name: 'mpi', namespace: 'ops' });
    expect(find('Deployment').spec.template.spec.containers[0].image).to.equal('example.com/c:1');
    expect(parse(find('ConfigMap').data['config.yaml'])).to.deep.include({
      plugins: ['mpijob'],
      settings: { mpijob: { gangScheduling: 'volcano' } },
    });
    const { rules } = objects.find(
      ({ kind, metadata }) => kind === 'ClusterRole' && metadata.name === 'mpi-operator',
    );
    expect(rules.flatMap(({ apiGroups }) => apiGroups)).to.include('scheduling.volcano.sh');
  });

  it('prints with --operator nothing whose deletion would delete a workload', async () => {
    const kinds = (await printed('--operator')).map(({ kind }) => kind);
    expect(kinds)
      .to.include('Deployment')
      .and.not.include('Namespace')
      .and.not.include('CustomResourceDefinition');
  });

  for (const [args, words] of [
    [['--image='], '--image: "" is not an image reference'],
    [['--helm-values', '--crds'], 'cannot be used with'],
  ]) {
    it(`refuses ${args.join(' ')}, and prints nothing`, async () => {
      const { code, stdout, stderr } = await coxswain(['manifests', ...args]).exited;
      expect({ failed: code !== 0, stdout }).to.deep.equal({ failed: true, stdout: '' });
      expect(stderr).to.include(words);
    });
  }
});

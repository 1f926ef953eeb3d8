import { OfflinePlugins } from '@coxswain/core/internal';
import { expect } from 'chai';
import { builtInPlugins } from '../../src/plugins.ts';
import { parseTarget } from '../../src/workloads/target.ts';

describe('The workload that why is asked about', () => {
  const mpijob = builtInPlugins.find(({ name }) => name === 'mpijob');
  const shortened = { ...mpijob, resource: { ...mpijob.resource, shortNames: ['mj'] } };
  const parse = (text) => parseTarget(text, new OfflinePlugins({ plugins: [shortened] }));

  for (const kind of ['MPIJob', 'mpijobs', 'mj', 'mpijob.kubeflow.org', 'mpijobs.v2beta1.kubeflow.org']) {
    it(`can be of the kind ${kind}`, () => {
      expect(parse(`${kind}/a.b`)).to.eql({ plugin: shortened, name: 'a.b' });
    });
  }

  it('needs one name and a known kind', () => {
    for (const text of ['mpijob', 'mpijob/', 'mpijob/a/b']) expect(() => parse(text)).to.throw('KIND/NAME');
    expect(() => parse('mpjob/a')).to.throw('did you mean "mpijob"');
  });
});

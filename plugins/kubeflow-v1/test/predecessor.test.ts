import { expect } from 'chai';
import { pytorchjob } from '../src/index.ts';

describe('a pod of the Training Operator', () => {
  const cases: [string[], boolean][] = [
    [[], true],
    [['--leader-elect'], true],
    [['--enable-scheme=tfjob'], false],
    [['-enable-scheme', 'tfjob', '--enable-scheme=jaxjob'], false],
    [['--enable-scheme=tfjob', '--enable-scheme', 'PyTorchJob'], true],
    [['--enable-scheme=$(SCHEME)'], true],
  ];
  for (const [args, expected] of cases) {
    it(`${expected ? 'serves' : 'does not serve'} PyTorchJob with the arguments [${args}]`, () => {
      for (const container of [{ command: ['/manager'], args }, { command: ['/manager', ...args] }, { args }])
        expect(pytorchjob.replaces.pods.serves({ spec: { containers: [container] } })).to.equal(expected);
    });
  }
});

import { expect } from 'chai';
import { eventually } from '../src/eventually.ts';

describe('eventually', () => {
  it('tries again after an error or false, and gives the first other result', async () => {
    const attempts = [() => expect.fail('not yet'), () => false, () => 0];
    expect(await eventually(() => attempts.shift()())).to.equal(0);
  });

  it('throws the last error when time runs out', async () => {
    const error = new Error('never');
    expect(
      await eventually(() => Promise.reject(error), { timeoutMs: 0 }).catch((thrown) => thrown),
    ).to.equal(error);
  });

  it('shows a check that stayed false', async () => {
    expect(await eventually(() => 1 > 2, { timeoutMs: 0 }).catch(String)).to.include('1 > 2');
  });

  it('gives up when its signal aborts', async () => {
    const controller = new AbortController();
    const check = () => {
      controller.abort('stopped');
      return false;
    };
    expect(await eventually(check, { signal: controller.signal }).catch(String)).to.equal('stopped');
  });
});

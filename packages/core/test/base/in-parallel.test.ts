import { expect } from 'chai';
import { inParallel } from '../../src/base/in-parallel.ts';

/** How many were running as each task began. */
async function widthsOf(count, options, succeeds = (_index) => true) {
  const widths = [];
  let running = 0;
  const task = async (index) => {
    widths.push(++running);
    await new Promise(setImmediate);
    running--;
    return succeeds(index);
  };
  await inParallel([...Array(count).keys()], task, typeof options === 'function' ? options(widths) : options);
  expect(running).to.equal(0);
  return widths;
}

describe('tasks in parallel', () => {
  it('run twelve at a time', async () => {
    const widths = await widthsOf(40);
    expect([widths.length, Math.max(...widths)]).to.eql([40, 12]);
    expect(await widthsOf(0)).to.eql([]);
  });

  it('narrow and widen again as they are told', async () => {
    const width = (begun) => (begun >= 4 && begun < 8 ? 1 : 4);
    const widths = await widthsOf(12, (begun) => ({ width: () => width(begun.length) }));
    expect(widths).to.eql([1, 2, 3, 4, 1, 1, 1, 1, 1, 2, 3, 4]);
  });

  it('start slowly, and give up after failures in a row', async () => {
    const cautiously = { slowStart: true, giveUpAfter: 3 };
    expect(await widthsOf(5, cautiously)).to.eql([1, 1, 2, 2, 3]);
    expect(await widthsOf(9, cautiously, () => false)).to.eql([1, 1, 1]);
  });
});

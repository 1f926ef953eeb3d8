import { expect } from 'chai';
import { WritePace } from '../../src/controller/write-pace.ts';

/** Each step is a time without a call and the share of it that the thread worked. A webhook is then called. */
function widthAfter(steps, waitMs = 10, writeMs = 5) {
  let [time, busyMs] = [0, 0];
  const pace = new WritePace({ now: () => time }, () => busyMs);
  for (const [ms, share] of steps) {
    time += ms;
    busyMs += ms * share;
    pace.noteAdmission();
  }
  for (let write = 0; write < 200; write++) pace.noteWrite(writeMs);
  time += waitMs;
  return pace.width;
}

const calls = (count, share) => Array(count).fill([50, share]);

describe('the writes in flight for one workload', () => {
  for (const [when, width, steps, waitMs, writeMs] of [
    ['no webhook is called', 12, []],
    ['one request passes both webhooks', 12, [...calls(1, 1), [3, 1]]],
    ['requests keep coming, and the writes only wait for a distant server', 12, calls(100, 0.2)],
    ['a second request finds the thread busy', 3, calls(2, 0.9)],
    ['requests keep finding it busy', 2, calls(100, 0.9)],
    ['the API server is still at work on one of those', 1, calls(100, 0.9), 1],
    ['the API server pauses for a moment', 2, [...calls(9, 0.9), ...calls(4, 0)]],
    ['the thread has been calm for a second', 6, [...calls(9, 0.9), ...calls(20, 0.1)]],
    ['fewer would take the workload below a hundred writes a second', 5, calls(100, 0.9), 1, 50],
    ['each write takes a second', 12, calls(100, 0.9), 1, 1000],
    ['the requests have ended', 12, calls(9, 0.9), 251],
  ]) {
    it(`are ${width} when ${when}`, () => expect(widthAfter(steps, waitMs, writeMs)).to.equal(width));
  }
});

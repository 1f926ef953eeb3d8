import { expect } from 'chai';
import { WorkloadInquiries } from '../../src/controller/inquiries.ts';
import { matcherOf } from '../../src/recovery/pattern.ts';

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

describe("a workload's inquiries", () => {
  let time;
  const clock = { now: () => time, date: () => new Date(time) };
  beforeEach(() => (time = 0));

  it('find no stall for a line that a slow read has missed, and still find a true one', async () => {
    const printedAt = 1000;
    let wasSeen = false;
    const recentLog = async (_pod, seconds) => {
      time += 5000;
      const isShown = printedAt >= time - seconds * 1000;
      wasSeen ||= isShown;
      return isShown ? 'step' : '';
    };
    const inquiries = new WorkloadInquiries({ recentLog }, clock, () => {});
    const query = { attempt: 1, timeoutMs: 60_000, pods: [{}] };
    while (!inquiries.progressOf(query).isStalled && time < 600_000) {
      await nextTurn();
      time += 1000;
    }
    expect(wasSeen).to.equal(true);
    expect(time).to.be.within(printedAt + 60_000, 150_000);
  });

  for (const [timeoutMs, isSearched] of [
    [4000, false],
    [600_000, true],
  ]) {
    it(`${isSearched ? 'make' : 'spare'} a costly search for a time-out of ${timeoutMs} ms`, async () => {
      const inquiries = new WorkloadInquiries({ recentLog: async () => 'a'.repeat(3000) }, clock, () => {});
      const query = { attempt: 1, timeoutMs, pods: [{}], pattern: matcherOf('a[ab]{200}\\d') };
      for (; time <= 2 * timeoutMs; time += timeoutMs / 4) {
        inquiries.progressOf(query);
        await nextTurn();
      }
      expect(inquiries.progressOf(query).isStalled).to.equal(isSearched);
    });
  }

  it('forget that a node was lost once it has not been read for long', async () => {
    let read = () => Promise.resolve(true);
    const inquiries = new WorkloadInquiries({ isNodeLost: () => read() }, clock, () => {});
    const answers = [];
    for (; time <= 40_000; time += 10_000) {
      answers.push(inquiries.isNodeLost('a'));
      read = () => new Promise(() => {});
      await nextTurn();
    }
    expect(answers).to.eql([undefined, true, true, true, undefined]);
  });
});

import { expect } from 'chai';
import { tryEveryPoint } from '../../src/conformance/fault-points.ts';

/** The writes of each phase: in each recording, of which the last stands for all later ones, and in every repeat. */
function scripted(recordings: string[][][], repeated: string[][]) {
  const faulted = new Set<string>();
  const counts = { recordings: 0, repeats: 0 };
  const repeat = async (aims) => {
    counts.repeats++;
    return aims.map((aim, phase) => {
      const alike = repeated[phase].filter((write) => write === aim?.write).map((_, index) => index + 1);
      const hit = alike.filter((nth) => (aim.nth ?? nth) === nth);
      if (hit.length > 0) faulted.add(`${phase}: ${aim.fault} at ${aim.write} ${hit.join('+')}`);
      return hit.length;
    });
  };
  const record = async () => {
    const phases = recordings[counts.recordings++] ?? recordings.at(-1);
    return { phases: phases.map((writes, index) => ({ name: String(index), writes })), repeat };
  };
  return { result: tryEveryPoint(record, 1), faulted, counts };
}

const both = (...points: [number, string][]) =>
  points.flatMap(([phase, write]) =>
    ['crash', 'lost reply'].map((fault) => `${phase}: ${fault} at ${write}`),
  );

describe('the fault points of a recording', () => {
  it('each get a fault of their own, in as many runs as the longest phase has points', async () => {
    const writes = [['job', 'status', 'status'], ['status'], []];
    const { result, faulted, counts } = scripted([writes], writes);
    expect(await result).to.eql({ tried: 8, merged: 0 });
    expect([...faulted]).to.have.members(
      both([0, 'job 1'], [0, 'status 1'], [0, 'status 2'], [1, 'status 1']),
    );
    expect(counts).to.eql({ recordings: 1, repeats: 6 });
  });

  it('fall on every write that is left when some have merged, in one more run for each fault', async () => {
    const { result, faulted, counts } = scripted([[Array(4).fill('status')]], [Array(2).fill('status')]);
    expect(await result).to.eql({ tried: 8, merged: 4 });
    expect([...faulted]).to.have.members(both([0, 'status 1'], [0, 'status 2'], [0, 'status 1+2']));
    expect(counts).to.eql({ recordings: 1, repeats: 10 });
  });

  it('are those of a second recording when the first held a write by chance', async () => {
    const { result, faulted } = scripted([[['job', 'warning']], [['job', 'pod']]], [['job', 'pod']]);
    expect(await result).to.eql({ tried: 4, merged: 0 });
    expect([...faulted]).to.have.members(both([0, 'job 1'], [0, 'pod 1']));
  });

  for (const write of ['job', 'status']) {
    it(`fail, by name, when a phase never repeats its ${write} write`, async () => {
      const all = ['job', 'status'];
      const { result } = scripted([[all, all]], [all, all.filter((each) => each !== write)]);
      const message = await result.then(JSON.stringify, (error) => error.message);
      expect(message.split('\n').slice(1)).to.eql([
        `  a crash at write 1 of "${write}" in the phase 1`,
        `  a lost reply at write 1 of "${write}" in the phase 1`,
      ]);
    });
  }
});

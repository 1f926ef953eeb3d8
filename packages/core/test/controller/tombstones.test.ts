import { jobs, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { Tombstones } from '../../src/controller/tombstones.ts';

describe('the name of a deleted child', () => {
  function after(deletions, readAt) {
    let time;
    const tombstones = new Tombstones({ now: () => time });
    for (const [kind, name, at] of deletions) {
      time = at;
      tombstones.add(kind, { metadata: { namespace: 'here', name } });
    }
    time = readAt;
    return (...child) => tombstones.nameHeldForMs(...child);
  }

  it('is held for 2.5 s from its last deletion, in its own kind and namespace', () => {
    const held = after(
      [
        [jobs, 'a', 0],
        [jobs, 'b', 500],
        [jobs, 'a', 1000],
        [jobs, 'c', 3200],
      ],
      3300,
    );
    expect(['a', 'b', 'c', 'd'].map((name) => held(jobs, 'here', name))).to.eql([200, 0, 2400, 0]);
    expect([held(pods, 'here', 'a'), held(jobs, 'there', 'a')]).to.eql([0, 0]);
  });

  it("is held for as long as its kind says, and otherwise for as long as a Job's", () => {
    const heldWith = (nameReuseDelayMs) => {
      const kind = { ...jobs, lifecycle: { ...jobs.lifecycle, nameReuseDelayMs } };
      return after([[kind, 'a', 0]], 0)(kind, 'here', 'a');
    };
    expect([0, 700, undefined].map(heldWith)).to.eql([0, 700, 2500]);
  });
});

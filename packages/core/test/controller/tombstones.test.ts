import { jobs, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { FreedNames } from '../../src/controller/tombstones.ts';

describe('a name that was just freed', () => {
  it('is held for 2.5 s from its last deletion, in its own kind and namespace', () => {
    const names = new FreedNames();
    names.add(jobs, 'here', 'a', 0);
    names.add(jobs, 'here', 'b', 500);
    names.add(jobs, 'here', 'a', 1000);
    names.add(jobs, 'here', 'c', 3200);
    const remaining = (...child) => names.remainingMs(...child, 3300);
    expect(['a', 'b', 'c', 'd'].map((name) => remaining(jobs, 'here', name))).to.eql([200, 0, 2400, 0]);
    expect([remaining(pods, 'here', 'a'), remaining(jobs, 'there', 'a')]).to.eql([0, 0]);
  });
});

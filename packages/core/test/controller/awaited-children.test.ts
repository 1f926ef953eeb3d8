import { jobs } from '@coxswain/sdk';
import { expect } from 'chai';
import { AwaitedChildren } from '../../src/controller/awaited-children.ts';

const job = (name, resourceVersion) => ({ metadata: { name, resourceVersion } });
const showing = (versions) => (_kind, name) => versions[name] && job(name, versions[name]);

function writtenAt(times) {
  const awaited = new AwaitedChildren();
  for (const [name, time] of Object.entries(times)) awaited.add(jobs, job(name, 'ours'), time);
  return awaited;
}

describe('the wait for children to answer', () => {
  for (const [when, versions, now, remaining] of [
    ['none has', { a: 'ours', b: 'ours' }, 1500, 1500],
    ['one has', { a: 'theirs', b: 'ours' }, 2500, 500],
    ['all have', { a: 'theirs', b: 'theirs' }, 1500, 0],
    ['one has and the other is gone', { a: 'theirs' }, 1500, 0],
    ['two seconds have passed since the first write', { a: 'ours', b: 'ours' }, 3000, 0],
  ]) {
    it(`has ${remaining} ms left when ${when}`, () => {
      expect(writtenAt({ a: 1000, b: 1400 }).remainingMs(showing(versions), now)).to.equal(remaining);
    });
  }

  it('begins afresh once it is over, without the children that never answered', () => {
    const awaited = writtenAt({ a: 0 });
    expect(awaited.remainingMs(showing({ a: 'ours' }), 5000)).to.equal(0);
    awaited.add(jobs, job('b', 'ours'), 6000);
    expect(awaited.remainingMs(showing({ a: 'ours', b: 'ours' }), 6000)).to.equal(2000);
    expect(awaited.remainingMs(showing({ a: 'ours', b: 'theirs' }), 6100)).to.equal(0);
  });
});

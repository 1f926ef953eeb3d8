import { expect } from 'chai';
import { firstWaitMsOf, isTrusted, renewalOf } from '../../src/controller/predecessor-lease.ts';

const now = new Date('2030-01-01T12:00:00Z');

describe('the namespace of a Lease', () => {
  it("is trusted if it is stock, named, or the cluster's own", () => {
    const trusted = ['stock', 'named', 'kube-system', 'default', 'tenant'].filter((namespace) =>
      isTrusted(namespace, { namespaces: ['stock'] }, ['named']),
    );
    expect(trusted).to.eql(['stock', 'named', 'kube-system']);
  });
});

describe("another operator's Lease", () => {
  for (const [what, spec, waitMs] of [
    ['renewed just now', { renewTime: '2030-01-01T12:00:00.000000Z' }, 15_000],
    ['renewed a moment ago', { renewTime: '2030-01-01T11:59:56.000000Z' }, 11_000],
    ['that looks long expired', { renewTime: '2029-01-01T12:00:00.000000Z' }, 5000],
    ['from a clock that is ahead', { renewTime: '2031-01-01T12:00:00.000000Z' }, 15_000],
    ['with no time', { leaseDurationSeconds: 40 }, 40_000],
    ['of one second', { renewTime: '2029-01-01T12:00:00.000000Z', leaseDurationSeconds: 1 }, 1000],
  ]) {
    it(`is watched for ${waitMs} ms when one ${what} is first seen`, () => {
      expect(firstWaitMsOf({ spec }, now)).to.equal(waitMs);
    });
  }

  it('is held by nobody once its holder has handed it back', () => {
    expect(renewalOf({ spec: { holderIdentity: '', renewTime: now.toISOString() } })).to.equal(undefined);
    expect(renewalOf({})).to.equal(undefined);
  });
});

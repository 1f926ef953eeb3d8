import { jobs, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { promisesFor } from '../../src/conformance/applicable.ts';
import { PROMISES } from '../../src/conformance/promises/index.ts';
import { canBeFailed, whyNoRecovery } from '../../src/conformance/promises/recovers/applies.ts';
import { subjectOf } from '../../src/conformance/subject.ts';
import { kiosk, kioskSample, openKiosk } from './kiosk.ts';
import { relay, relays, sample } from './relay.ts';

const QUEUEING = ['Fresh placement', 'No gap', 'Suspend wins'];
const QUOTA = 'Quota is true';
const batchKiosk = { ...kiosk, owns: [jobs] };
const queuedKiosk = { ...batchKiosk, suspension: { ...kiosk.suspension, queuedAsPodSets: true } };

describe('the promises that apply', () => {
  for (const [what, options, left, added] of [
    ['are all for a kind that is queued as pod sets', { plugin: queuedKiosk }, [], []],
    ['lack only the one about quota for any other', { plugin: batchKiosk }, [QUOTA], []],
    [
      'have another in place of Final is final for a kind that never finishes',
      { plugin: kiosk, neverFinishes: true },
      ['Final is final', 'Recovers', QUOTA],
      ['Keeps running'],
    ],
    [
      'lack those about a suspension for a kind that has none',
      { plugin: { ...openKiosk, owns: [jobs] } },
      [...QUEUEING, QUOTA],
      [],
    ],
  ]) {
    it(what, () => {
      const { checks, notApplicable } = promisesFor(subjectOf({ ...options, sample: kioskSample }));
      expect(Object.keys(notApplicable)).to.eql(left);
      expect(Object.keys(checks)).to.eql([
        ...Object.keys(PROMISES).filter((name) => !left.includes(name)),
        ...added,
      ]);
    });
  }
});

describe('Recovers', () => {
  const ofRelays = { ...kiosk, owns: [{ ...relays, lifecycle: jobs.lifecycle }] };
  const queuedThroughJob = { ...batchKiosk, suspension: { field: 'spec.suspend', queuedThroughChild: true } };
  for (const [what, options, reason] of [
    ['applies to a kind with Jobs', { plugin: batchKiosk }, undefined],
    ['applies to a kind whose child is run beside it', { plugin: ofRelays, beside: [relay] }, undefined],
    ['does not apply where that child is not', { plugin: ofRelays }, /its Relay is in another/],
    ['does not apply where a queue takes the Job', { plugin: queuedThroughJob }, /its Job is in another/],
    ['does not apply to a kind with only Deployments', { plugin: kiosk }, /owns no Job and no bare Pod/],
  ]) {
    it(what, () => {
      const why = whyNoRecovery(subjectOf({ ...options, sample: kioskSample }));
      if (reason) expect(why).to.match(reason);
      else expect(why).to.equal(undefined);
    });
  }

  const byPhase = { isFinished: ({ status }) => status?.phase === 'Done' };
  for (const [what, changes, expected] of [
    ['conditions', {}, true],
    ['no conditions', { resource: { ...relays, status: schema.partial({ active: schema.int32() }) } }, false],
    ['an end that is no condition', byPhase, false],
    ['such an end, and a way to fail', { ...byPhase, failures: { fail: () => ({ phase: 'Done' }) } }, true],
  ]) {
    it(`${expected ? 'expects' : 'does not expect'} the operator to fail a kind with ${what}`, () => {
      expect(canBeFailed({ plugin: { ...relay, ...changes }, workload: sample })).to.equal(expected);
    });
  }
});

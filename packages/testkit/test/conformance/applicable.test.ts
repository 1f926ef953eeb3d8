import { expect } from 'chai';
import { promisesFor } from '../../src/conformance/applicable.ts';
import { PROMISES } from '../../src/conformance/promises/index.ts';
import { subjectOf } from '../../src/conformance/subject.ts';
import { kiosk, kioskSample, openKiosk } from './kiosk.ts';

const QUEUEING = ['Fresh placement', 'No gap', 'Suspend wins'];
const QUOTA = 'Quota is true';
const queuedKiosk = { ...kiosk, suspension: { ...kiosk.suspension, queuedAsPodSets: true } };

describe('the promises that apply', () => {
  for (const [what, options, left, added] of [
    ['are all for a kind that is queued as pod sets', { plugin: queuedKiosk }, [], []],
    ['lack only the one about quota for any other', { plugin: kiosk }, [QUOTA], []],
    [
      'have another in place of Final is final for a kind that never finishes',
      { plugin: kiosk, neverFinishes: true },
      ['Final is final', QUOTA],
      ['Keeps running'],
    ],
    [
      'lack those about a suspension for a kind that has none',
      { plugin: openKiosk },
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

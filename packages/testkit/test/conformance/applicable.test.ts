import { expect } from 'chai';
import { promisesFor } from '../../src/conformance/applicable.ts';
import { PROMISES } from '../../src/conformance/promises/index.ts';
import { subjectOf } from '../../src/conformance/subject.ts';
import { kiosk, kioskSample, openKiosk } from './kiosk.ts';

const QUEUEING = ['Fresh placement', 'No gap', 'Suspend wins'];

describe('the promises that apply', () => {
  for (const [what, options, left, added] of [
    ['are all ten unless the author or the declaration says otherwise', { plugin: kiosk }, [], []],
    [
      'have another in place of Final is final for a kind that never finishes',
      { plugin: kiosk, neverFinishes: true },
      ['Final is final'],
      ['Keeps running'],
    ],
    ['lack those about a suspension for a kind that has none', { plugin: openKiosk }, QUEUEING, []],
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

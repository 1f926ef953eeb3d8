import { expect } from 'chai';
import { programOf } from '../../../hack/pack/compile.ts';
import { libraries } from '../../../hack/pack/workspace.ts';
import { WIRE_TEXT_CHANGED, wireBreaksBetween } from '../../../hack/release/corrected-wire.ts';
import { typeBreaksBetween } from '../../../hack/release/type-breaks.ts';
import { current, describeReleases } from './releases.ts';

const WHY = 'packages/cli/src/why/explain.ts';

const entriesOf = ({ folder }) => new Map(libraries(folder).flatMap(({ entries }) => [...entries]));
const sourceOf = (build) => programOf([...libraries(build.folder), { folder: build.path('packages/cli') }]);

describeReleases('the exports of', (release) => {
  let breaksBetween;
  const entries = entriesOf(current);

  before(() => {
    breaksBetween = typeBreaksBetween(sourceOf(release), sourceOf(current));
  });

  for (const [name, released] of entriesOf(release)) {
    it(`still compile from ${name}`, () => {
      expect([...entries.keys()]).to.include(name);
      const breaks = breaksBetween(released, entries.get(name)).flatMap((text) =>
        text === WIRE_TEXT_CHANGED ? wireBreaksBetween(released, entries.get(name)) : text,
      );
      expect(breaks).to.eql([]);
    });

    it(`are there at run time in ${name}`, async () => {
      const [before, now] = [await import(released), await import(entries.get(name))];
      const kindsIn = (module) => Object.keys(before).map((key) => `${key}: ${typeof module[key]}`);
      expect(kindsIn(now)).to.eql(kindsIn(before));
    });
  }

  it('keep every field and cause that `why -o json` can print', () => {
    expect(breaksBetween(release.path(WHY), current.path(WHY), ['Explanation'])).to.eql([]);
  });
});

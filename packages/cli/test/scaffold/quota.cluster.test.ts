// The rest of the scaffold's conformance suite is slow, and runs with the tutorial.
import { chosenDepth, chosenSeed } from '../../../testkit/src/conformance/environment.ts';
import { PROMISES } from '../../../testkit/src/conformance/promises/index.ts';
import { Rig } from '../../../testkit/src/conformance/rig.ts';
import { subjectOf } from '../../../testkit/src/conformance/subject.ts';
import plugin from '../../template/src/index.ts';

describe('the plugin of a new package', function () {
  // Each wait has a bound of its own.
  this.timeout(0);
  const subject = subjectOf({ plugin, sample: new URL('../../template/example.yaml', import.meta.url) });
  let rig;

  before(async () => void (rig = await Rig.start(subject)));
  after(() => rig?.stop());

  it('keeps the promise Quota is true', () =>
    PROMISES['Quota is true']({
      rig,
      subject,
      depth: chosenDepth(),
      seed: chosenSeed(),
      patienceMs: 60_000,
    }));
});

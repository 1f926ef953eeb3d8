import { expect } from 'chai';
import * as fc from 'fast-check';
import { Cache, keyOf } from '../../src/informer/cache.ts';
import { IndexedStore } from '../../src/informer/indexed-store.ts';
import { type Widget, widget } from '../support/helpers.ts';

describe('a cache with our own writes laid over it', () => {
  let view: IndexedStore<Widget>;
  let cache: Cache<Widget>;
  const record = (object: Widget, writer = 'me') => ({ key: keyOf(object), object, writer, recordedAt: 1 });
  const relist = (version: number | string, objects: Widget[], requestedAt = 0) =>
    cache.replace({
      objects: new Map(objects.map((each) => [keyOf(each), each])),
      version: `${version}`,
      requestedAt,
    });
  const shown = () =>
    view.byIndex('all', '').map(({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`);

  function reset() {
    view = new IndexedStore();
    view.addIndex('all', () => '');
    cache = new Cache(view);
    relist(10, []);
  }
  beforeEach(reset);

  it('never shows less than the newest write, and names the writer of exactly each echo', () => {
    cache.recordWrite(record(widget('one', 11), 'first'));
    cache.recordWrite(record(widget('one', 13), 'second'));
    const writers = [11, 12, 13].map((version) => {
      const [change] = cache.apply(widget('one', version), false);
      expect(shown()).to.deep.equal(['one@13']);
      return change!.writer;
    });
    expect(writers).to.deep.equal(['first', undefined, 'second']);
    expect(cache.hasRecordOlderThan(Infinity)).to.be.false;
  });

  it('ignores a reply that the events have beaten, even if the object is gone again', () => {
    cache.apply(widget('one', 11), false);
    cache.apply(widget('one', 12), true);
    cache.recordWrite(record(widget('one', 11)));
    expect(shown()).to.be.empty;
  });

  for (const [what, pass] of Object.entries({
    'a bookmark': () => cache.advance('12'),
    'a list': () => relist(12, []),
    'an event of another object': () => cache.apply(widget('other', 12), true).slice(1),
  })) {
    it(`announces as deleted a write that never appears, once ${what} passes it`, () => {
      cache.recordWrite(record(widget('one', 11)));
      cache.recordWrite(record(widget('later', 13)));
      expect(pass()).to.deep.equal([{ type: 'deleted', object: widget('one', 11), initial: false }]);
      expect(shown()).to.deep.equal(['later@13']);
    });
  }

  it('names no writer when a write makes its object leave the cache', () => {
    cache.apply(widget('one', 11), false);
    cache.recordWrite(record(widget('one', 12)));
    const changes = cache.apply(widget('one', 12), true);
    expect(changes.map(({ type, writer }) => [type, writer])).to.deep.equal([['deleted', undefined]]);
  });

  it('hides a deleted uid through late events, and shows its namesake', () => {
    cache.recordWrite(record(widget('one', 11)));
    cache.recordDelete(record(widget('one', 11), 'deleter'));
    cache.apply(widget('one', 11), false);
    expect(shown()).to.be.empty;
    cache.recordWrite(record(widget('one', 13, { uid: 'new' })));
    expect(cache.apply(widget('one', 12), true)[0]).to.include({ type: 'deleted', writer: 'deleter' });
    expect(shown()).to.deep.equal(['one@13']);
  });

  it('shows a deleted object again only if a list asked for after the delete still has it', () => {
    cache.apply(widget('one', 11), false);
    cache.recordDelete(record(widget('one', 11)));
    relist(12, [widget('one', 11)], 0);
    expect(shown()).to.be.empty;
    expect(relist(13, [widget('one', 11)], 2).map(({ type }) => type)).to.deep.equal(['updated']);
    expect(shown()).to.deep.equal(['one@11']);
  });

  it('ends a record whose version is not a number when that very version arrives', () => {
    cache.recordWrite(record(widget('one', 'b')));
    cache.recordWrite(record(widget('two', 'c')));
    cache.apply(widget('two', 'z'), false);
    expect(shown()).to.deep.equal(['one@b', 'two@c']);
    expect(cache.apply(widget('two', 'c'), false)[0]!.writer).to.equal('me');
    cache.apply(widget('two', 'a'), false);
    expect(shown()).to.deep.equal(['one@b', 'two@a']);
  });

  it('shows the true state after each write of ours, however the watch lags, and keeps no record in the end', async () => {
    const step = fc.tuple(
      fc.constantFrom('write', 'write', 'delete', 'event', 'event', 'relist'),
      fc.constantFrom('x', 'y'),
      fc.boolean(),
    );
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
        reset();
        const truth = new Map<string, Widget>();
        const inFlight: [Widget, boolean][] = [];
        const deliver = (count: number) =>
          inFlight.splice(0, count).forEach((event) => cache.apply(...event));
        let version = 10;
        for (const [action, name, eventsWin] of steps) {
          const stored = truth.get(name);
          const object = widget(name, ++version, { uid: stored?.metadata.uid ?? `uid-${version}` });
          if (action === 'event') deliver(1);
          if (action === 'relist') {
            inFlight.length = 0;
            relist(version, [...truth.values()]);
          }
          if (action === 'write') {
            truth.set(name, object);
            inFlight.push([object, false]);
            if (eventsWin) deliver(Infinity);
            cache.recordWrite(record(object));
          }
          if (action === 'delete' && stored) {
            truth.delete(name);
            inFlight.push([object, true]);
            if (eventsWin) deliver(Infinity);
            cache.recordDelete(record(stored));
          }
          expect(view.byIndex('all', '')).to.have.deep.members([...truth.values()]);
        }
        deliver(Infinity);
        expect(cache.hasRecordOlderThan(Infinity)).to.be.false;
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

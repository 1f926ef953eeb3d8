import { mock } from 'node:test';
import { expect } from 'chai';
import { Workqueue, type WorkqueueOptions, type WorkResult } from '../../src/index.ts';
import { systemClock } from '../../src/time.ts';
import { settle, VirtualClock } from '../support/helpers.ts';

describe('a workqueue', () => {
  let clock: VirtualClock;
  let queue: Workqueue;
  let errors: string[];
  let reconciles: ({
    key: string;
    signal: AbortSignal;
    isReserve: boolean;
  } & PromiseWithResolvers<WorkResult | void>)[];
  const keys = () => reconciles.map(({ key }) => key);
  const groupOf = (key: string) => key[0]!;

  function create(options: Partial<WorkqueueOptions> = {}) {
    [clock, reconciles, errors] = [new VirtualClock(), [], []];
    queue = new Workqueue({
      name: 'test',
      concurrency: 1,
      clock,
      onError: (error, key) => errors.push(`${key}: ${error.message}`),
      handle(key, signal, { isReserve }) {
        reconciles.push({ key, signal, isReserve, ...Promise.withResolvers() });
        return reconciles.at(-1)!.promise;
      },
      ...options,
    });
    queue.start();
  }
  async function add(...added: string[]) {
    for (const key of added) queue.add(key);
    await settle();
  }
  async function addHigh(...added: string[]) {
    for (const key of added) queue.add(key, { priority: 'high' });
    await settle();
  }
  const onReserve = () => reconciles.filter(({ isReserve }) => isReserve).map(({ key }) => key);
  async function finish(result?: WorkResult, reconcile = reconciles.at(-1)!) {
    reconcile.resolve(result);
    await settle();
  }

  it('runs nothing until it is started', async () => {
    const handled: string[] = [];
    queue = new Workqueue({ name: 'test', concurrency: 1, handle: async (key) => void handled.push(key) });
    await add('a');
    expect(handled).to.be.empty;
    queue.start();
    await settle();
    expect(handled).to.deep.equal(['a']);
  });

  it('gives one reconcile for many adds, and exactly one more for adds during it', async () => {
    create({ concurrency: 4 });
    await add('a', 'a', 'a');
    await add('a', 'a');
    expect(keys()).to.deep.equal(['a']);
    await finish();
    expect(queue.isIdle).to.be.false;
    await finish();
    expect([keys(), queue.isIdle, clock.delays]).to.deep.equal([['a', 'a'], true, []]);
  });

  it('backs off exponentially with jitter up to a cap, for ever, and starts afresh after a success', async () => {
    create({ backoff: { initialMs: 100, maxMs: 1000 } });
    await add('a');
    const delays = new Set<number>();
    for (const ceiling of [100, 200, 400, 800, ...Array(20).fill(1000)]) {
      await finish({ retry: true });
      expect(clock.delays[0]).to.be.within(ceiling * 0.75, ceiling);
      delays.add(clock.delays[0]!);
      await clock.advance(ceiling);
    }
    expect(delays.size).to.be.above(5);
    await finish();
    await add('a');
    await finish({ retry: true });
    expect(clock.delays[0]).to.be.at.most(100);
  });

  it('fails only the key whose reconcile throws', async () => {
    create();
    await add('a', 'b');
    reconciles[0]!.reject(new Error('broken'));
    await settle();
    await finish();
    await clock.advance(5);
    expect([keys(), errors]).to.deep.equal([['a', 'b', 'a'], ['a: broken']]);
  });

  it('keeps the earliest of several delays, and lets an add overtake it', async () => {
    create({ backoff: { initialMs: 1000, maxMs: 1000 } });
    for (const ms of [500, 200, 900]) queue.addAfter('a', ms);
    expect(clock.delays).to.deep.equal([200]);
    await add('a');
    await finish({ retry: true, afterMs: 300 });
    expect(clock.delays).to.deep.equal([300]);
    await clock.advance(299);
    expect(reconciles).to.have.length(1);
    await clock.advance(1);
    expect(reconciles).to.have.length(2);
  });

  it('leaves no timer and no count of failures for a forgotten key', async () => {
    create();
    for (let count = 0; count < 5; count++) {
      await add('a');
      await finish({ retry: true });
    }
    queue.forget('a');
    expect(clock.delays).to.be.empty;
    await add('a');
    await finish({ retry: true });
    expect(clock.delays[0]).to.be.at.most(5);
  });

  it('runs real changes first, promotes a key that changes, and never starves the rest', async () => {
    create();
    queue.add('low', { priority: 'low' });
    queue.add('promoted', { priority: 'low' });
    await add('busy', 'promoted');
    for (let count = 0; count < 10; count++) {
      queue.add('busy');
      await finish();
    }
    expect(keys().slice(0, 3)).to.deep.equal(['busy', 'promoted', 'busy']);
    expect(keys().filter((key) => key !== 'busy')).to.deep.equal(['promoted', 'low']);
  });

  it('lets groups take turns', async () => {
    create({ groupOf });
    await add('a1', 'a2', 'a3', 'b1', 'b2');
    for (let count = 0; count < 4; count++) await finish();
    expect(keys()).to.deep.equal(['a1', 'b1', 'a2', 'b2', 'a3']);
  });

  it('keeps a worker free for other groups', async () => {
    create({ concurrency: 3, groupOf });
    await add('a1', 'a2', 'a3');
    await add('b1', 'c1');
    expect(keys()).to.deep.equal(['a1', 'a2', 'b1']);
  });

  it('runs high-priority keys first, raises a waiting key, and never lowers one', async () => {
    create();
    await add('running', 'normal', 'raised');
    queue.add('wasLow', { priority: 'low' });
    await addHigh('high', 'raised', 'wasLow');
    await add('high');
    for (let count = 0; count < 5; count++) await finish();
    expect([keys(), queue.isIdle]).to.deep.equal([['running', 'high', 'raised', 'wasLow', 'normal'], true]);
  });

  it('keeps the high priority of a key that is added while it runs, and does not run it twice at once', async () => {
    create({ reserve: 1 });
    await add('a', 'b');
    await add('a');
    await addHigh('a');
    expect(keys()).to.deep.equal(['a']);
    await finish();
    expect([keys(), onReserve()]).to.deep.equal([['a', 'a'], []]);
  });

  it('does not let constant high-priority keys starve the others', async () => {
    create({ groupOf });
    queue.add('b1');
    queue.add('c1', { priority: 'low' });
    await addHigh('a1');
    for (let count = 0; count < 8; count++) {
      await addHigh('a1');
      await finish();
    }
    expect(keys().join(' ')).to.equal('a1 a1 a1 b1 a1 a1 a1 c1 a1');
  });

  it('uses the reserve only for a high-priority key whose group has no ordinary worker left', async () => {
    create({ concurrency: 3, reserve: 2, groupOf });
    await addHigh('a1');
    await add('a2', 'a3');
    await addHigh('a4');
    await addHigh('b1');
    await add('c1');
    await addHigh('b2');
    expect([keys(), onReserve()]).to.deep.equal([
      ['a1', 'a2', 'a4', 'b1', 'b2'],
      ['a4', 'b2'],
    ]);
  });

  it('gives a delayed key the highest priority that was asked for, at the earliest time', async () => {
    create({ reserve: 1 });
    await add('x');
    queue.addAfter('a', 100);
    queue.addAfter('a', 500, { priority: 'high' });
    queue.addAfter('a', 50);
    await clock.advance(50);
    expect(onReserve()).to.deep.equal(['a']);
  });

  it('retries a key on the reserve if it asks for a high priority', async () => {
    create({ reserve: 1 });
    await add('x');
    await addHigh('a');
    await finish({ retry: true, retryPriority: 'high' });
    await clock.advance(5);
    expect(onReserve()).to.deep.equal(['a', 'a']);
  });

  it('keeps a reserve worker free for other groups', async () => {
    create({ reserve: 3, groupOf });
    await add('x');
    await addHigh('a1', 'a2', 'a3');
    await addHigh('b1');
    expect(onReserve()).to.deep.equal(['a1', 'a2', 'b1']);
  });

  it('lets groups take turns on the reserve', async () => {
    create({ reserve: 1, groupOf });
    await add('x');
    await addHigh('a1', 'a2', 'a3', 'b1', 'b2');
    for (let count = 0; count < 4; count++) await finish();
    expect(onReserve()).to.deep.equal(['a1', 'b1', 'a2', 'b2', 'a3']);
  });

  it('gives an ordinary worker to a key that asks for more after its turn on the reserve', async () => {
    create({ reserve: 1 });
    await add('x');
    await addHigh('a');
    await finish({ afterMs: 0 });
    await finish({}, reconciles[0]);
    expect([keys(), onReserve()]).to.deep.equal([['x', 'a', 'a'], ['a']]);
  });

  it('frees a reserve worker at the deadline', async () => {
    create({ reserve: 1, timeoutMs: 1000 });
    await add('x');
    await addHigh('a', 'b', 'c');
    await clock.advance(1000);
    expect([keys(), onReserve()]).to.deep.equal([
      ['x', 'a', 'b', 'c'],
      ['a', 'c'],
    ]);
  });

  for (const reserve of [-1, 0.5, NaN]) {
    it(`refuses a reserve of ${reserve}`, () => {
      expect(() => create({ reserve })).to.throw(RangeError, 'queue test: reserve must be a whole number');
    });
  }

  it('aborts a reconcile at its deadline, and frees its worker but not its key', async () => {
    create({ timeoutMs: 1000 });
    await add('a', 'b');
    await add('a');
    await clock.advance(1000);
    expect(reconciles[0]!.signal.reason.name).to.equal('TimeoutError');
    await finish();
    expect(keys()).to.deep.equal(['a', 'b']);
    await finish({}, reconciles[0]);
    expect(keys()).to.deep.equal(['a', 'b', 'a']);
  });

  it('lets the event loop turn between reconciles that never wait', async () => {
    let handled = 0;
    create({ handle: async () => void handled++ });
    await add(...Array.from({ length: 100 }, (_, index) => `${index}`));
    expect(handled).to.be.within(1, 10);
    await queue.stop();
  });

  it('lets running reconciles finish when stopped, and starts no more', async () => {
    create();
    queue.addAfter('later', 50);
    await add('a', 'b');
    const stopped = queue.stop(1000);
    await finish({ retry: true });
    await stopped;
    expect([keys(), reconciles[0]!.signal.aborted, clock.delays]).to.deep.equal([['a'], false, []]);
  });

  it('aborts what still runs after the grace period, without calling that an error', async () => {
    create();
    await add('a');
    await Promise.all([queue.stop(1000), clock.advance(1000)]);
    expect(reconciles[0]!.signal.aborted).to.be.true;
    reconciles[0]!.reject(reconciles[0]!.signal.reason);
    await settle();
    expect([errors, clock.delays]).to.deep.equal([[], []]);
  });

  it('reports adds, depth, waits, work and retries', async () => {
    const log: string[] = [];
    const names = ['added', 'retried', 'depthChanged', 'started', 'finished'];
    create({
      metrics: Object.fromEntries(names.map((name) => [name, (value = '') => log.push(`${name}(${value})`)])),
    });
    queue.add('a');
    clock.time += 2000;
    await add('a');
    await clock.advance(3000);
    expect(queue.runningSeconds).to.deep.equal([3]);
    await finish({ retry: true });
    expect(log.join(' ')).to.equal(
      'added() depthChanged(1) depthChanged(0) started(2) finished(3) retried()',
    );
  });
});

describe('the system clock', () => {
  afterEach(() => mock.timers.reset());

  it('keeps a delay that is too long for one timer', () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    let calls = 0;
    systemClock.after(2 ** 31 + 1000, () => calls++);
    mock.timers.tick(2 ** 31 - 1);
    mock.timers.tick(1000);
    expect(calls).to.equal(0);
    mock.timers.tick(1);
    expect(calls).to.equal(1);
  });
});

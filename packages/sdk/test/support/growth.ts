// Finds super-linear work without a clock, by counting what the built-in functions and iterators visit.
// It does not see object spreads, backtracking in a regular expression, or a loop that calls no built-in.
import { expect } from 'chai';

/** Builds an input of this size, which is not counted, and gives the synchronous work to count. */
export type Prepare = (size: number) => () => unknown;

let visits = 0;

const one = () => 1;
const ofReceiver = (receiver) => receiver.length;
const ofResult = (_receiver, _args, result) => result?.length ?? 0;
const ofText = (_receiver, args) => args[0]?.length ?? 0;
const upToMatch = (receiver, _args, found) => (found === false || found < 0 ? receiver.length : +found + 1);
const iteratorOf = (iterable) => Object.getPrototypeOf(iterable[Symbol.iterator]());

/** What one call costs, given its receiver, its arguments and its result. */
const COSTS = [
  [Array.prototype, 'concat flat join slice toReversed toSpliced with', ofResult],
  [Array.prototype, 'fill includes lastIndexOf reverse sort splice toSorted unshift', ofReceiver],
  [Array.prototype, 'indexOf', upToMatch],
  [Array, 'from', ofResult],
  [Array, 'isArray', one],
  [Object, 'entries keys values', ofResult],
  [Object, 'hasOwn', one],
  [Map.prototype, 'get has set', one],
  [Set.prototype, 'add has', one],
  [String.prototype, 'includes replaceAll split', ofReceiver],
  [RegExp.prototype, 'test', ofText],
  [JSON, 'parse', ofText],
  [JSON, 'stringify', ofResult],
  ...[[], new Map(), new Set()].map((iterable) => [iteratorOf(iterable), 'next', one]),
];
const WITH_CALLBACK = 'every filter find findIndex findLast findLastIndex flatMap forEach map reduce some';

const costing = (original, cost) =>
  function (...args) {
    const result = Reflect.apply(original, this, args);
    visits += cost(this, args, result);
    return result;
  };

const countingCallbacks = (original) =>
  function (...args) {
    args[0] = costing(args[0], one);
    return Reflect.apply(original, this, args);
  };

const hooksOf = (holder, names, wrap) =>
  names.split(' ').map((name) => ({ holder, name, original: holder[name], counted: wrap(holder[name]) }));

const HOOKS = [
  ...COSTS.flatMap(([holder, names, cost]) => hooksOf(holder, names, (original) => costing(original, cost))),
  ...hooksOf(Array.prototype, WITH_CALLBACK, countingCallbacks),
];

/** How many elements `run` visits. The same work always gives the same number. */
export function workOf(run: () => unknown): number {
  for (const { holder, name, counted } of HOOKS) holder[name] = counted;
  visits = 0;
  try {
    run();
    return visits;
  } finally {
    for (const { holder, name, original } of HOOKS) holder[name] = original;
  }
}

/** Linear work rises by the same amount from each size to the next, however large its constants are. */
function bendsAt(prepare: Prepare, step: number): boolean {
  const [small, medium, large] = [1, 2, 3].map((times) => workOf(prepare(times * step)));
  return large - medium - (medium - small) > step ** 2 / 4;
}

/** Larger inputs must confirm a bend, because a cache or a threshold can cause one too. */
export function isSuperLinear(prepare: Prepare): boolean {
  return bendsAt(prepare, 10) && bendsAt(prepare, 100);
}

export function expectLinear(prepare: Prepare): void {
  expect(isSuperLinear(prepare), 'the work grows faster than the input').to.equal(false);
}

/** A list of items made from distinct names of one length, so that only their number grows. */
export function many<Item = string>(size: number, item = (name: string) => name as Item): Item[] {
  return Array.from({ length: size }, (_, index) => item(`x${String(index).padStart(5, '0')}`));
}

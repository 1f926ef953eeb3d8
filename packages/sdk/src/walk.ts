/** The API server accepts 10,000 levels. Whatever is this deep contains itself, or did not come from there. */
const MAX_DEPTH = 20_000;

/**
 * Visits `root`, then each node that a visit gives, depth first and in order. Use it in place of recursion on
 * what users wrote, which can be nested deeper than the call stack allows. A `visit` that is a generator goes on
 * after a `yield` once all below that node is done. Throws a `RangeError` for a cycle.
 */
export function walkDepthFirst<Node>(root: Node, visit: (node: Node) => Iterable<Node>): void {
  const levels = [visit(root)[Symbol.iterator]()];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const next = level.next();
    if (next.done) levels.pop();
    else levels.push(visit(next.value)[Symbol.iterator]());
    if (levels.length > MAX_DEPTH) throw new RangeError(`a value is nested more than ${MAX_DEPTH} deep`);
  }
}

/** By nearest rank, so with fewer than a hundred values the 99th is the largest. */
export function percentile(values: readonly number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  const fromAbove = -percentile(
    values.map((value) => -value),
    50,
  );
  return (percentile(values, 50) + fromAbove) / 2;
}

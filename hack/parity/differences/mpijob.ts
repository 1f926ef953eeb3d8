import type { DeliberateDifference } from '../difference.ts';

/** Where our MPIJob differs from upstream's on purpose, in its CRDs or its children. */
export const mpijobDifferences: DeliberateDifference[] = [];

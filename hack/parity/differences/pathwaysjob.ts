import type { DeliberateDifference } from '../difference.ts';

/** Where our PathwaysJob differs from upstream's on purpose, in its CRDs or its children. */
export const pathwaysjobDifferences: DeliberateDifference[] = [];

import type { DeliberateDifference } from '../difference.ts';

/** Where our TrainJob differs from upstream's on purpose, in its CRDs or its children. */
export const trainjobDifferences: DeliberateDifference[] = [];

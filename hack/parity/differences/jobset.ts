import type { DeliberateDifference } from '../difference.ts';

/** Where our JobSet differs from upstream's on purpose, in its CRDs or its children. */
export const jobsetDifferences: DeliberateDifference[] = [];

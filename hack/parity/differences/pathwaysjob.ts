import type { DeliberateDifference } from '../difference.ts';

const CRD = 'pathwaysjob-crd-pathwaysjobs';
const COLUMNS =
  "Upstream's columns are all blank for a job that is starting or running, and none gives its size.";

/** Where our PathwaysJob differs from upstream's on purpose, in its CRDs or its children. */
export const pathwaysjobDifferences: DeliberateDifference[] = [
  {
    check: CRD,
    path: 'spec.suspend',
    change: 'added',
    reason: 'A job can be paused without deleting it. One that never sets the field behaves as upstream.',
  },
  { check: CRD, path: '<column *>', change: 'added', reason: COLUMNS },
  { check: CRD, path: '<columns>', change: 'changed', reason: COLUMNS },
  ...['spec.workers', 'spec.customComponents', 'spec.controller.template'].map(
    (field): DeliberateDifference => ({
      check: CRD,
      path: `${field} <rule self == oldSelf>`,
      change: 'changed',
      reason: 'The rule is the same. Its message names the field as it is spelled in a manifest.',
    }),
  ),
];

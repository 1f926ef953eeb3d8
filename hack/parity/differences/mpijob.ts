import type { DeliberateDifference } from '../difference.ts';

const COLUMNS = 'The State and Age columns make `kubectl get mpijobs` say how each job is doing.';

/** Where our MPIJob differs from upstream's on purpose, in its CRDs or its children. */
export const mpijobDifferences: DeliberateDifference[] = [
  { check: 'mpijob-crd-mpijobs', path: '<column *>', change: 'added', reason: COLUMNS },
  { check: 'mpijob-crd-mpijobs', path: '<columns>', change: 'changed', reason: COLUMNS },
  {
    check: 'mpijob-*',
    path: 'jobs/*-launcher.spec.ttlSecondsAfterFinished',
    change: 'removed',
    reason:
      'The launcher Job gets its TTL once the outcome is stored. With it from the start, a finished Job can ' +
      'vanish before the operator sees it, and the work runs twice.',
  },
];

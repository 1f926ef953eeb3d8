// Which promises a kind can be held to. That follows from its declaration and its author's word, never from a trial.
import { keepsRunning } from './promises/keeps-running.ts';
import { PROMISES, type Check } from './promises/index.ts';
import { whyNoRecovery } from './promises/recovers/applies.ts';
import { isQueued, type Subject } from './subject.ts';

export interface Applicable {
  checks: Record<string, Check>;
  /** The reason, by the name of the promise. */
  notApplicable: Record<string, string>;
}

export function promisesFor(subject: Subject): Applicable {
  const noSuspension = 'the plugin declares no suspension';
  const noRecovery = whyNoRecovery(subject);
  const notApplicable: Applicable['notApplicable'] = {
    ...(!isQueued(subject) && {
      'Fresh placement': noSuspension,
      'No gap': noSuspension,
      'Suspend wins': noSuspension,
    }),
    ...(subject.neverFinishes && {
      'Final is final': 'the kind never finishes, and is held to Keeps running instead',
    }),
    ...(noRecovery && { Recovers: noRecovery }),
    ...(!subject.plugin.suspension.queuedAsPodSets && {
      'Quota is true': 'the plugin does not declare suspension.queuedAsPodSets',
    }),
  };
  const promises = Object.entries(PROMISES).filter(([name]) => !(name in notApplicable));
  const checks = {
    ...Object.fromEntries(promises),
    ...(subject.neverFinishes && { 'Keeps running': keepsRunning }),
  };
  return { checks, notApplicable };
}

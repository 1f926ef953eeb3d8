import type { FaultPoints } from '../environment.ts';
import type { Setting } from '../trial.ts';
import { crashAnywhere } from './crash-anywhere.ts';
import { dropIn } from './drop-in.ts';
import { finalIsFinal } from './final-is-final.ts';
import { freshPlacement } from './fresh-placement.ts';
import { handsOff } from './hands-off/index.ts';
import { neverSilent } from './never-silent.ts';
import { noGap } from './no-gap.ts';
import { quiet } from './quiet.ts';
import { quotaIsTrue } from './quota-is-true.ts';
import { recovers } from './recovers/index.ts';
import { suspendWins } from './suspend-wins.ts';
import { trueStatus } from './true-status.ts';

export type Check = (setting: Setting) => Promise<FaultPoints | void>;

export const PROMISES = {
  'Fresh placement': freshPlacement,
  'No gap': noGap,
  'Suspend wins': suspendWins,
  'True status': trueStatus,
  'Final is final': finalIsFinal,
  Quiet: quiet,
  'Crash anywhere': crashAnywhere,
  'Hands off': handsOff,
  'Never silent': neverSilent,
  'Drop-in': dropIn,
  Recovers: recovers,
  'Quota is true': quotaIsTrue,
} satisfies Record<string, Check>;

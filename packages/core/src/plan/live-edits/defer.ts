import type { LiveEdits } from '../input.ts';
import { stopIfSuspensionWasMissed } from './evidence.ts';
import { misplacedChildren } from './misplaced.ts';

const DEFERRED = {
  reason: 'EditDeferred',
  message:
    'Running pods keep their placement and metadata. Suspend and resume the workload to apply the edit.',
};

/** An edit waits for the next resume. So running pods end only on evidence of a suspension that we missed. */
export const deferEdits: LiveEdits = {
  tracksGenerations: true,
  rolls: false,
  plan: (input) => stopIfSuspensionWasMissed(input, misplacedChildren(input), DEFERRED),
};

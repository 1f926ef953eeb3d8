import { getPath } from '@coxswain/sdk';
import type { Injection, ProxiedRequest } from '../../../proxy/index.ts';
import type { Aim } from '../../fault-points.ts';
import { describeWrite } from '../../run-trial.ts';
import { timeless } from '../../status.ts';
import type { Trial } from '../../trial.ts';

/** Of the writes to one object. Without a bound, a Warning about one fault could get the next, for ever. */
const MOST_FAULTS = 8;

/** The same for a write and its repetition. */
function contentOf({ resource, body }: ProxiedRequest): string {
  if (resource === 'events') return String(getPath(body, ['reason']));
  return JSON.stringify(timeless(Array.isArray(body) ? body : { ...(body as object), metadata: undefined }));
}

/** Gives each write the fault as it comes. No recording is needed, which a recovery's races would not repeat. */
export function faultEachWrite(
  { proxy, operator }: Trial,
  fault: Aim['fault'],
  isAimedAt: (request: ProxiedRequest) => boolean = () => true,
): Injection {
  const faulted = new Map<string, Set<string>>();
  const takes = (request: ProxiedRequest): boolean => {
    if (!request.isWrite || request.isDryRun || !isAimedAt(request)) return false;
    const [write, content] = [describeWrite(request), contentOf(request)];
    const earlier = faulted.get(write) ?? new Set();
    if (earlier.has(content) || earlier.size === MOST_FAULTS) return false;
    faulted.set(write, earlier.add(content));
    return true;
  };
  return proxy.inject(takes, fault === 'crash' ? operator.crashing : { type: 'lose-reply' });
}

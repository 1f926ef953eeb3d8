import type { Problem, WorkloadError } from '@coxswain/sdk';
import { messageOf } from '../base/errors.ts';
import { LookupFailure } from './lookups.ts';

/** By name, since a plugin from outside may carry its own copy of the class. */
export function isWorkloadError(error: unknown): error is WorkloadError {
  return error instanceof Error && error.name === 'WorkloadError';
}

/** What a throw from plugin code, or from a read that it asked for, means for the workload. */
export function problemFrom(error: unknown, pluginName: string): Problem {
  if (isWorkloadError(error)) return { type: 'blocked', reason: error.reason, message: error.message };
  if (error instanceof LookupFailure)
    return { type: 'refused', reason: 'FailedRead', message: error.message };
  return {
    type: 'fault',
    reason: 'PluginFailed',
    message: `The ${pluginName} plugin failed: ${messageOf(error)}`,
  };
}

/** A `WorkloadError` from describing children stands until something that we watch changes, unless it says otherwise. */
export function isWorthRetrying(error: unknown): boolean {
  return !isWorkloadError(error) || error.retry;
}

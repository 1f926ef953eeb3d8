import type { Problem, WorkloadError } from '@coxswain/sdk';

/** By name, since a plugin from outside may carry its own copy of the class. */
export function isWorkloadError(error: unknown): error is WorkloadError {
  return error instanceof Error && error.name === 'WorkloadError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a plugin's throw means for the workload. */
export function problemFrom(error: unknown, pluginName: string): Problem {
  if (isWorkloadError(error)) return { type: 'blocked', reason: error.reason, message: error.message };
  return {
    type: 'fault',
    reason: 'PluginFailed',
    message: `The ${pluginName} plugin failed: ${messageOf(error)}`,
  };
}

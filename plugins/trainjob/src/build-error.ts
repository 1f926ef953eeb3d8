import { WorkloadError } from '@coxswain/sdk';

/** The one reason that a TrainJob's Events have. */
export const BUILD_FAILED = 'TrainJobResourcesCreationFailed';

export function buildError(message: string): WorkloadError {
  return new WorkloadError(BUILD_FAILED, message, { retry: true });
}

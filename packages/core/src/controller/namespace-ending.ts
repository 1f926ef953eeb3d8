import { ApiError } from '@coxswain/kube';

/** Whether a create was refused because its namespace is being deleted. */
export function isNamespaceEnding(error: unknown): boolean {
  return error instanceof ApiError && error.causes.some(({ reason }) => reason === 'NamespaceTerminating');
}

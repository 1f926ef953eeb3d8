import type { Permission } from '@coxswain/sdk';
import type { TSchema } from '@sinclair/typebox';
import { exactly, faultIn, flag, listOf, optional, text } from './checks.ts';

const some = (example: string): TSchema => ({
  ...listOf(text, `a list with at least one entry, such as ${example}`),
  minItems: 1,
});

export const permissions = listOf(
  exactly<Permission>({
    apiGroups: some("[''] for the core group"),
    resources: some("['pods']"),
    // Kubernetes takes an empty list for every name, which whoever computed it cannot have meant.
    resourceNames: optional(some("['settings']")),
    verbs: some("['get']"),
    clusterScoped: optional(flag),
  }),
  'a list of RBAC rules',
);

/** The first fault in what a plugin's `permissions` gave for its settings. */
export function permissionsFault(value: unknown): string | undefined {
  return faultIn(permissions, value, 'permissions');
}

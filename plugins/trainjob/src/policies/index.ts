import { getPath } from '@coxswain/sdk';
import { flux } from './flux/policy.ts';
import { jax } from './jax.ts';
import { mpi } from './mpi.ts';
import type { MlPolicy } from './policy.ts';
import { torch } from './torch.ts';
import { xgboost } from './xgboost.ts';

export const mlPolicies: readonly MlPolicy[] = [torch, mpi, jax, xgboost, flux];

/** The policy that a runtime's `mlPolicy` sets, with its options. */
export function policyOf(mlPolicy: object | undefined): { policy: MlPolicy; options: unknown } | undefined {
  return mlPolicies
    .map((policy) => ({ policy, options: getPath(mlPolicy, [policy.name]) }))
    .find(({ options }) => options !== undefined);
}

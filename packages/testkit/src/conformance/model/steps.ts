import * as fc from 'fast-check';
import { POOLS, type Pool } from '../admissions.ts';

/** `pick` chooses among whatever exists when the step is taken. */
export type Step =
  | { type: 'suspend' | 'evict' | 'resume' | 'restart the operator' | 'expire its watches' | 'settle' }
  | { type: 'edit' | 'readmit'; pool: Pool }
  | { type: 'fail a pod' | 'delete a child' | "another writer's edit"; pick: number }
  | { type: 'refuse a write'; code: number };

const step: fc.Arbitrary<Step> = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom('suspend', 'evict', 'resume') }) },
  {
    weight: 3,
    arbitrary: fc.record({ type: fc.constantFrom('edit', 'readmit'), pool: fc.constantFrom(...POOLS) }),
  },
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constantFrom('fail a pod', 'delete a child', "another writer's edit"),
      pick: fc.nat(11),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ type: fc.constantFrom('restart the operator', 'expire its watches') }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ type: fc.constant('refuse a write'), code: fc.constantFrom(409, 429, 500) }),
  },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('settle') }) },
);

const QUEUEING: readonly Step['type'][] = ['suspend', 'evict', 'resume', 'edit', 'readmit'];

export function needsSuspension({ type }: Step): boolean {
  return QUEUEING.includes(type);
}

export const orders: fc.Arbitrary<Step[]> = fc.array(step, { minLength: 1, maxLength: 20, size: 'max' });

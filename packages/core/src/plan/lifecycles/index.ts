import type { ChildKind } from '@coxswain/sdk';
import type { Lifecycle } from '../input.ts';
import { recreate } from './recreate.ts';
import { scale } from './scale.ts';
import { suspend } from './suspend.ts';

/** A child that runs no pod, such as a Service. */
const passive: Lifecycle = { existsWhileSuspended: true, stop: () => [] };

const LIFECYCLES = { recreate, scale, suspend };

export function lifecycleOf({ lifecycle }: ChildKind): Lifecycle {
  return lifecycle ? LIFECYCLES[lifecycle.type] : passive;
}

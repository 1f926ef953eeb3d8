import type { Manifest } from '@coxswain/sdk';
import { configurationsOf } from '../webhook/configurations.ts';
import type { OperatorOptions } from './options.ts';
import { configOf } from './config.ts';

/** The webhook configurations that an operator with these options registers, without their `caBundle`. Pure. */
export function webhookConfigurationsOf(options: OperatorOptions): Manifest[] {
  return configurationsOf(configOf(options));
}

import type { Configuration } from '@coxswain/sdk';

export interface TrainJobSettings {
  /** Where trainers report their progress. */
  statusPort: number;
}

export const settings: TrainJobSettings = { statusPort: 10443 };

export const featureGates = { TrainJobStatus: false };

export function reportsProgress({ gates }: Configuration): boolean {
  return gates['TrainJobStatus'] === true;
}

import type { AnyPlugin } from '@coxswain/sdk';
import type { Figures, Side } from '../results.ts';
import type { StartSide } from '../sides.ts';
import type { Stage } from '../stage.ts';

export interface Conditions {
  /** Scales a count that is given for the usual size. */
  sized: (count: number) => number;
  withFloors: boolean;
  /** The build that is measured. */
  command: string;
}

/** The rows that share one control plane. */
export interface Scenario {
  jobController: boolean;
  /** Default: all. */
  sides?: readonly Side[];
  /** Beside those that run by default. */
  morePlugins?: readonly AnyPlugin[];
  /** Default: the four operators that the default plugins replace. */
  startUpstream?: StartSide;
  run(stage: Stage, conditions: Conditions): Promise<Figures>;
}

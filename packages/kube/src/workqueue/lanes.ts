import { FairQueue } from './fair-queue.ts';

export type Priority = 'high' | 'normal' | 'low';
type MayRun = (group: string) => boolean;

const RANKS: Record<Priority, number> = { high: 2, normal: 1, low: 0 };
/** After this many high-priority keys have overtaken the others, one of those gets a turn. */
const MOST_OVERTAKES = 3;
/** Of the other turns, one in this many goes to a low-priority key. */
const LOW_PRIORITY_PERIOD = 8;

export function outranks(priority: Priority, other: Priority): boolean {
  return RANKS[priority] > RANKS[other];
}

/** The keys that are ready to run, by priority. Constant load at one priority cannot starve those below it. */
export class Lanes {
  readonly #lanes = { high: new FairQueue(), normal: new FairQueue(), low: new FairQueue() };
  #overtakes = 0;
  #turn = 0;

  add(priority: Priority, group: string, key: string): void {
    this.#lanes[priority].add(group, key);
  }

  remove(priority: Priority, group: string, key: string): void {
    this.#lanes[priority].remove(group, key);
  }

  take(mayRun: MayRun): string | undefined {
    const high = this.#overtakes < MOST_OVERTAKES ? this.takeHigh(mayRun) : undefined;
    this.#overtakes = high === undefined ? 0 : this.#overtakes + 1;
    return high ?? this.#takeOther(mayRun) ?? this.takeHigh(mayRun);
  }

  takeHigh(mayRun: MayRun): string | undefined {
    return this.#lanes.high.take(mayRun);
  }

  #takeOther(mayRun: MayRun): string | undefined {
    const { normal, low } = this.#lanes;
    const [first, second] = (this.#turn + 1) % LOW_PRIORITY_PERIOD === 0 ? [low, normal] : [normal, low];
    const key = first.take(mayRun) ?? second.take(mayRun);
    if (key !== undefined) this.#turn++;
    return key;
  }
}

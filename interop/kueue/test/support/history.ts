import { Informers } from '@coxswain/kube';
import type { Scene } from '../../../../packages/cli/test/support/kueue-scene.ts';
import { workloads } from './queue.ts';

export const conditionOf = ({ status }, type: string) =>
  status?.conditions?.find((condition) => condition.type === type);

/** Every version of a scene's Workloads, so that a state shows however briefly it lasts. */
export class History {
  readonly #versions: any[] = [];
  #informers: Informers;

  static async record({ cluster, namespace }: Scene) {
    const history = new History();
    history.#informers = new Informers(cluster.client);
    const informer = history.#informers.for(workloads, { namespace });
    informer.changes$.subscribe(({ object }) => history.#versions.push(object));
    await informer.whenSynced();
    return history;
  }

  /** The last version of each Workload that ever existed. */
  latest() {
    return [...new Map(this.#versions.map((version) => [version.metadata.uid, version])).values()];
  }

  versionsOf({ metadata: { uid } }) {
    return this.#versions.filter(({ metadata }) => metadata.uid === uid);
  }

  /** For each type of a Workload's conditions, what it said in turn. */
  conditionsOf(workload, describe = ({ status, reason }) => `${status} ${reason}`) {
    const byType: Record<string, string[]> = {};
    for (const { status } of this.versionsOf(workload)) {
      for (const condition of status?.conditions ?? []) {
        const said = (byType[condition.type] ??= []);
        if (said.at(-1) !== describe(condition)) said.push(describe(condition));
      }
    }
    return byType;
  }

  stop() {
    this.#informers.stop();
  }
}

import { workloadHistories } from '@coxswain/core/internal';
import type { ObjectOf } from '@coxswain/sdk';
import type { ProxiedWrite } from '../proxy/index.ts';
import type { Trial } from './trial.ts';

export type History = ObjectOf<typeof workloadHistories>['spec'];

/** As it is stored. The operator writes it in the background, so it may lag behind the status. */
export function storedHistoryOf({ rig, namespace }: Trial): History | undefined {
  return rig.mirror.list(workloadHistories, namespace)[0]?.spec;
}

export function isToHistory({ resource }: ProxiedWrite): boolean {
  return resource === workloadHistories.plural;
}

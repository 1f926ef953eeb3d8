import type { OfflineWorld } from '@coxswain/core';
import { offlineContext, offlineObserved } from '@coxswain/core/internal';
import type { AdmissionContext, KubeObject, Observed, Plugin, Workload } from '@coxswain/sdk';

export { renderChildren } from '@coxswain/core/internal';

/** What `children`, `status` and the like are given, for a table test with no cluster. */
export function observe<T extends Workload, Settings>(
  plugin: Plugin<T, Settings>,
  workload: T,
  world: OfflineWorld = {},
): Observed<Settings> {
  return offlineObserved(plugin, workload, world) as Observed<Settings>;
}

/** What `defaults` and `validate` are given. `previous` makes it an update. */
export function admissionContext<T extends Workload, Settings, Admitted extends KubeObject = T>(
  plugin: Plugin<T, Settings>,
  {
    previous,
    namespace = 'default',
    ...world
  }: OfflineWorld & { previous?: Admitted; namespace?: string } = {},
): AdmissionContext<Admitted, Settings> {
  return { ...offlineContext(plugin, namespace, world), previous } as AdmissionContext<Admitted, Settings>;
}

// What a takeover, or a hand-back, means for workloads that ask for recovery or are in one.
import type { TakeoverReport } from '@coxswain/core/internal';
import { nameOf } from './object-name.ts';

type Forecast = NonNullable<TakeoverReport['recoveries']>[number];

const IN_GENERAL = [
  'Only Coxswain acts on these settings. After a takeover it restarts or fails such a workload as they say, and',
  'time-outs count from then. After a hand-back the annotations stay, and nothing recovers the workload.',
];

function linesOn({ workload, asks, recoveringIn, act }: Forecast): string[] {
  const recovering = [
    'It is in a recovery. Let that end before a hand-back: upstream may fail it for the pods that are being stopped.',
    'A takeover goes on with it, and stops its pods. If upstream has started them since, first run:',
    `  kubectl delete --namespace=${workload.namespace ?? ''} workloadhistory/${recoveringIn ?? ''}`,
  ];
  return [
    `${nameOf(workload)}${asks.length > 0 ? `: ${asks.join(', ')}` : ''}`,
    ...[...(recoveringIn === undefined ? [] : recovering), ...(act ? [act] : [])].map((line) => `  ${line}`),
  ];
}

/** Nothing where no workload is concerned. */
export function describeRecoveries({ recoveries = [], areHistoriesForbidden }: TakeoverReport): string[] {
  if (recoveries.length === 0) return [];
  const unseen =
    'You may not list workloadhistories.coxswain.dev, so a recovery that is under way is not seen.';
  return [...recoveries.flatMap(linesOn), ...IN_GENERAL, ...(areHistoriesForbidden ? [unseen] : [])];
}

export function recoveryObstacles({ recoveries = [] }: TakeoverReport): string[] {
  return recoveries.flatMap(({ workload, restartsPods, recoveringIn }) => {
    if (restartsPods === undefined) return `whether ${nameOf(workload)} would be recovered is not known`;
    if (!restartsPods) return [];
    const because = recoveringIn === undefined ? 'one has failed' : 'it is in a recovery';
    return `pods of ${nameOf(workload)} would be stopped, because ${because}`;
  });
}
